/* The vocabulary of Toscano's thesis (2003), as rules over the mined facts, so that its programs run as they are.

   E is the company's name. Namesakes each get their site added in brackets, and a nameless company is its site.
   A missing value is null, and an unknown price is inf, which passes no ceiling and sorts last.
*/

:- set_prolog_flag(float_overflow, infinity).

%!  site(?E, ?Site) is nondet.
%   The company called E has this site.
site(E, Site) :-
    kb_narrow(E, Site),
    company(Site),
    kb_title(Site, E).

% Binds Site to the few sites that a given E could stand for, so that a rule need not try them all.
kb_narrow(E, Site) :-
    (   ( kb_open(E) ; nonvar(Site) )
    ->  true
    ;   atom(E),
        findall(Candidate, kb_may_be(E, Candidate), Candidates),
        sort(Candidates, Sites),
        member(Site, Sites)
    ).

kb_may_be(E, E).
kb_may_be(E, Site) :-
    company_name(Site, E).
kb_may_be(E, Site) :-
    atom_concat(Front, ')', E),
    sub_atom(Front, _, _, Length, ' ('),
    sub_atom(Front, _, Length, 0, Site).

kb_title(Site, E) :-
    (   E == (-)
    ->  true
    ;   company_name(Site, Name)
    ->  (   kb_name_is_taken(Name, Site)
        ->  atomic_list_concat([Name, ' (', Site, ')'], Title),
            E = Title
        ;   E = Name
        )
    ;   E = Site
    ).

kb_name_is_taken(Name, Site) :-
    company_name(Other, Name),
    Other \== Site.
kb_name_is_taken("null", _).
kb_name_is_taken(-, _).
kb_name_is_taken(Name, _) :-
    sub_atom(Name, _, _, _, '.'),
    \+ sub_atom(Name, _, _, _, ' '),
    company(Name),
    \+ company_name(Name, _).

%!  ramo(?E, ?Ramo) is nondet.
%   The industry, by its Portuguese name, such as 'Automóvel'.
ramo(E, Ramo) :-
    kb_narrow(E, Site),
    (   kb_concept_named(industry, Ramo, Id),
        industry(Site, Id)
    ;   industry(Site, Id),
        kb_own_label(industry, Ramo, Id)
    ),
    kb_title(Site, E).

%!  atividade(?E, ?Atividade) is nondet.
%   'Fabricante', 'Venda no Atacado', 'Venda no Varejo' or 'Serviços'.
atividade(E, Atividade) :-
    kb_narrow(E, Site),
    (   kb_concept_named(activity, Atividade, Id),
        activity(Site, Id)
    ;   activity(Site, Id),
        kb_own_label(activity, Atividade, Id)
    ),
    kb_title(Site, E).

kb_concept_named(Category, Name, Id) :-
    concept(Category, Id, _, Portuguese),
    kb_like(Name, Portuguese).

% A label of the user's own model has no Portuguese name, and stands for itself.
kb_own_label(Category, Name, Id) :-
    \+ concept(Category, Id, _, _),
    kb_like(Name, Id).

%!  endereco(?E, ?UF, ?Zpt, ?Cidade, ?Complemento, ?Via) is nondet.
%   One branch: state, postcode, city, complement and street.
endereco(E, UF, Zpt, Cidade, Complemento, Via) :-
    kb_narrow(E, Site),
    (   var(Site),
        kb_search_key(Cidade, Key)
    ->  kb_city_key(Site, Address, Key)
    ;   address(Site, Address)
    ),
    kb_part_like(region, Address, UF),
    kb_part_like(postcode, Address, Zpt),
    kb_part_like(city, Address, Cidade),
    kb_part_like(complement, Address, Complemento),
    kb_part_like(street, Address, Via),
    kb_title(Site, E).

kb_search_key(Argument, Key) :-
    \+ kb_open(Argument),
    Argument \== null,
    atomic(Argument),
    folded(Argument, Key).

kb_part_like(Part, Key, Argument) :-
    (   Argument == (-)
    ->  true
    ;   kb_part(Part, Key, Value),
        kb_like(Argument, Value)
    ).

%!  meiosCOM(?E, ?Telefone, ?Fax, ?Email) is nondet.
%   Phones, faxes and e-mail addresses, paired by position and padded with null.
meiosCOM(E, Telefone, Fax, Email) :-
    site(E, Site),
    findall(Phone, phone(Site, Phone), Phones),
    findall(Number, fax(Site, Number), Faxes),
    findall(Address, email(Site, Address), Emails),
    kb_side_by_side([Phones, Faxes, Emails], Row),
    maplist(kb_like, [Telefone, Fax, Email], Row).

kb_side_by_side(Lists, Row) :-
    Lists \== [[], [], []],
    maplist(kb_first_or_null, Lists, Firsts, Rests),
    (   Row = Firsts
    ;   kb_side_by_side(Rests, Row)
    ).

kb_first_or_null([], null, []).
kb_first_or_null([First|Rest], First, Rest).

%!  produto(?E, ?Produto, ?Especializacao, ?Caracteristicas, ?Preco) is nondet.
%   Produto is the kind, else the name. Bound arguments match whatever their case or accents. An unknown price is inf,
%   so take maxima and sums over offer/4.
produto(E, Produto, Especializacao, Caracteristicas, Preco) :-
    kb_narrow(E, Site),
    ignore(kb_search_key(Produto, KindKey)),
    ignore(kb_search_key(Especializacao, SpecializationKey)),
    kb_product_key(Site, Product, KindKey, SpecializationKey),
    (   Produto == (-)
    ->  true
    ;   product_kind(_, Product, Kind)
    ->  kb_like(Produto, Kind)
    ;   kb_part_like(product_name, Product, Produto)
    ),
    kb_part_like(product_specialization, Product, Especializacao),
    kb_part_like(product_features, Product, Caracteristicas),
    (   product_price(_, Product, Price)
    ->  true
    ;   Price is inf
    ),
    (   Preco == inf
    ->  Price =:= inf
    ;   kb_same_number(Preco, Price)
    ),
    kb_title(Site, E).

%!  via(?E, ?Via) is nondet.
%   A street of the company.
via(E, Via) :-
    findall(E-Via, endereco(E, _, _, _, _, Via), Found),
    kb_each_known(Found, E-Via).

%!  via(?E, ?Via, ?Complemento) is nondet.
%   A street with its complement.
via(E, Via, Complemento) :-
    endereco(E, _, _, _, Complemento, Via),
    Via \== null.

%!  cidade(?E, ?Cidade) is nondet.
%   A city in which the company has a branch.
cidade(E, Cidade) :-
    findall(E-Cidade, endereco(E, _, _, Cidade, _, _), Found),
    kb_each_known(Found, E-Cidade).

%!  estado(?E, ?UF) is nondet.
%   A state in which the company has a branch.
estado(E, UF) :-
    findall(E-UF, endereco(E, UF, _, _, _, _), Found),
    kb_each_known(Found, E-UF).

%!  zonaPostal(?E, ?Zpt) is nondet.
%   A postcode of the company.
zonaPostal(E, Zpt) :-
    findall(E-Zpt, endereco(E, _, Zpt, _, _, _), Found),
    kb_each_known(Found, E-Zpt).

%!  zpostal(?E, ?Zpt) is nondet.
%   Another name for zonaPostal/2.
zpostal(E, Zpt) :-
    zonaPostal(E, Zpt).

%!  viaEstado(?E, ?Via, ?UF) is nondet.
%   A street of the company, and the state that this street lies in.
viaEstado(E, Via, UF) :-
    endereco(E, UF, _, _, _, Via),
    Via \== null,
    UF \== null.

% Two branches in one city give one answer, and a missing part gives none.
kb_each_known(Found, E-Value) :-
    sort(Found, Pairs),
    member(E-Value, Pairs),
    Value \== null.

%!  correioEletronico(?E, ?Email) is nondet.
%   An e-mail address of the company.
correioEletronico(E, Email) :-
    meiosCOM(E, _, _, Email),
    Email \== null.

%!  frete(?Cidade, ?Valor) is nondet.
%   You supply this: the freight from a city to you. The city matches whatever its case or accents.

%!  distancia(?Cidade, ?Km) is nondet.
%   You supply this: how far you drive to fetch from a city.

%!  taxaLocomocao(?Cidade, ?Valor) is nondet.
%   You supply this: what a trip to a city costs you.

%!  custoKm(?Valor) is nondet.
%   You supply this: what a kilometre costs you.
:- multifile frete/2, distancia/2, taxaLocomocao/2, custoKm/1, kb_placed/4.
:- dynamic frete/2, distancia/2, taxaLocomocao/2, custoKm/1, kb_placed/4.

frete(Cidade, Valor) :-
    kb_placed_value(frete, Cidade, Valor).

distancia(Cidade, Km) :-
    kb_placed_value(distancia, Cidade, Km).

taxaLocomocao(Cidade, Valor) :-
    kb_placed_value(taxaLocomocao, Cidade, Valor).

kb_placed_value(Table, Place, Value) :-
    (   var(Place)
    ->  kb_placed(Table, _, Place, Stored)
    ;   folded(Place, Key),
        kb_placed(Table, Key, _, Stored)
    ),
    kb_same_number(Value, Stored).

%!  custo(?E, ?Cidade, +Limite, ?Produto, ?Especializacao) is nondet.
%   The price plus taxaLocomocao/2 of the company's city is below Limite.
custo(E, Cidade, Limite, Produto, Especializacao) :-
    produto(E, Produto, Especializacao, _, Preco),
    cidade(E, Cidade),
    taxaLocomocao(Cidade, Taxa),
    rounded(Preco + Taxa, null, Total),
    Total < Limite.

%!  ondeComFrete(?E, ?Cidade, ?Especializacao, -Valor, +Limite) is nondet.
%   Valor, the price plus frete/2 from the company's city, is at most Limite.
ondeComFrete(E, Cidade, Especializacao, Valor, Limite) :-
    kb_priced_in_city(E, Cidade, Especializacao, Preco),
    frete(Cidade, Frete),
    rounded(Preco + Frete, null, Valor),
    Valor =< Limite.

%!  ondeComBuscar(?E, ?Cidade, ?Especializacao, -Valor, +Limite) is nondet.
%   Valor, the price plus distancia/2 times custoKm/1, is at most Limite.
ondeComBuscar(E, Cidade, Especializacao, Valor, Limite) :-
    kb_priced_in_city(E, Cidade, Especializacao, Preco),
    distancia(Cidade, Distancia),
    custoKm(CustoKm),
    rounded(Preco + Distancia * CustoKm, null, Valor),
    Valor =< Limite.

kb_priced_in_city(E, Cidade, Especializacao, Preco) :-
    produto(E, _, Especializacao, _, Preco),
    Preco > 0,
    Preco < inf,
    cidade(E, Cidade).

% Files the user's facts about a place under its folded name, so that every rule finds them, the user's own included.
kb_place_clause(Head, kb_placed(Table, Key, Place, Value)) :-
    compound(Head),
    compound_name_arguments(Head, Table, [Place, Value]),
    memberchk(Table, [frete, distancia, taxaLocomocao]),
    atomic(Place),
    folded(Place, Key).

:- multifile term_expansion/2.
:- dynamic term_expansion/2.

term_expansion((Head :- Body), (Placed :- Body)) :-
    kb_place_clause(Head, Placed).
term_expansion(Fact, Placed) :-
    kb_place_clause(Fact, Placed).
