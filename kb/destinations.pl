/* Whether the place that a freight is for covers a destination. Either may be a town, a postcode, a state or a country.
*/

:- multifile kb_provider/2, kb_stand_alone/3, kb_area/4, kb_unknown_freight/2.
:- dynamic kb_stand_alone/3, kb_unknown_freight/2.

kb_provider(areas, 'minerador.knowledge.prolog.provided:areas').

kb_stand_alone(areas, [Text], [Region, Country, Whole]) :-
    kb_area(Text, Region, Country, Whole).

% The lower the rank, the better Served fits: 1 the same text, 2 the town, 3 the state, 4 the country, 5 anywhere.
% Served may be country(Code), since 'DE' alone is also Delaware.
kb_fits(Served, Destination, Rank) :-
    (   ( var(Served) ; Served == null )
    ->  Rank = 5
    ;   Destination \== null,
        (   kb_recall(fit(Served, Destination), Known)
        ->  true
        ;   (   kb_closest_fit(Served, Destination, Found)
            ->  Known = Found
            ;   Known = none,
                kb_remember(missed(Destination), true)     % The engine then asks whether it is a place at all.
            ),
            kb_remember(fit(Served, Destination), Known)
        ),
        Known \== none,
        Rank = Known
    ).

kb_closest_fit(Served, Destination, Rank) :-
    (   kb_like(Served, Destination)
    ->  Rank = 1
    ;   atomic(Destination),
        kb_spots(Destination, Spots),
        findall(Each, ( member(Spot, Spots), kb_reaches(Served, Spot, Each) ), Ranks),
        sort(0, @>, Ranks, [Rank|_]),
        (   length(Spots, Count),
            length(Ranks, Count)
        ->  true
        ;   throw(error(place_error(Destination, Spots), _))    % It matters which is meant, so it is not guessed.
        )
    ).

% What a destination may mean, each as town(Name, Region, Country, Latitude, Longitude). An area has no name.
% A state of the companies' countries comes first, then a country, a town of theirs, another state and another town.
kb_spots(Destination, Spots) :-
    kb_areas(Destination, true, Areas),
    kb_areas(Destination, false, Counties),
    kb_candidates(Destination, Towns),
    append(Counties, Towns, Smaller),
    (   Areas == [],
        Smaller = [_]
    ->  Spots = Smaller
    ;   kb_at_home(Areas, [Area|More])
    ->  Spots = [Area|More]
    ;   Areas = [town(_, null, Country, _, _)|_]
    ->  Spots = [town(null, null, Country, 0, 0)]
    ;   Smaller = [First|_],
        kb_at_home([First], [_])
    ->  kb_at_home(Smaller, Spots)
    ;   Areas \== []
    ->  Spots = Areas
    ;   Spots = Smaller
    ).

kb_areas(Text, Whole, Areas) :-
    findall(town(null, Region, Country, 0, 0), kb_named_area(Text, Region, Country, Whole), Areas).

kb_named_area(Text, Region, Country, Whole) :-
    atomic(Text),
    folded(Text, Key),
    kb_served(areas, [Key], [Region, Country, Whole]).

kb_reaches(Served, town(Name, Region, Country, _, _), Rank) :-
    (   Served = country(Code)
    ->  Code == Country,
        Rank = 4
    ;   Region \== null,
        ( kb_like(Served, Region) ; kb_named_area(Served, Region, Country, true) )
    ->  Rank = 3
    ;   ( kb_like(Served, Country) ; kb_named_area(Served, null, Country, _) )
    ->  Rank = 4
    ;   atomic(Served),
        \+ kb_has_digit(Served),
        town(Served, Name, Region, Country)
    ->  Rank = 2
    ).

% Nothing is known by this name: no place, no location/3 and no destination of the user's own freight.
kb_unplaced(Destination, Message) :-
    atomic(Destination),
    Destination \== null,
    kb_spots(Destination, []),
    \+ ( location(Name, _, _), kb_like(Destination, Name) ),
    \+ ( freight(_, Served, _, _), nonvar(Served), kb_like(Destination, Served) ),
    kb_no_such_place(Destination, Message).
