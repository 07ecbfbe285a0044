:- module(minerador_served, [declare_served/0, forget_served/0]).
:- set_module(base(system)).

/** <module> Predicates that Python answers

A rule file names a function with kb_provider(Name, 'module:function'), and calls kb_served(Name, Arguments, Row). The
function takes the store and the arguments, and gives rows. So the rules share Python's matcher and indexes, which lie
in layers that this one may not import. An exported file calls kb_stand_alone(Name, Arguments, Row) instead.
*/

:- use_module(wire).

:- dynamic asked/3, row/3, remembered/3.

most_kept(2000).

declare_served :-
    forall(element([kb_provider/2, kb_stand_alone/3], Predicate),
           ( dynamic(user:Predicate), multifile(user:Predicate) )),
    assertz(user:(kb_served(Name, Arguments, Row) :- minerador_served:served_row(Name, Arguments, Row))),
    assertz(user:(kb_recall(Key, Value) :- minerador_served:recall(Key, Value))),
    assertz(user:(kb_remember(Key, Value) :- minerador_served:remember(Key, Value))).

%!  forget_served is det.
%   Rows are kept for one question, since a rule may ask the same of each company.
forget_served :-
    retractall(remembered(_, _, _)),
    retractall(asked(_, _, _)),
    retractall(row(_, _, _)).

% For a rule that would work the same thing out for each company.
recall(Key, Value) :-
    term_hash(Key, Hash),
    remembered(Hash, Key, Value).

remember(Key, Value) :-
    term_hash(Key, Hash),
    assertz(remembered(Hash, Key, Value)).

served_row(Name, Arguments, Row) :-
    must_be(ground, Name-Arguments),
    term_hash(Name-Arguments, Hash),
    (   asked(Hash, Name-Arguments, Known)
    ->  Call = Known
    ;   ask(Name, Arguments, Call),
        assertz(asked(Hash, Name-Arguments, Call))
    ),
    Row = [First|Rest],
    row(Call, First, Rest).

% A row's first cell, most often a site, is an argument of its own so that Prolog indexes it.
ask(Name, Arguments, Call) :-
    once(user:kb_provider(Name, Function)),
    flag(minerador_served, Call, Call + 1),
    (   most_kept(Most),
        Call mod Most =:= 0
    ->  forget_served
    ;   true
    ),
    first_time_loading(Name, host([served, Function, Arguments], Rows)),
    forall(element(Rows, [First|Rest]), assertz(row(Call, First, Rest))).
