/* What shortlists a company: its official codes, its hours, its branches' phones, its other sites and its past prices.
*/

:- multifile kb_provider/2, kb_stand_alone/3, kb_history/6.
:- dynamic kb_stand_alone/3.

%!  naics(?Site, ?Code) is nondet.
%   The company's NAICS codes, the best first. Given any prefix, such as '3328', each company that has it comes once.
naics(Site, Code) :-
    kb_coded(naics, Site, Code).

%!  cnae(?Site, ?Code) is nondet.
%   As naics/2, for the CNAE codes of Brazilian firms. Punctuation does not count.
cnae(Site, Code) :-
    kb_coded(cnae, Site, Code).

kb_coded(Scheme, Site, Code) :-
    (   var(Code)
    ->  kb_code(Scheme, Site, Code)
    ;   kb_digits(Code, Prefix),
        findall(Site, ( kb_code(Scheme, Site, Full), kb_digits(Full, Digits), sub_atom(Digits, 0, _, _, Prefix) ), Found),
        sort(Found, Sites),
        member(Site, Sites)
    ).

kb_code(naics, Site, Code) :-
    kb_naics(Site, Code).
kb_code(cnae, Site, Code) :-
    kb_cnae(Site, Code).

kb_digits(Code, Digits) :-
    atom_string(Code, Text),
    split_string(Text, ".-/ ", "", Pieces),
    atomic_list_concat(Pieces, Digits).

kb_founded(Site, Year) :-
    founded(Site, Year).

%!  open_at(?Site, ?Day, ?Time) is nondet.
%   The company is open then. Day is a weekday, such as saturday or sa; Time is such as '14:30', or an hour. With Time
%   unbound, each day on which it opens comes once, with the time at which it does.
open_at(Site, Day, Time) :-
    kb_open_at(Site, Day, Time).

kb_open_at(Site, Day, Time) :-
    kb_weekday(Day, Short),
    (   var(Time)
    ->  kb_hours(Site, Short, Spans),
        kb_opening_time(Spans, Time)
    ;   kb_minute(Time, Minute),
        kb_hours(Site, Short, Spans),
        \+ \+ ( member([Opens, Closes], Spans), Opens =< Minute, Minute < Closes )
    ).

kb_weekday(Day, Short) :-
    Days = [monday, tuesday, wednesday, thursday, friday, saturday, sunday],
    (   var(Day)
    ->  member(Day, Days),
        sub_atom(Day, 0, 2, _, Short)
    ;   folded(Day, Typed),
        sub_atom(Typed, 0, 2, _, Short),
        member(Name, Days),
        sub_atom(Name, 0, _, _, Typed)
    ->  true
    ;   throw(error(domain_error('a weekday, such as saturday', Day), _))
    ).

kb_minute(Time, Minute) :-
    (   kb_clock(Time, Hours, Minutes),
        integer(Hours), between(0, 23, Hours),
        integer(Minutes), between(0, 59, Minutes)
    ->  Minute is Hours * 60 + Minutes
    ;   throw(error(domain_error('a time from 00:00 to 23:59', Time), _))
    ).

kb_clock(Hours:Minutes, Hours, Minutes).
kb_clock(Time, Hours, Minutes) :-
    atomic(Time),
    atom_string(Time, Text),
    split_string(Text, ":", " ", Pieces),
    maplist(number_string, Numbers, Pieces),
    ( Numbers = [Hours, Minutes] ; Numbers = [Hours], Minutes = 0 ).

kb_opening_time([[Opens, _]|_], Time) :-
    Hours is Opens // 60,
    Minutes is Opens mod 60,
    format(atom(Time), '~|~`0t~d~2+:~|~`0t~d~2+', [Hours, Minutes]).

%!  branch_phone(?Site, ?Address, ?Number) is nondet.
%   The number to call a branch on: its own, or else the company's first that is no other branch's own.
branch_phone(Site, Address, Number) :-
    address(Site, Address),
    (   address_phone(Site, Address, Own)
    ->  Number = Own
    ;   phone(Site, General),
        \+ address_phone(Site, _, General)
    ->  Number = General
    ).

%!  same_firm(?Site, ?Other) is nondet.
%   Two sites give the same tax number, or the same legal name and address. Each pair comes once each way round.
same_firm(Site, Other) :-
    findall(Site-Other, ( kb_firm_key(Site, Key), kb_firm_key(Other, Key), Other \== Site ), Found),
    sort(Found, Pairs),
    member(Site-Other, Pairs).

%!  history(?Site, ?ProductName, ?Price, ?Currency, ?Availability, ?SeenAt) is nondet.
%   Each price or stock state that a product has had, the oldest first. SeenAt is an ISO time, which compares with @<.
history(Site, Name, Price, Currency, Availability, SeenAt) :-
    (   atom(Site)
    ->  Only = Site
    ;   Only = null
    ),
    kb_served(history, [Only], [Site, Name, Listed, Currency, Availability, SeenAt]),
    (   Listed == null
    ->  Price = null
    ;   kb_same_number(Price, Listed)
    ).

kb_provider(history, 'minerador.knowledge.prolog.provided:history').

kb_stand_alone(history, _, [Site, Name, Price, Currency, Availability, SeenAt]) :-
    kb_history(Site, Name, Price, Currency, Availability, SeenAt).
