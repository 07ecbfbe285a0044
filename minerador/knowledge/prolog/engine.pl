:- module(minerador_engine, [start/5, answer/3]).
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
    module_property(minerador_engine, file(Here)),
    use_module_beside(Here, guard),
    assertz(sandboxed).

use_module_beside(Here, Name) :-
    absolute_file_name(Name, File, [relative_to(Here), file_type(prolog), access(read)]),
    use_module(File, []).

%!  answer(+Text, +Bindings, +Limit) is det.
%   Sends the columns and then a row for each answer. Limit is a number of rows, or null.
answer(Text, Bindings, Limit) :-
    reply(solve(Text, Bindings, Limit)).

reply(Goal) :-
    ignore(catch(Goal, Error, send_error(Error))),
    flush_output(user_error),
    send_event([end]).

solve(Text, Bindings, Limit) :-
    forget_served,
    read_goal(Text, Goal, Variables),
    bind(Bindings, Variables),
    columns(Variables, Names, Values),
    (   sandboxed
    ->  minerador_guard:check(user:Goal)
    ;   true
    ),
    send_event([columns|Names]),
    Count = count(0),
    (   user:Goal,
        \+ send_within(Limit, Count, Values)
    ->  send_event([cut])
    ;   Count == count(0)
    ->  must_be_defined(Goal)
    ;   true
    ).

send_within(Limit, Count, Values) :-
    arg(1, Count, Sent),
    Sent \== Limit,
    Next is Sent + 1,
    nb_setarg(1, Count, Next),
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
