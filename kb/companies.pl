/* Companies, what they sell, and what ties them to one another.
*/

:- multifile offer/4.

%!  offer(?Site, ?ProductName, ?Price, ?Currency) is nondet.
%   A product that has a price. Currency is an ISO code such as 'USD', or null.
offer(Site, Name, Price, Currency) :-
    kb_offer(Site, _, Name, Price, Currency).

kb_offer(Site, Product, Name, Price, Currency) :-
    product_price(Site, Product, Listed),
    kb_same_number(Price, Listed),
    kb_product_title(Product, Name),
    kb_part(product_currency, Product, Currency).

% A product with no name goes by its kind and specialization.
kb_product_title(Product, Title) :-
    (   product_name(_, Product, Name)
    ->  Title = Name
    ;   findall(Word, ( product_kind(_, Product, Word) ; product_specialization(_, Product, Word) ), Words),
        Words \== []
    ->  atomic_list_concat(Words, ' ', Joined),
        Title = Joined
    ;   Title = null
    ).

% One part of an address or a product, or null.
kb_part(Part, Key, Value) :-
    (   kb_stored_part(Part, Key, Stored)
    ->  Value = Stored
    ;   Value = null
    ).

% 19 and 19.0 are the same price, though they do not unify.
kb_same_number(Argument, Number) :-
    (   number(Argument)
    ->  Argument =:= Number
    ;   Argument == (-)
    ->  true
    ;   Argument = Number
    ).

%!  competitor(?Site, ?Other) is nondet.
%   Two companies of one industry that sell the same kind of product or have branches in the same town.
competitor(Site, Other) :-
    (   var(Site),
        nonvar(Other)
    ->  kb_competitor(Other, Site)
    ;   kb_competitor(Site, Other)
    ).

kb_competitor(Site, Other) :-
    industry(Site, Industry),
    findall(Other, ( kb_same_market(Site, Other), Other \== Site, industry(Other, Industry) ), Found),
    sort(Found, Others),
    member(Other, Others).

kb_same_market(Site, Other) :-
    product_kind(Site, Kind),
    product_kind(Other, _, Kind).
kb_same_market(Site, Other) :-
    located(Site, Town, Region, Country),
    located(Other, Town, Region, Country).

%!  share_phone(?Site, ?Other, ?Number) is nondet.
%   Two companies give the same phone number. Each pair comes both ways round.
share_phone(Site, Other, Number) :-
    phone(Site, Number),
    phone(Other, Number),
    Other \== Site.

%!  share_address(?Site, ?Other, ?Street) is nondet.
%   Two companies give the same street, unit and town, whatever the case, accents or punctuation.
share_address(Site, Other, Street) :-
    kb_address_key(Site, Address, Key),
    kb_address_key(Other, _, Key),
    Other \== Site,
    street(Site, Address, Street).
