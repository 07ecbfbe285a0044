:- module(minerador_slips, [typed_values/2, send_likely_values/1, send_unplaced/1]).
:- set_module(base(system)).

/** <module> When a goal has no answer: the values in it that no fact has, with those that were perhaps meant */

:- use_module(wire).
:- use_module(reader).
:- use_module(shipped).

most_inferences(3_000_000).
most_length_difference(3).

%!  typed_values(+Goal, -Values) is det.
%   Each value that is written in a condition, as typed(Name, Arity, Position, Value).
typed_values(Goal, Values) :-
    findall(typed(Name, Arity, Position, Value),
            (   condition(Goal, Condition),
                compound_name_arity(Condition, Name, Arity),
                arg(Position, Condition, Value),
                atomic(Value),
                \+ memberchk(Value, [null, -, []])
            ),
            Values).

condition(Goal, Condition) :-
    compound(Goal),
    Goal \= _:_,        % A module's name is no value.
    (   compound_name_arguments(Goal, Control, Parts),
        memberchk(Control, [',', ;, ->, *->, once])
    ->  element(Parts, Part),
        condition(Part, Condition)
    ;   Condition = Goal
    ).

%!  send_likely_values(+Values) is det.
send_likely_values(Values) :-
    most_inferences(Limit),
    forall(element(Values, Typed),
           ignore(catch(call_with_inference_limit(send_likely(Typed), Limit, _), error(_, _), true))).

%!  send_unplaced(+Values) is det.
%   A misspelt destination may well have answers: those of the companies that deliver anywhere.
send_unplaced(Values) :-
    forall(( element(Values, typed(_, _, _, Value)),
             once(user:kb_recall(missed(Value), _)),
             catch(user:kb_unplaced(Value, Message), error(_, _), fail)
           ),
           send_event([warning, Message])).

send_likely(typed(Name, Arity, Position, Value)) :-
    functor(Probe, Name, Arity),
    only_reads(Probe),
    arg(Position, Probe, Held),
    \+ ( Held = Value, user:Probe ),
    atom_string(Value, Text),
    (   in_another_type(Text, Held),
        \+ \+ user:Probe
    ->  Found = [Held]
    ;   \+ number(Value),
        findall(Held, ( user:Probe, atom(Held), may_be_meant(Held, Value) ), Found)
    ),
    sort(Found, Candidates),
    format(string(Written), '~q', [Value]),
    send_event([likely, Name, Arity, Written, Text|Candidates]).

in_another_type(Text, Atom) :-
    atom_string(Atom, Text).
in_another_type(Text, Number) :-
    number_string(Read, Text),
    (   Number = Read
    ;   Number is float(Read)
    ;   Number is integer(Read),
        Number =:= Read
    ).

% Facts, and those shipped rules that need no argument. A user's rule may do anything.
only_reads(Probe) :-
    functor(Probe, Name, Arity),
    \+ sub_atom(Name, 0, _, _, kb_),
    predicate_property(user:Probe, dynamic),
    \+ calculation(Name, Arity),
    \+ memberchk(Name, [evidence, history]),        % These would read every record.
    (   predicate_property(user:Probe, number_of_rules(0))
    ->  true
    ;   \+ ( clause(user:Probe, Body, Reference), Body \== true, origin(Reference, _, _) )
    ).

% A first sieve. slips.py chooses among those that pass.
may_be_meant(Held, Value) :-
    atom_length(Held, HeldLength),
    atom_length(Value, Length),
    most_length_difference(Most),
    (   abs(HeldLength - Length) =< Most
    ;   sub_atom_icasechk(Held, 0, Value)
    ;   sub_atom_icasechk(Value, _, Held)
    ;   sub_atom(Held, 0, 1, _, +)
    ),
    !.
