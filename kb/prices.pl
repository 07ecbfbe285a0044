/* Prices with tax and freight. Money changes currency only at a rate that you gave.
*/

%!  exchange_rate(?From, ?To, ?Rate) is nondet.
%   You supply this: one From is worth Rate of To, as in exchange_rate('USD', 'BRL', 5.2). It serves both ways.
:- multifile exchange_rate/3.
:- dynamic exchange_rate/3.

%!  cost_per_km(?Amount, ?Currency) is nondet.
%   You supply this: what a kilometre of driving costs you.
:- multifile cost_per_km/2.
:- dynamic cost_per_km/2.

%!  tax_rate(?Percent) is nondet.
%   You supply this: the tax to add to prices that shops give without it, as in tax_rate(20). Below 1 it is a fraction.
:- multifile tax_rate/1.
:- dynamic tax_rate/1.

%!  tax_rate(?Where, ?Percent) is nondet.
%   You supply this: as tax_rate/1, and before it, for one site or for the shops of one country, as in tax_rate('GB', 20).
:- multifile tax_rate/2.
:- dynamic tax_rate/2.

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

% By way of converted/4, which the user may have replaced.
kb_rate(From, To, Rate) :-
    converted(1.0e9, From, To, Converted),
    Rate is Converted / 1.0e9.

%!  rounded(+Expression, +Currency, -Amount) is det.
%   A sum of money to its currency's minor unit. Compare sums this way: in floats, 35.95 + 4.95 =< 40.90 fails.
rounded(Expression, Currency, Amount) :-
    kb_minor_units(Currency, Units),
    Exact is Expression,
    (   abs(Exact) =:= inf
    ->  Rounded = Exact
    ;   % Half a cent rounds up, though in floats 19 * 1.055 falls just short of 20.045.
        Rounded is round(Exact * Units + copysign(1.0e-6, Exact)) / Units
    ),
    kb_same_number(Amount, Rounded).

kb_minor_units(Currency, Units) :-
    (   memberchk(Currency, ['CLP', 'ISK', 'JPY', 'KRW', 'PYG', 'UGX', 'VND', 'XAF', 'XOF'])
    ->  Units = 1
    ;   memberchk(Currency, ['BHD', 'IQD', 'JOD', 'KWD', 'LYD', 'OMR', 'TND'])
    ->  Units = 1000
    ;   Units = 100
    ).

%!  quote(+Site, +Product, +Destination, +Wanted, -Price, -Currency, -Freight, -Total) is det.
%   All that is known of a product's cost, with null for the rest. It is in the Wanted currency if a rate allows that,
%   and else in its own. A price before tax gains it at your tax_rate.
quote(Site, Product, Destination, Wanted, Price, Currency, Freight, Total) :-
    kb_quote(Site, Product, Destination, Wanted, null, Price, Currency, Freight, Total).

%!  quote(+Site, +Product, +Destination, +Wanted, +TaxRate, -Price, -Currency, -Freight, -Total) is det.
%   As quote/8, at this rate of tax.
quote(Site, Product, Destination, Wanted, TaxRate, Price, Currency, Freight, Total) :-
    kb_quote(Site, Product, Destination, Wanted, TaxRate, Price, Currency, Freight, Total).

kb_quote(Site, Product, Destination, Wanted, TaxRate, Price, Currency, Freight, Total) :-
    (   Product \== null,
        product_price(Site, Product, Listed)
    ->  kb_part(product_currency, Product, Own),
        kb_taxed(Site, Product, TaxRate, Listed, Own, Taxed),
        (   converted(Taxed, Own, Wanted, Converted)
        ->  Price-Currency = Converted-Wanted
        ;   Price-Currency = Taxed-Own
        ),
        (   kb_freight_in(Site, Destination, Listed, Own, Currency, Charge)
        ->  Freight = Charge,
            rounded(Price + Freight, Currency, Total)
        ;   Freight-Total = null-null
        )
    ;   kb_delivery(Site, Destination, Charge, _, In, _),
        number(Charge)
    ->  [Price, Currency, Freight, Total] = [null, In, Charge, null]
    ;   [Price, Currency, Freight, Total] = [null, null, null, null]
    ).

kb_taxed(Site, Product, Given, Listed, Own, Price) :-
    (   kb_tax_rate(Site, Given, Percent),
        product_tax(Site, Product, excluded)
    ->  rounded(Listed * (1 + Percent / 100), Own, Price)
    ;   Price = Listed
    ).

kb_tax_rate(Site, Given, Percent) :-
    once((  (   Rate = Given
            ;   tax_rate(Site, Rate)
            ;   \+ \+ tax_rate(_, _),
                ( country(Site, Country) ; address_country(Site, Country) ),
                tax_rate(Country, Rate)
            ;   tax_rate(Rate)
            ),
            kb_percent(Rate, Percent)
         )).

% A spreadsheet holds 20% as 0.2, and saves it in CSV as the text '20%'.
kb_percent(Rate, Percent) :-
    number(Rate),
    !,
    (   Rate < 1
    ->  Percent is round(Rate * 1.0e6) / 1.0e4
    ;   Percent = Rate
    ).
kb_percent(Text, Percent) :-
    atom(Text),
    split_string(Text, "%", " ", [Written, ""]),
    split_string(Written, ",", "", Parts),
    atomic_list_concat(Parts, '.', Digits),
    atom_number(Digits, Percent).

% An offer with its price as listed and with tax. One of the user's own has no product, and stays as it is.
kb_taxed_offer(Site, Name, Listed, Own, Price) :-
    offer(Site, Name, Listed, Own),
    (   kb_tax_rate(Site, null, _),
        product_name(Site, Product, Name),
        product_price(Site, Product, Listed)
    ->  kb_taxed(Site, Product, null, Listed, Own, Price)
    ;   Price = Listed
    ).

kb_currency_or(Currency, Default, Chosen) :-
    (   ( var(Currency) ; Currency == null )
    ->  Chosen = Default
    ;   Chosen = Currency
    ).

%!  delivered_price(?Site, ?ProductName, +Destination, -Total, ?Currency) is nondet.
%   Price plus freight. There is no answer where the freight is unknown.
delivered_price(Site, Name, Destination, Total, Currency) :-
    findall(Site, kb_delivery(Site, Destination, _, _, _, _), Found),
    sort(Found, Sites),
    member(Site, Sites),
    kb_taxed_offer(Site, Name, Listed, Own, Taxed),
    kb_delivered(Site, Listed, Taxed, Own, Destination, Total, Currency).

kb_delivered(Site, Listed, Taxed, Own, Destination, Total, Currency) :-
    kb_price_in(Taxed, Own, Currency, Price),
    kb_freight_in(Site, Destination, Listed, Own, Currency, Freight),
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
    kb_taxed_offer(Site, Name, _, Own, Taxed),
    kb_fetched(Site, Taxed, Own, Place, Total, Currency).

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
    kb_taxed_offer(Site, Name, Listed, Own, Taxed),
    kb_price_in(Listed, Own, Currency, _),
    findall(Cost-Way,
            (   Way = deliver, kb_delivered(Site, Listed, Taxed, Own, Place, Cost, Currency)
            ;   Way = fetch, kb_fetched(Site, Taxed, Own, Place, Cost, Currency)
            ),
            Ways),
    keysort(Ways, [Total-How|_]).

%!  cheapest(+Words, ?Site, ?ProductName, -Price, ?Currency) is nondet.
%   The lowest price, with ties, of the thing that the words name, in stock. With Currency unbound, each currency has
%   its own winner; with it bound, other currencies take part if exchange_rate/3 converts them.
cheapest(Words, Site, Name, Price, Currency) :-
    kb_lowest(Words, listed, Site, Name, Price, Currency).

%!  cheapest_delivered(+Words, +Destination, ?Site, ?ProductName, -Total, ?Currency) is nondet.
%   As cheapest/5, by price plus freight, among the companies whose freight is known.
cheapest_delivered(Words, Destination, Site, Name, Total, Currency) :-
    kb_lowest(Words, delivered(Destination), Site, Name, Total, Currency).

% What is surely the thing comes before what is likely to be, as in `find`.
kb_lowest(Words, Way, Site, Name, Amount, Currency) :-
    findall(Currency-((Doubt-Cost)-(Seller-Title)), kb_contender(Words, Way, Seller, Title, Doubt, Cost, Currency), All),
    sort(All, Sorted),
    group_pairs_by_key(Sorted, Groups),
    member(Currency-Group, Groups),
    Group = [(Least-Lowest)-_|_],
    member((Least-Other)-(Site-Name), Group),
    Other =:= Lowest,
    once(kb_contender(Words, Way, Site, Name, Least, Other, Currency)),   % So that `explain` shows its facts.
    kb_same_number(Amount, Lowest).

kb_contender(Words, Way, Site, Name, Doubt, Cost, Currency) :-
    sells(Site, Words, Product),
    \+ kb_sold_out(Site, Product),
    (   kb_match(Site, Words, Product, likely)
    ->  Doubt = 1
    ;   Doubt = 0
    ),
    kb_offer(Site, Product, Name, Listed, Own),
    kb_taxed(Site, Product, null, Listed, Own, Taxed),
    (   Way = delivered(Destination)
    ->  kb_delivered(Site, Listed, Taxed, Own, Destination, Cost, Currency)
    ;   kb_price_in(Taxed, Own, Currency, Cost)
    ).

kb_sold_out(Site, Product) :-
    product_availability(Site, Product, State),
    memberchk(State, ['OutOfStock', 'SoldOut', 'Discontinued', 'Reserved']).
