:- module(minerador_engine, [start/5, answer/4]).
:- set_module(base(system)).

/** <module> Answers the parent process's goals

Users' files and the shipped rules share the module user. The engine's own modules inherit from system alone, so that
nothing a user defines can change them.
*/

:- use_module(wire).
:- use_module(lazy).
:- use_module(served).
:- use_module(shipped).
:- use_module(reader).
:- use_module(errors).
:- use_module(slips).

:- dynamic sandboxed/0.

%!  start(+Stored, +FromRecords, +Shipped, +UserFiles, +Sandbox) is det.
start(Stored, FromRecords, Shipped, UserFiles, Sandbox) :-
    open_wire,
    set_prolog_flag(debug_on_error, false),
    reply(( declare_stored(Stored),
            declare_from_records(FromRecords),
            declare_served,
            load_rules(Shipped),
            load_user_files(UserFiles),
            (   Sandbox == true
            ->  enter_sandbox
            ;   true
            )
          )).

enter_sandbox :-
    use_module_beside(guard),
    assertz(sandboxed).

% Modules that few questions need, and whose libraries would slow every start.
use_module_beside(Name) :-
    module_property(minerador_engine, file(Here)),
    absolute_file_name(Name, File, [relative_to(Here), file_type(prolog), access(read)]),
    use_module(File, []).

%!  answer(+How, +Text, +Bindings, +Limit) is det.
%   Sends the columns and then a row for each answer. How is rows, or proofs to send each answer's proof before its
%   row. Limit is a number of rows, or null.
answer(How, Text, Bindings, Limit) :-
    reply(solve(How, Text, Bindings, Limit)).

reply(Goal) :-
    ignore(catch(Goal, Error, send_error(Error))),
    flush_output(user_error),
    send_event([end]).

solve(How, Text, Bindings, Limit) :-
    forget_served,
    read_goal(Text, Goal, Variables),
    typed_values(Goal, Typed),
    bind(Bindings, Variables),
    columns(Variables, Names, Values),
    (   sandboxed
    ->  minerador_guard:check(user:Goal)
    ;   true
    ),
    send_event([columns|Names]),
    Count = count(0),
    (   solution(How, Goal, Proof),
        \+ send_within(Limit, Count, Proof, Values)
    ->  send_event([cut])
    ;   Count == count(0)
    ->  must_be_defined(Goal),
        send_likely_values(Typed),
        forall(How == proofs, minerador_explaining:send_unmet(Goal, Variables))
    ;   true
    ),
    send_unplaced(Typed).

solution(rows, Goal, none) :-
    user:Goal.
solution(proofs, Goal, Goal-Steps) :-
    use_module_beside(explaining),
    minerador_proving:proof(Goal, Steps).

send_within(Limit, Count, Proof, Values) :-
    arg(1, Count, Sent),
    Sent \== Limit,
    Next is Sent + 1,
    nb_setarg(1, Count, Next),
    (   Proof = Goal-Steps
    ->  minerador_explaining:send_proof(Goal, Steps)
    ;   true
    ),
    send_row(Values, Next).

bind([], _).
bind([Name=Value|Bindings], Variables) :-
    (   memberchk(Name=Variable, Variables)
    ->  Variable = Value
    ;   throw(plain(['the goal has no variable called ', Name]))
    ),
    bind(Bindings, Variables).

columns([], [], []).
columns([Name=Value|Variables], Names, Values) :-
    (   sub_atom(Name, 0, _, _, '_')
    ->  columns(Variables, Names, Values)
    ;   Names = [Name|MoreNames],
        Values = [Value|MoreValues],
        columns(Variables, MoreNames, MoreValues)
    ).

% A misspelt predicate is never reached when a goal before it fails, and would pass for "no answers".
must_be_defined(Goal) :-
    (   \+ callable(Goal)
    ->  true
    ;   compound(Goal),
        compound_name_arguments(Goal, Control, [Left, Right]),
        memberchk(Control, [',', ;, ->, *->])
    ->  must_be_defined(Left),
        must_be_defined(Right)
    ;   predicate_property(user:Goal, defined)
    ->  true
    ;   functor(Goal, Name, Arity),
        throw(error(existence_error(procedure, Name/Arity), _))
    ).
