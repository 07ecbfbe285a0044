:- module(minerador_shipped, [describe_shipped/3, add_shipped/1, shipped_clause/3, calculation/2, erase_shipped/2,
                              make_way/2, clause_head/2]).
:- set_module(base(system)).

/** <module> The shipped rules, and how they make way for a user's

A user of the first release may have a predicate called like one that came later, such as founded/2. Theirs keeps its
meaning, so ours is taken away. Shipped rules go on reading the mined facts, which they call in the module mined.
*/

:- use_module(wire).
:- use_module(lazy).

:- dynamic shipped_clause/3, calculation/2, later_rule/2, later_fact/3.

%!  describe_shipped(+Calculations, +LaterRules, +LaterFacts) is det.
%   Each is a list of [Name, Arity]; a later fact also has the name that it is stored under here, or null.
describe_shipped(Calculations, LaterRules, LaterFacts) :-
    forall(element(Calculations, [Name, Arity]), assertz(calculation(Name, Arity))),
    forall(element(LaterRules, [Name, Arity]), assertz(later_rule(Name, Arity))),
    forall(element(LaterFacts, [Name, Arity, Stored]), assertz(later_fact(Name, Arity, Stored))).

add_shipped(Clause) :-
    clause_head(Clause, Head),
    strip_module(user:Head, Module, Plain),
    functor(Plain, Name, Arity),
    (   later_rule(Name, Arity),
        served(mined:Plain)     % A field of the user's has this name.
    ->  true
    ;   dynamic(Module:Name/Arity),
        with_mined_calls(Clause, Bound),
        assertz(user:Bound, Reference),
        (   predicate_property(Module:Plain, multifile)
        ->  true
        ;   assertz(shipped_clause(Name, Arity, Reference))
        )
    ).

with_mined_calls(Clause, Bound) :-
    (   Clause = (Head :- Body),
        Head \= kb_support(_, _, _, _)      % Those are made for the fields as they are here.
    ->  mined_calls(Body, Calls),
        Bound = (Head :- Calls)
    ;   Bound = Clause
    ).

mined_calls(Term, Calls) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        functor(Term, _, Arity),
        (   later_fact(Name, Arity, Stored),
            mined_call(Stored, Arguments, Call)
        ->  Calls = Call
        ;   mined_calls_of_each(Arguments, Each),
            compound_name_arguments(Calls, Name, Each)
        )
    ;   Calls = Term
    ).

mined_calls_of_each([], []).
mined_calls_of_each([Term|Terms], [Calls|More]) :-
    mined_calls(Term, Calls),
    mined_calls_of_each(Terms, More).

mined_call(Stored, Arguments, Call) :-
    (   Stored == null
    ->  Call = fail
    ;   compound_name_arguments(Fact, Stored, Arguments),
        served(mined:Fact),
        Call = mined:Fact
    ).

%!  make_way(+Name, +Arity) is det.
%   Call it before the user's first clause of a predicate. A user's facts still add to a field of their own.
make_way(Name, Arity) :-
    functor(Head, Name, Arity),
    (   (   later_fact(Name, Arity, Name)
        ;   later_rule(Name, Arity),
            \+ served(mined:Head)
        )
    ->  retractall(shipped_clause(Name, Arity, _)),
        retractall(user:Head)
    ;   true
    ).

erase_shipped(Name, Arity) :-
    forall(retract(shipped_clause(Name, Arity, Reference)), erase(Reference)).

clause_head(Clause, Head) :-
    (   Clause = (Left :- _)
    ->  Head = Left
    ;   Clause = (Left, _ => _)
    ->  Head = Left
    ;   Clause = (Left => _)
    ->  Head = Left
    ;   Head = Clause
    ).
