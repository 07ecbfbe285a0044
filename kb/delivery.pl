/* What delivery costs: by your own figures, or else by the shop's terms. Unknown is never zero.
*/

%!  freight(?Site, ?Destination, ?Amount, ?Currency) is nondet.
%   You supply this: what a company charges to deliver. Destination is a town, a postcode,
%   a state or a country, or null for anywhere. A null Currency stands for that of the product.
:- multifile freight/4.
:- dynamic freight/4.

%!  delivery(?Site, +Destination, -Fee, -FreeOver, -Currency, -Source) is nondet.
%   The terms for one order: the Fee, and the order value from which there is none. Either is null if it is not known.
%   Source is yours for freight_to/4, which wins, and shop for the first of the shop's own terms whose area covers
%   Destination. With Destination = null, those are its terms at home.
delivery(Site, Destination, Fee, FreeOver, Currency, Source) :-
    kb_delivery(Site, Destination, Fee, FreeOver, Currency, Source).

kb_delivery(Site, Destination, Fee, FreeOver, Currency, Source) :-
    kb_company(Site),
    (   freight_to(Site, Destination, Amount, In)
    *-> [Fee, FreeOver, Currency, Source] = [Amount, null, In, yours]
    ;   delivery_terms(Site, Amount, Threshold, In, Area),
        kb_delivers_to(Site, Area, Destination)
    ->  \+ kb_ranked_freight(Site, Destination, _, null, _),     % Your n/a wins too.
        [Fee, FreeOver, Currency, Source] = [Amount, Threshold, In, shop]
    ).

% Terms that name no area are those of the shop's own country.
kb_delivers_to(Site, Area, Destination) :-
    (   Destination == null
    ->  true
    ;   Area == null
    ->  ( country(Site, Country) ; address_country(Site, Country) ),
        kb_fits(country(Country), Destination, _)
    ;   kb_fits(country(Area), Destination, _)
    ).

% The lowest freight, in Currency, for an order that is listed at Value in the shop's Own currency.
kb_freight_in(Site, Destination, Value, Own, Currency, Lowest) :-
    findall(Charge, kb_charge(Site, Destination, Value, Own, Currency, Charge), Charges),
    msort(Charges, [Lowest|_]),
    once(kb_charge(Site, Destination, Value, Own, Currency, Lowest)).   % So that `explain` shows where it came from.

kb_charge(Site, Destination, Value, Own, Currency, Charge) :-
    kb_delivery(Site, Destination, Fee, FreeOver, In, _),
    kb_currency_or(In, Own, From),
    (   number(FreeOver),
        converted(FreeOver, From, Own, Threshold),
        Value >= Threshold
    ->  Charge = 0
    ;   number(Fee),
        converted(Fee, From, Currency, Charge)
    ).

%!  freight_to(?Site, +Destination, -Amount, -Currency) is nondet.
%   Your freight that fits Destination best: its own, else its town's, its state's, its country's, or that for anywhere.
%   After those come a freight column in the list that you mined, and the thesis's frete/2. Where the best row says n/a,
%   nothing fills in for it.
freight_to(Site, Destination, Amount, Currency) :-
    kb_company(Site),
    findall(Rank-(Charge-In), kb_ranked_freight(Site, Destination, Rank, Charge, In), Found),
    sort(Found, Ranked),
    Ranked = [Best-_|_],
    member(Best-(Amount-Currency), Ranked),
    Amount \== null.

kb_company(Site) :-
    (   var(Site)
    ->  company(Site)
    ;   true
    ).

kb_ranked_freight(Site, Destination, Rank, Amount, Currency) :-
    kb_freight_row(Site, Served, Amount, Currency),
    kb_fits(Served, Destination, Rank).
kb_ranked_freight(Site, Destination, 6, Amount, Currency) :-
    kb_listed_freight(Site, Served, Amount, Currency),
    kb_fits(Served, Destination, _).
kb_ranked_freight(Site, _, 7, Amount, null) :-
    \+ \+ kb_placed(frete, _, _, _),
    city(Site, City),
    frete(City, Amount).

kb_freight_row(Site, Served, Amount, Currency) :-
    (   Name = Site
    ;   alias(Site, Name)
    ),
    (   freight(Name, Served, Amount, Currency),
        ( number(Amount) ; Amount == null )
    ;   kb_unknown_freight(Name, Served),
        Amount-Currency = null-null
    ).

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
