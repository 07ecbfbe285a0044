/* Places and distances. A place is a text such as 'Los Angeles, CA', a postcode, or point(Latitude, Longitude).
*/

%!  location(?Name, ?Latitude, ?Longitude) is nondet.
%   You supply this: a place of your own, such as location(warehouse, 34.05, -118.24).
:- multifile location/3.
:- dynamic location/3.

%!  town(+Text, ?Name, ?Region, ?Country) is nondet.
%   Each town that Text may mean, the largest first.
town(Text, Name, Region, Country) :-
    kb_candidates(Text, Towns),
    member(town(Name, Region, Country, _, _), Towns).

%!  located(?Site, ?Town, ?Region, ?Country) is nondet.
%   The company has a branch in this town, spelt as the gazetteer spells it.
located(Site, Town, Region, Country) :-
    kb_branch_town(Site, Town, Region, Country).

%!  coordinates(+Place, -Latitude, -Longitude) is det.
%   Where a place lies. An unknown place is an error, and so is an ambiguous one, which lists its candidates.
coordinates(Place, Latitude, Longitude) :-
    (   var(Place)
    ->  throw(error(instantiation_error, _))
    ;   Place = point(North, East)
    ->  true
    ;   location(Name, North, East),
        kb_like(Place, Name)
    ->  true
    ;   kb_candidates(Place, Towns),
        (   kb_is_only_area(Place, Towns)
        ->  throw(error(area_error(Place, Towns), _))
        ;   Towns = [town(_, _, _, North, East)]
        ->  true
        ;   throw(error(place_error(Place, Towns), _))
        )
    ),
    Latitude = North,
    Longitude = East.

% Where there are companies in the US, Ohio is the state and not the village in Illinois.
kb_is_only_area(Place, Towns) :-
    kb_named_area(Place, Region, Country, true),
    \+ ( member(town(_, In, Country, _, _), Towns), memberchk(Region, [null, In]) ),
    ( Towns == [] ; kb_has_companies(Country) ).

%!  distance(+From, +To, -Km) is det.
%   The distance between two places as the crow flies, to a tenth of a kilometre.
distance(From, To, Km) :-
    coordinates(From, North1, East1),
    coordinates(To, North2, East2),
    kb_km(North1, East1, North2, East2, Km).

%!  near(?Site, +Place, -Km) is nondet.
%   The company's nearest branch is Km from Place. One answer for each company whose town is known.
near(Site, Place, Km) :-
    nearest_branch(Site, Place, _, Km).

%!  nearest_branch(?Site, +Place, -Address, -Km) is nondet.
%   As near/3, with the key of that branch's address.
nearest_branch(Site, Place, Address, Km) :-
    coordinates(Place, North, East),
    kb_branches(Site, Branches),
    kb_branch_distances(Branches, North, East, Distances),
    msort(Distances, [Km-Address|_]).

kb_branch_distances([], _, _, []).
kb_branch_distances([[Address, North1, East1]|Branches], North2, East2, [Km-Address|Distances]) :-
    kb_km(North1, East1, North2, East2, Km),
    kb_branch_distances(Branches, North2, East2, Distances).

% The haversine formula, on a sphere of the Earth's mean radius.
kb_km(North1, East1, North2, East2, Km) :-
    Radian is pi / 180,
    Haversine is sin((North2 - North1) * Radian / 2) ** 2
               + cos(North1 * Radian) * cos(North2 * Radian) * sin((East2 - East1) * Radian / 2) ** 2,
    Km is round(20 * 6371.0088 * asin(min(1.0, sqrt(Haversine)))) / 10.0.

kb_candidates(Text, Towns) :-
    folded(Text, Key),
    (   kb_towns(Key, Found)
    ->  true
    ;   Found = []
    ),
    (   kb_has_digit(Key)
    ->  kb_postcode_towns(Key, Found, Towns)
    ;   Towns = Found
    ).

% Countries share postcodes. One of the companies' own addresses decides, and else the countries that they are in.
% Four bare digits mean nothing elsewhere, since they may be a ZIP code that has lost its zero.
kb_postcode_towns(Text, Found, Towns) :-
    (   kb_own_postcode(Text, Found, town(Name, Region, Country, North, East))
    ->  (   memberchk(town(Town, Area, Country, Latitude, Longitude), Found)
        ->  Towns = [town(Town, Area, Country, Latitude, Longitude)]
        ;   Towns = [town(Name, Region, Country, North, East)]
        )
    ;   atom_number(Text, _)
    ->  kb_at_home(Found, Home),
        (   Home == [],
            \+ atom_length(Text, 4)
        ->  kb_zip_first(Found, Towns)
        ;   kb_zip_first(Home, Towns)
        )
    ;   Towns = Found
    ).

kb_zip_first(Found, Towns) :-
    (   Found = [Town|_],
        arg(3, Town, 'US')
    ->  Towns = [Town]
    ;   Towns = Found
    ).

kb_own_postcode(Text, Found, town(Name, Region, Country, North, East)) :-
    split_string(Text, ",", " ", [Code|Rest]),
    ( Rest == [] ; Found == [] ),
    split_string(Code, " -.", "", Pieces),
    atomic_list_concat(Pieces, Key),
    kb_postcode(Key, Name, Region, Country, North, East),
    forall(member(Area, Rest), kb_named_area(Area, _, Country, _)).

kb_has_digit(Text) :-
    sub_atom(Text, _, 1, _, Character),
    char_type(Character, digit),
    !.

% Those of the towns that lie in a country where some company is.
kb_at_home(Towns, Home) :-
    findall(Town, ( member(Town, Towns), arg(3, Town, Country), kb_has_companies(Country) ), Home).

kb_has_companies(Country) :-
    once(( country(_, Country) ; address_country(_, _, Country) )).

:- multifile kb_provider/2, kb_stand_alone/3.
:- dynamic kb_stand_alone/3.

kb_provider(place_guess, 'minerador.knowledge.prolog.provided:place_guess').

kb_stand_alone(place_guess, _, _) :-
    fail.

kb_no_such_place(Place, Message) :-
    (   kb_served(place_guess, [Place], [Guess])
    ->  format(atom(Message), 'no place is called ~q; did you mean ~q?', [Place, Guess])
    ;   format(atom(Message), 'no place is called ~q; try a town or a postcode, with its state or country', [Place])
    ).

:- multifile prolog:error_message//1.

prolog:error_message(area_error(Place, Towns)) -->
    [ '~q is a state or a country, and a distance needs a town or a postcode'-[Place] ],
    (   { Towns = [_|_], kb_town_list(Towns, List) }
    ->  [ '; the towns of that name are ~w'-[List] ]
    ;   []
    ).
prolog:error_message(place_error(Place, [])) -->
    { kb_no_such_place(Place, Message) },
    [ '~w'-[Message] ].
prolog:error_message(place_error(Place, [Town|Towns])) -->
    { kb_town_list([Town|Towns], List) },
    [ '~q could be several places; say which: ~w'-[Place, List] ].

kb_town_list(Towns, List) :-
    findall(Label, (nth1(Index, Towns, Town), Index =< 12, kb_town_label(Town, Towns, Label)), Labels),
    (   length(Towns, Count),
        Count > 12
    ->  More is Count - 12,
        format(atom(Last), 'and ~d more', [More]),
        append(Labels, [Last], Shown)
    ;   Shown = Labels
    ),
    atomic_list_concat(Shown, '; ', List).

kb_town_label(town(Name, Region, Country, North, East), Towns, Label) :-
    exclude(==(null), [Name, Region, Country], Parts),
    atomic_list_concat(Parts, ', ', Text),
    (   member(town(Name, Region, Country, Other, _), Towns),
        Other =\= North
    ->  format(atom(Label), '~w at ~4f, ~4f', [Text, North, East])
    ;   Label = Text
    ).
