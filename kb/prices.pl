/* Prices with freight. Unknown freight is never zero, and money changes currency only at a rate that you gave.
*/

%!  freight(?Site, ?Destination, ?Amount, ?Currency) is nondet.
%   You supply this: what a company charges to deliver. Destination is a town, a ZIP code,
%   the code of a state or country, or null for anywhere. A null Currency stands for that of the product.
:- multifile freight/4.
:- dynamic freight/4.

%!  exchange_rate(?From, ?To, ?Rate) is nondet.
%   You supply this: one From is worth Rate of To, as in exchange_rate('USD', 'BRL', 5.2). It serves both ways.
:- multifile exchange_rate/3.
:- dynamic exchange_rate/3.

%!  cost_per_km(?Amount, ?Currency) is nondet.
%   You supply this: what a kilometre of driving costs you.
:- multifile cost_per_km/2.
:- dynamic cost_per_km/2.

%!  converted(+Amount, +From, +To, -Converted) is semidet.
%   The amount in another currency. Fails unless the two are the same or exchange_rate/3 links them.
converted(Amount, From, To, Converted) :-
    (   From == To
    ->  Converted = Amount
    ;   exchange_rate(From, To, Rate)
    ->  rounded(Amount * Rate, To, Converted)
    ;   exchange_rate(To, From, Rate)
    ->  rounded(Amount / Rate, To, Converted)
    ).

%!  rounded(+Expression, +Currency, -Amount) is det.
%   A sum of money to its currency's minor unit. Compare sums this way: in floats, 35.95 + 4.95 =< 40.90 fails.
rounded(Expression, Currency, Amount) :-
    kb_minor_units(Currency, Units),
    Exact is Expression,
    (   abs(Exact) =:= inf
    ->  Rounded = Exact
    ;   Rounded is round(Exact * Units) / Units
    ),
    kb_same_number(Amount, Rounded).

kb_minor_units(Currency, Units) :-
    (   memberchk(Currency, ['CLP', 'ISK', 'JPY', 'KRW', 'PYG', 'UGX', 'VND', 'XAF', 'XOF'])
    ->  Units = 1
    ;   memberchk(Currency, ['BHD', 'IQD', 'JOD', 'KWD', 'LYD', 'OMR', 'TND'])
    ->  Units = 1000
    ;   Units = 100
    ).

%!  freight_to(?Site, +Destination, -Amount, -Currency) is nondet.
%   The freight that fits Destination best: its own, else its town's, its state's, its country's, or that for anywhere.
%   After those come a freight column in the list that you mined, and the thesis's frete/2.
freight_to(Site, Destination, Amount, Currency) :-
    kb_company(Site),
    findall(Rank-(Charge-In), kb_ranked_freight(Site, Destination, Rank, Charge, In), Found),
    sort(Found, Ranked),
    Ranked = [Best-_|_],
    member(Best-(Amount-Currency), Ranked).

kb_company(Site) :-
    (   var(Site)
    ->  company(Site)
    ;   true
    ).

kb_ranked_freight(Site, Destination, Rank, Amount, Currency) :-
    kb_freight_row(Site, Served, Amount, Currency),
    kb_fit(Served, Destination, Rank).
kb_ranked_freight(Site, Destination, 6, Amount, Currency) :-
    kb_listed_freight(Site, Served, Amount, Currency),
    kb_fit(Served, Destination, _).
kb_ranked_freight(Site, _, 7, Amount, null) :-
    \+ \+ kb_placed(frete, _, _, _),
    city(Site, City),
    frete(City, Amount).

kb_freight_row(Site, Served, Amount, Currency) :-
    (   freight(Site, Served, Amount, Currency)
    ;   alias(Site, Alias),
        freight(Alias, Served, Amount, Currency)
    ),
    number(Amount).

% All the freight that was given for a company or a destination, whether or not it fits.
kb_given_freight(Site, Served, Currency) :-
    (   freight(Site, Served, _, Currency)
    ;   kb_listed_freight(Site, Served, _, Currency)
    ).

% Why the rules above will never use this fact.
kb_idle_freight(freight(Site, _, Amount, Currency), Cause) :-
    (   nonvar(Site),
        \+ company(Site),
        \+ alias(_, Site)
    ->  format(atom(Cause), 'no company has the site ~q; write it as `minerador status` does, in single quotes', [Site])
    ;   nonvar(Amount),
        Amount \== null,
        \+ number(Amount)
    ->  format(atom(Cause), 'the amount ~q is no number', [Amount])
    ;   nonvar(Currency),
        Currency \== null,
        \+ ( atom(Currency), atom_length(Currency, 3), upcase_atom(Currency, Currency) )
    ->  format(atom(Cause), '~q is no currency code, such as ~q', [Currency, 'USD'])
    ).

% The lower the rank, the better a row of the freight table fits the destination.
kb_fit(Served, Destination, Rank) :-
    (   ( var(Served) ; Served == null )
    ->  Rank = 5
    ;   Destination == null
    ->  fail
    ;   kb_like(Served, Destination)
    ->  Rank = 1
    ;   atomic(Destination),
        kb_candidates(Destination, Towns),
        member(Town, Towns),
        kb_covers(Served, Town, Rank)
    ->  coordinates(Destination, _, _)      % An ambiguous destination is an error, not a guess.
    ).

kb_covers(Served, town(Name, Region, Country, _, _), Rank) :-
    (   kb_like(Served, Region)
    ->  Rank = 3
    ;   kb_like(Served, Country)
    ->  Rank = 4
    ;   \+ ( sub_atom(Served, _, 1, _, Character), char_type(Character, digit) ),
        town(Served, Name, Region, Country)
    ->  Rank = 2
    ).

%!  quote(+Site, +Product, +Destination, +Wanted, -Price, -Currency, -Freight, -Total) is det.
%   All that is known of a product's cost, with null for the rest. It is in the Wanted currency if a rate allows that,
%   and else in its own.
quote(Site, Product, Destination, Wanted, Price, Currency, Freight, Total) :-
    (   Product \== null,
        product_price(Site, Product, Listed)
    ->  kb_part(product_currency, Product, Own),
        (   converted(Listed, Own, Wanted, Converted)
        ->  Price-Currency = Converted-Wanted
        ;   Price-Currency = Listed-Own
        ),
        (   kb_freight_in(Site, Destination, Own, Currency, Charge)
        ->  Freight = Charge,
            rounded(Price + Freight, Currency, Total)
        ;   Freight-Total = null-null
        )
    ;   freight_to(Site, Destination, Charge, In)
    ->  [Price, Currency, Freight, Total] = [null, In, Charge, null]
    ;   [Price, Currency, Freight, Total] = [null, null, null, null]
    ).

% The lowest freight for a product priced in Own, given in Currency.
kb_freight_in(Site, Destination, Own, Currency, Lowest) :-
    findall(Converted,
            (   freight_to(Site, Destination, Amount, In),
                kb_currency_or(In, Own, From),
                converted(Amount, From, Currency, Converted)
            ),
            Amounts),
    min_list(Amounts, Lowest).

kb_currency_or(Currency, Default, Chosen) :-
    (   ( var(Currency) ; Currency == null )
    ->  Chosen = Default
    ;   Chosen = Currency
    ).

%!  delivered_price(?Site, ?ProductName, +Destination, -Total, ?Currency) is nondet.
%   Price plus freight. There is no answer where the freight is unknown.
delivered_price(Site, Name, Destination, Total, Currency) :-
    findall(Site, freight_to(Site, Destination, _, _), Found),
    sort(Found, Sites),
    member(Site, Sites),
    offer(Site, Name, Listed, Own),
    kb_delivered(Site, Listed, Own, Destination, Total, Currency).

kb_delivered(Site, Listed, Own, Destination, Total, Currency) :-
    kb_price_in(Listed, Own, Currency, Price),
    kb_freight_in(Site, Destination, Own, Currency, Freight),
    rounded(Price + Freight, Currency, Total).

kb_price_in(Listed, Own, Currency, Price) :-
    (   var(Currency)
    ->  Currency = Own
    ;   true
    ),
    converted(Listed, Own, Currency, Price).

%!  fetch_price(?Site, ?ProductName, +Place, -Total, ?Currency) is nondet.
%   Price plus the drive from Place to the nearest branch and back, at cost_per_km/2.
fetch_price(Site, Name, Place, Total, Currency) :-
    offer(Site, Name, Listed, Own),
    kb_fetched(Site, Listed, Own, Place, Total, Currency).

kb_fetched(Site, Listed, Own, Place, Total, Currency) :-
    kb_price_in(Listed, Own, Currency, Price),
    once(( cost_per_km(Cost, In),
           near(Site, Place, Km),
           kb_currency_or(In, Own, From),
           converted(2 * Km * Cost, From, Currency, Drive)
         )),
    rounded(Price + Drive, Currency, Total).

%!  deliver_or_fetch(?Site, ?ProductName, +Place, -How, -Total, ?Currency) is nondet.
%   The cheaper of the ways whose cost is known. How is deliver or fetch; a tie goes to deliver.
deliver_or_fetch(Site, Name, Place, How, Total, Currency) :-
    offer(Site, Name, Listed, Own),
    kb_price_in(Listed, Own, Currency, _),
    findall(Cost-Way,
            (   Way = deliver, kb_delivered(Site, Listed, Own, Place, Cost, Currency)
            ;   Way = fetch, kb_fetched(Site, Listed, Own, Place, Cost, Currency)
            ),
            Ways),
    keysort(Ways, [Total-How|_]).

%!  cheapest(+Words, ?Site, ?ProductName, -Price, ?Currency) is nondet.
%   The lowest price, with ties, among the products that have the words. With Currency unbound, each currency has its
%   own winner; with it bound, other currencies take part if exchange_rate/3 converts them.
cheapest(Words, Site, Name, Price, Currency) :-
    findall(Currency-(Amount-(Seller-Title)),
            (   sells(Seller, Words, Product),
                kb_offer(Seller, Product, Title, Listed, Own),
                kb_price_in(Listed, Own, Currency, Amount)
            ),
            Offers),
    kb_lowest(Offers, Currency, Price, Site-Name).

%!  cheapest_delivered(+Words, +Destination, ?Site, ?ProductName, -Total, ?Currency) is nondet.
%   As cheapest/5, by price plus freight, among the companies whose freight is known.
cheapest_delivered(Words, Destination, Site, Name, Total, Currency) :-
    findall(Currency-(Amount-(Seller-Title)),
            (   sells(Seller, Words, Product),
                kb_offer(Seller, Product, Title, Listed, Own),
                kb_delivered(Seller, Listed, Own, Destination, Amount, Currency)
            ),
            Offers),
    kb_lowest(Offers, Currency, Total, Site-Name).

kb_lowest(Offers, Currency, Amount, Winner) :-
    sort(Offers, Sorted),
    group_pairs_by_key(Sorted, Groups),
    member(Currency-Group, Groups),
    Group = [Lowest-_|_],
    member(Other-Winner, Group),
    Other =:= Lowest,
    kb_same_number(Amount, Lowest).
