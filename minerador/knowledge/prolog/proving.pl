:- module(minerador_proving, [proof/2, interpreted/1, voice/3, is_private/1, is_comparison/1, collects/4]).
:- set_module(base(system)).

/** <module> Proves a goal as Prolog would, and keeps the proof

A proof is a list of step(Kind, Goal, Origin, Steps). A clause speaks in one of three voices, which decides what shows of
it: all of a user's, the comparisons of a public shipped rule, and of a private one only the steps beneath it.
kb/evidence.pl says which shipped goals are not looked into, and which facts the private ones rest on.
*/

:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(pairs)).
:- use_module(library(solution_sequences)).
:- use_module(reader).

most_alike(5).

%!  proof(+Goal, -Steps) is nondet.
proof(Goal, Steps) :-
    opaque(Goal, user, Raw, []),
    once(finished(Raw, Goal, Steps)).

opaque(Goal, Voice) -->
    { prolog_current_choice(Cut) },
    prove(Goal, Voice, Cut).

prove(Goal, _, _) --> { var(Goal) }, !, { instantiation_error(Goal) }.
prove(true, _, _) --> !.
prove(!, _, Cut) --> !, { prolog_cut_to(Cut) }.
prove((A, B), Voice, Cut) --> !, prove(A, Voice, Cut), prove(B, Voice, Cut).
prove((If -> A ; B), Voice, Cut) --> !, ( opaque(If, Voice) -> prove(A, Voice, Cut) ; prove(B, Voice, Cut) ).
prove((If *-> A ; B), Voice, Cut) --> !, ( opaque(If, Voice) *-> prove(A, Voice, Cut) ; prove(B, Voice, Cut) ).
prove((A ; B), Voice, Cut) --> !, ( prove(A, Voice, Cut) ; prove(B, Voice, Cut) ).
prove((If -> A), Voice, Cut) --> !, ( opaque(If, Voice) -> prove(A, Voice, Cut) ).
prove((If *-> A), Voice, Cut) --> !, opaque(If, Voice), prove(A, Voice, Cut).
prove(mined:Fact, _, _) --> !, { mined:Fact }, [step(mined, Fact, none, [])].
prove(Goal, Voice, _) --> { Voice \== user, \+ \+ user:kb_quiet(Goal) }, !, { user:Goal }.
prove(Goal, _, _) -->
    { interpreted(Goal) },
    !,
    { prolog_current_choice(Cut),
      clause(user:Goal, Body, Reference),
      voice(Goal, Reference, Voice-Origin),
      prove(Body, Voice, Cut, Steps, []),
      (   Body == true
      ->  Kind = background
      ;   Kind = rule
      )
    },
    [step(Kind, Goal, Origin, Steps)].
prove(Goal, Voice, _, Steps, Rest) :-
    passes_on(Goal, Inner, Proving, Wrapped),
    !,
    Proving = opaque(Inner, Voice, Own, []),
    call(Wrapped),
    (   var(Own)
    ->  Steps = Rest
    ;   append(Own, Rest, Steps)
    ).
prove(Goal, Voice, _) -->
    { user:Goal },
    (   { collects(Goal, Template, Inner, Result) }
    ->  { copy_term(Template-Inner, Each) },
        shown(Voice, Goal, [among(Each, Result, Voice)])
    ;   { Voice == user, Goal = forall(Condition, Action) }
    ->  { copy_term([]-(Condition, once(Action)), Each) },
        shown(Voice, Goal, [among(Each, [], Voice)])
    ;   shown(Voice, Goal, [])
    ).

shown(Voice, Goal, Steps) -->
    (   { Voice == user ; Voice == (public), is_comparison(Goal) }
    ->  [step(test, Goal, none, Steps)]
    ;   Steps
    ).

passes_on(call(Goal), Goal, Proving, Proving).
passes_on(once(Goal), Goal, Proving, once(Proving)).
passes_on(ignore(Goal), Goal, Proving, ignore(Proving)).
passes_on(limit(Count, Goal), Goal, Proving, limit(Count, Proving)).
passes_on(distinct(Goal), Goal, Proving, distinct(Goal, Proving)).
passes_on(distinct(Witness, Goal), Goal, Proving, distinct(Witness, Proving)).
passes_on(order_by(Order, Goal), Goal, Proving, order_by(Order, Proving)).

%!  collects(+Goal, -Template, -Inner, -Result) is semidet.
collects(Goal, Template, Inner, Result) :-
    compound(Goal),
    compound_name_arguments(Goal, Name, [Template, Quantified, Result]),
    memberchk(Name, [findall, bagof, setof, aggregate, aggregate_all]),
    unquantified(Quantified, Inner).

unquantified(Quantified, Goal) :-
    (   nonvar(Quantified),
        Quantified = _^Inner
    ->  unquantified(Inner, Goal)
    ;   Goal = Quantified
    ).

%!  interpreted(+Goal) is semidet.
%   Its clauses can be read and run one by one. A tabled predicate might not end that way.
interpreted(Goal) :-
    Goal \= _:_,
    predicate_property(user:Goal, dynamic),
    \+ predicate_property(user:Goal, imported_from(_)),
    \+ predicate_property(user:Goal, tabled),
    \+ predicate_property(user:Goal, ssu).

%!  voice(+Goal, +Clause, -VoiceAndOrigin) is det.
voice(Goal, Clause, Voice-Origin) :-
    (   origin(Clause, File, Line)
    ->  Voice-Origin = user-(File:Line)
    ;   is_private(Goal)
    ->  Voice-Origin = private-none
    ;   Voice-Origin = (public)-none
    ).

is_private(Goal) :-
    functor(Goal, Name, _),
    sub_atom(Name, 0, _, _, kb_).

is_comparison(Goal) :-
    functor(Goal, Name, 2),
    memberchk(Name, [<, =<, >, >=]).

% Once the answer is known: opens what was collected, leaves out what is private, and says nothing twice.
finished(Raw, Conclusion, Steps) :-
    foldl(finish(Conclusion), Raw, All, []),
    findall(Step, distinct(Goal, ( member(Step, All), arg(2, Step, Goal) )), Steps).

finish(Conclusion, among(Template-Goal, Result, Voice)) -->
    !,
    { deciding(Template, Goal, Conclusion-Result, Solutions, Left),
      findall(Step, ( member(Solution, Solutions), proof_of(Goal, Solution, Voice, Steps), member(Step, Steps) ), All)
    },
    All,
    (   { Left > 0 }
    ->  [step(more, Left, none, [])]
    ;   []
    ).
finish(Conclusion, step(Kind, Goal, Origin, Raw)) -->
    { most_alike(Most),
      findall(step(mined, Fact, none, []), limit(Most, grounds(Goal, Origin, Fact)), Grounds),
      append(Raw, Grounds, Beneath),
      (   Kind == test
      ->  finished(Beneath, Conclusion, Steps)
      ;   finished(Beneath, Goal, Steps)
      )
    },
    visible(step(Kind, Goal, Origin, Steps)).

grounds(Goal, none, Fact) :-
    user:kb_rests_on(Goal, Fact).

visible(step(Kind, Goal, Origin, Steps)) -->
    (   { user:kb_written(Goal, Written) }
    ->  [step(Kind, Written, Origin, Steps)]
    ;   { Origin == none, Kind \== test, ( is_private(Goal) ; only_looks_up(Goal, Steps) ) }
    ->  Steps
    ;   [step(Kind, Goal, Origin, Steps)]
    ).

only_looks_up(Goal, [step(_, Fact, _, _)]) :-
    functor(Goal, Name, _),
    functor(Fact, Name, _).

% Of all that was collected, the solutions that decided the conclusion are those with the most values in it.
deciding(Template, Goal, Conclusion-Result, Solutions, Left) :-
    (   is_list(Result)
    ->  Context = Conclusion
    ;   Context = Conclusion-Result
    ),
    findall(Value, ( sub_term(Part, Context), value(Part, Value) ), Values),
    sort(Values, Known),
    findall(Strangers-Goal, ( user:Goal, strangers(Template, Known, Strangers) ), Scored),
    keysort(Scored, Sorted),
    (   group_pairs_by_key(Sorted, [_-Best|_])
    ->  true
    ;   Best = []
    ),
    most_alike(Most),
    findall(Solution, limit(Most, member(Solution, Best)), Solutions),
    length(Best, Count),
    Left is Count - Most.

strangers(Template, Known, Count) :-
    aggregate_all(count, ( sub_term(Part, Template), value(Part, Value), \+ memberchk(Value, Known) ), Count).

value(Part, Value) :-
    (   number(Part)
    ->  Value is float(Part)
    ;   atomic(Part),
        Value = Part
    ).

% With its values given the proof is quick. A rule that needs them unbound is run until it finds them.
proof_of(Goal, Solution, Voice, Steps) :-
    (   Goal = Solution,
        catch(opaque(Goal, Voice, Raw, []), error(_, _), fail)
    ->  true
    ;   opaque(Goal, Voice, Raw, []),
        Goal =@= Solution
    ->  true
    ),
    once(finished(Raw, Goal, Steps)).
