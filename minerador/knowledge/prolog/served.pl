:- module(minerador_served, [declare_served/0, forget_served/0]).
:- set_module(base(system)).

/** <module> Predicates that Python answers

A rule file names a function with kb_provider(Name, 'module:function'), and calls kb_served(Name, Arguments, Row). The
function takes the store and the arguments, and gives rows. So the rules share Python's matcher and indexes, which lie
in layers that this one may not import. An exported file calls kb_stand_alone(Name, Arguments, Row) instead.
*/

:- use_module(wire).

:- dynamic asked/3, row/3.

most_kept(2000).

declare_served :-
    forall(element([kb_provider/2, kb_stand_alone/3], Predicate),
           ( dynamic(user:Predicate), multifile(user:Predicate) )),
    assertz(user:(kb_served(Name, Arguments, Row) :- minerador_served:served_row(Name, Arguments, Row))).

%!  forget_served is det.
%   Rows are kept for one question, since a rule may ask the same of each company.
forget_served :-
    retractall(asked(_, _, _)),
    retractall(row(_, _, _)).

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
    host([served, Function, Arguments], Rows),
    forall(element(Rows, [First|Rest]), assertz(row(Call, First, Rest))).
