/* Tests of the shipped rules. tests/knowledge/test_rules.py loads them after an export of the companies in its conftest.py.
*/

:- encoding(utf8).
:- use_module(library(plunit)).

freight('harbortire.example', 'Los Angeles, CA', 30, 'USD').
freight('harbor-tyres.example', 'CA', 40, null).
freight('harbortire.example', null, 90, 'USD').
freight('valley.example', 'los angeles', 5, 'USD').
freight('pneusol.example', 'US', 10, 'EUR').
cost_per_km(0.25, 'USD').
location(depot, 34.05, -118.24).

frete('MIDWAY CITY', 30.00).
frete('SAO PAULO', 4.95).
distancia('MIDWAY CITY', 110.00).
custoKm(0.85).
taxaLocomocao('MIDWAY CITY', 25.00).

with_fact(Fact, Goal) :-
    setup_call_cleanup(assertz(user:Fact, Reference), findall(Goal, Goal, Found), erase(Reference)),
    member(Goal, Found).

:- begin_tests(text).

test(folded, Folded == 'sao paulo') :- folded('SÃO Paulo', Folded).
test(synonym, set(Site == ['bargain.example', 'harbortire.example', 'pneusol.example', 'valley.example'])) :-
    supplier(Site, 'Pneus').
test(size_however_spelt, Count == 5) :- aggregate_all(count, sells(_, '155/80 r13', _), Count).
test(whole_words_only, fail) :- sells(_, '55/80', _).
test(company_without_products, all(Product == [null])) :- matches('acme-west.example', pneu, Product).

:- end_tests(text).

:- begin_tests(places).

test(nearest_branch_once, all(Near == [true])) :-
    near('valley.example', 'Los Angeles, CA', Km),
    ( Km < 20 -> Near = true ; Near = false ).
test(no_address_is_never_near, fail) :- near('nameless.example', 'Los Angeles, CA', _).
test(distance, Km =:= 111.2) :- distance(point(0, 0), point(1, 0), Km).
test(own_location, Km =:= 0) :- distance('Depot', point(34.05, -118.24), Km).
test(ambiguous, error(place_error('Dayton', [_, _|_]))) :- near(_, 'Dayton', _).
test(unknown, error(place_error(_, []))) :- near(_, 'Nowhere At All', _).
test(zip_as_number, Km =:= 0) :- distance(92655, '92655', Km).
test(state_before_country, all(Region == ['CA'])) :- town('Pasadena, CA', _, Region, _).
test(city_once, all(City == ['Midway City'])) :- city('harbortire.example', City).

:- end_tests(places).

:- begin_tests(prices).

test(offer_needs_a_price, all(Name == ['Basic P155/80R13'])) :- offer('bargain.example', Name, _, _).
test(whole_price, all(Site == ['harbortire.example'])) :- offer(Site, _, 19, _).
test(closest_freight_wins, all(Amount == [30, 40, 90])) :-
    member(Place, ['Los Angeles, CA', 'Fresno, CA', 'Dayton, OH']),
    freight_to('harbortire.example', Place, Amount, _).
test(unknown_freight_is_not_zero, fail) :- delivered_price('bargain.example', _, 'Los Angeles, CA', _, _).
test(freight_in_another_currency, fail) :- delivered_price('pneusol.example', _, 'Los Angeles, CA', _, _).
test(freight_at_a_given_rate, all(Total == [120])) :-
    with_fact(exchange_rate('EUR', 'BRL', 6), delivered_price('pneusol.example', _, 'Los Angeles, CA', Total, _)).
test(freight_from_the_mined_list, all(Total == [12.5])) :- delivered_price('acme-east.example', _, null, Total, _).
test(cheapest_in_each_currency, all(Site-Currency == ['pneusol.example'-'BRL', 'bargain.example'-'USD'])) :-
    cheapest('155/80R13', Site, _, _, Currency).
test(cheapest_at_a_given_rate, all(Site-Price == ['pneusol.example'-12])) :-
    with_fact(exchange_rate('USD', 'BRL', 5), cheapest('155/80R13', Site, _, Price, 'USD')).
test(a_dear_site_is_not_cheapest, fail) :- cheapest('155/80R13', 'valley.example', _, _, _).
test(cheapest_delivered, all(Site-Total == ['valley.example'-29])) :-
    cheapest_delivered(tyre, 'Los Angeles, CA', Site, _, Total, _).
test(deliver_or_fetch, all(How == [deliver, fetch, fetch])) :-
    member(Site-Name, ['valley.example'-_, 'harbortire.example'-'Touring 155/80R13', 'bargain.example'-_]),
    deliver_or_fetch(Site, Name, 'Los Angeles, CA', How, _, _).
test(freight_to_a_point, all(Amount == [90])) :- freight_to('harbortire.example', point(34, -118), Amount, _).
test(minor_units, Amounts == [40.9, 41]) :-
    findall(Amount, ( member(Currency, ['USD', 'JPY']), rounded(35.95 + 4.95, Currency, Amount) ), Amounts).

:- end_tests(prices).

:- begin_tests(ties).

test(competitor, all(Other == ['bargain.example', 'pneusol.example', 'valley.example'])) :-
    competitor('harbortire.example', Other).
test(share_phone, all(Other == ['acme-east.example'])) :- share_phone('harbortire.example', Other, _).
test(share_address, all(Other == ['acme-east.example'])) :- share_address('harbortire.example', Other, _).
test(why_offer, all(Page == ['http://valley.example/products'])) :- why(offer('valley.example', _, _, _), Page, _, _).
test(why_city, all(Snippet == ['See 1 Mill Rd, Dayton, OH, US'])) :- why(city(_, 'Dayton'), _, Snippet, _).

:- end_tests(ties).

:- begin_tests(thesis).

test(worked_answer, all(E-C-P == ['Harbor Tire, Inc.'-'Midway City'-49])) :- ondeComFrete(E, C, '155/80R13', P, 60).
test(sum_is_rounded, all(P == [40.9])) :-
    with_fact(frete('Midway City', 4.95), ondeComFrete(_, _, '185/65R15', P, 40.90)).
test(accents_in_frete, all(C-P == ['São Paulo'-64.95])) :- ondeComFrete('Pneu Sol Ltda', C, _, P, 100).
test(frete_first, all(E == ['Pneu Sol Ltda'])) :- frete(City, 4.95), cidade(E, City).
test(buscar, all(P == [112.5])) :- ondeComBuscar(_, _, '155/80r13', P, 200).
test(custo_is_strictly_below, all(Limit == [44.01])) :- member(Limit, [44, 44.01]), custo(_, _, Limit, tire, _).
test(names, set(E == ['Acme (acme-east.example)', 'Acme (acme-west.example)', 'nameless.example'])) :-
    site(E, Site),
    \+ industry(Site, automotive).
test(namesake_by_title, all(Ramo == ['Alimentação'])) :- ramo('Acme (acme-east.example)', Ramo).
test(bare_namesake, fail) :- site('Acme', _).
test(atividade, set(A == ['Serviços', 'Venda no Varejo'])) :- atividade('Harbor Tire, Inc.', A).
test(meios_padded, all(T-F-M == ['+17148920000'-'+17148920002'-null, '+17148920001'-null-null])) :-
    meiosCOM('Harbor Tire, Inc.', T, F, M).
test(correio, all(E == ['Valley Wheels'])) :- correioEletronico(E, _).
test(endereco_has_null, all(Z-C == [null-null])) :- endereco(_, 'CA', Z, 'fresno', C, _).
test(via_with_complement, all(V == ['410 Dock Ave'])) :- via('Harbor Tire, Inc.', V, 'Unit J').
test(via_in_its_own_state, all(V == ['1 Mill Rd'])) :- viaEstado(_, V, 'OH').
test(zpostal_skips_null, all(Z == ['92655'])) :- zpostal('Harbor Tire, Inc.', Z).
test(estado, set(U == ['CA', 'OH'])) :- estado('Valley Wheels', U).
test(unknown_price_is_inf, all(Sum == [1.0Inf])) :- produto(_, _, 'BRAKES', _, Price), Sum is Price + 30.
test(unknown_price_passes_no_ceiling, all(P == [15.0])) :- produto('Bargain Rubber', _, _, _, P), P < 1.0e9.
test(name_stands_for_kind, all(P == [8.5])) :- produto(_, 'CAFE TORRADO', null, -, P).

:- end_tests(thesis).
