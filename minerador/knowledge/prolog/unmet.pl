:- module(minerador_unmet, [unmet/2]).
:- set_module(base(system)).

/** <module> Why a goal has no answer

The first condition that nothing meets is the one after the longest run of conditions that still has a solution. If it
is a rule, the same is asked of its clauses. Each step shows the values of the first solution that got that far.
*/

:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module(proving).

deepest(8).
most_clauses(5).
most_inferences(30_000_000).

%!  unmet(+Goal, -Steps) is det.
%   One step(unmet, Condition, example(Instance), Causes), where Condition shares the goal's variables.
unmet(Goal, Steps) :-
    conditions(Goal, Conditions, []),
    (   first_unmet(true, Conditions, Met, Condition, _)
    ->  findall(Condition, once(user:Met), [Example]),
        causes(Met, Condition, Causes),
        Steps = [step(unmet, Condition, example(Example), Causes)]
    ;   Steps = []      % A cut took the answers away.
    ).

% Running a rule's conditions apart may be slow, or an error where a cut guarded them. Then the rule itself is named.
causes(Met, Condition, Causes) :-
    deepest(Depth),
    most_inferences(Limit),
    (   catch(call_with_inference_limit(inside(Met, Condition, user, Depth, Found), Limit, Outcome), error(_, _), fail),
        Outcome \== inference_limit_exceeded
    ->  Causes = Found
    ;   Causes = []
    ).

conditions(Goal) -->
    (   { nonvar(Goal), Goal = (A, B) }
    ->  conditions(A),
        conditions(B)
    ;   { Goal == ! }
    ->  []
    ;   [Goal]
    ).

first_unmet(Before, [Next|Later], Met, Condition, Passed) :-
    (   \+ user:(Before, Next)
    ->  Met-Condition-Passed = Before-Next-[]
    ;   Passed = [Before-Next|More],
        first_unmet((Before, Next), Later, Met, Condition, More)
    ).

% A shipped rule that collects its candidates fails only afterwards, on an empty list.
within(Before, Body, Voice, Depth, Steps) :-
    conditions(Body, Conditions, []),
    (   first_unmet(Before, Conditions, Met, Condition, Passed)
    ->  (   Voice \== user,
            member(Earlier-Collecting, Passed),
            collects(Collecting, _, Inner, _),
            \+ user:(Met, Inner),
            within(Earlier, Inner, Voice, Depth, Steps),
            Steps \== []
        ->  true
        ;   blamed(Met, Condition, Voice, Depth, Steps)
        )
    ;   Steps = []
    ).

blamed(Met, Condition, Voice, Depth, Steps) :-
    inside(Met, Condition, Voice, Depth, Causes),
    (   branch(Met, Condition, _, _)
    ->  Steps = Causes
    ;   named(Condition, Voice, Shown)
    ->  findall(step(unmet, Shown, none, Causes), once(user:Met), Steps)
    ;   Steps = Causes
    ).

named(Condition, Voice, Shown) :-
    (   Condition = mined:Fact
    ->  \+ is_private(Fact),
        Shown = Fact
    ;   (   Voice == user
        ;   is_comparison(Condition)
        ;   interpreted(Condition),
            \+ is_private(Condition)
        )
    ->  Shown = Condition
    ).

inside(Met, Condition, Voice, Depth, Steps) :-
    Deeper is Depth - 1,
    most_clauses(Most),
    findall(Step,
            (   Depth > 0,
                (   branch(Met, Condition, Before, Body),
                    within(Before, Body, Voice, Depth, Found)
                ;   limit(Most, rule(Met, Condition, Before, Body, Own-Origin)),
                    within(Before, Body, Own, Deeper, Raw),
                    findall(Each, from_clause(Raw, Condition, Origin, Each), Found)
                ),
                member(Step, Found)
            ),
            All),
    findall(Step, distinct(Step, member(Step, All)), Steps).

branch(Met, Condition, Before, Body) :-
    nonvar(Condition),
    (   ( Condition = (If -> Then ; Else) ; Condition = (If -> Then), Else = true )
    ->  (   \+ \+ user:(Met, If)
        ->  Before-Body = (Met, once(If))-Then
        ;   Before = Met,
            member(Body, [If, Else])
        )
    ;   Condition = (If *-> Then ; Else)
    ->  (   \+ \+ user:(Met, If)
        ->  Before-Body = (Met, If)-Then
        ;   Before = Met,
            member(Body, [If, Else])
        )
    ;   Condition = (A ; B)
    ->  Before = Met,
        member(Body, [A, B])
    ;   Condition = once(Body),
        Before = Met
    ).

rule(Met, Condition, (Met, Condition = Head), Body, Voice) :-
    interpreted(Condition),
    \+ predicate_property(user:Condition, number_of_rules(0)),
    \+ user:kb_quiet(Condition),
    functor(Condition, Name, Arity),
    functor(Head, Name, Arity),
    clause(user:Head, Body, Reference),
    Body \== true,
    \+ \+ user:(Met, Condition = Head),
    voice(Head, Reference, Voice).

% A predicate that only looks up facts of its own name has no cause but itself.
from_clause(Steps, Condition, Origin, step(unmet, Goal, Place, Causes)) :-
    member(step(unmet, Goal, Own, Causes), Steps),
    \+ ( Origin == none, functor(Condition, Name, _), functor(Goal, Name, _) ),
    (   Own == none
    ->  Place = Origin
    ;   Place = Own
    ).
