:- module(minerador_guard, [check/1]).
:- set_module(base(system)).

/** <module> The sandbox

library(sandbox) allows a goal to assert, load libraries and set flags, because it expects each user to have a module of
their own. Here later goals share the engine, so those are refused too, as are the printers that can be made to run a goal.
*/

:- use_module(library(sandbox)).
:- use_module(library(prolog_format), [format_types/2]).
:- use_module(library(prolog_wrap)).
:- use_module(lazy).

%!  check(:Goal) is det.
%   Throws unless Goal, and all that it may call, only reads.
check(Goal) :-
    safe_goal(Goal).

primitive(Goal, Verdict) :-
    (   allowed(Goal)
    ->  true
    ;   must_not_be_refused(Goal),
        call(Verdict)
    ).

meta(Goal, Verdict) :-
    must_not_be_refused(Goal),
    call(Verdict).

allowed(Goal) :-
    served(Goal).
allowed(minerador_served:served_row(_, _, _)).
allowed(minerador_served:recall(_, _)).
allowed(minerador_served:remember(_, _)).
allowed(system:string_bytes(_, _, _)).

must_not_be_refused(Goal) :-
    (   Goal = Module:Plain,
        Module \== user,
        callable(Plain),
        refused(Plain)
    ->  throw(error(permission_error(call, sandboxed, Plain), _))
    ;   Goal \= _:_,
        refused(Goal)
    ->  throw(error(permission_error(call, sandboxed, Goal), _))
    ;   true
    ).

refused(Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [ assert, asserta, assertz, retract, retractall, abort, gensym, reset_gensym, flag,
                      use_module, load_files, set_prolog_flag, set_prolog_stack, nb_setval, b_setval, nb_linkval,
                      nb_getval, b_getval, nb_current, abolish_all_tables, abolish_table_subgoals,
                      print_message, message_to_string, message_to_codes, sformat
                    ]).
refused(term_string(_, _, _)).
refused(assertion(Test)) :-     % It prints what its goal throws, so only the plain tests that libraries make may pass.
    \+ ( nonvar(Test), memberchk(Test, [_ == _, _ \== _, var(_), nonvar(_), fail]) ).
refused(format(Format, _)) :-
    takes_write_options(Format).
refused(format(_, Format, _)) :-
    takes_write_options(Format).

% The options of ~W can name a goal.
takes_write_options(Format) :-
    ground(Format),
    format_types(Format, Types),
    memberchk(list, Types),
    text_to_string(Format, Text),
    sub_string(Text, _, _, _, "W").

:- wrap_predicate(sandbox:safe_primitive(Goal), minerador, Verdict, minerador_guard:primitive(Goal, Verdict)).
:- wrap_predicate(sandbox:safe_meta(Goal, _), minerador, Verdict, minerador_guard:meta(Goal, Verdict)).

:- set_prolog_flag(stack_limit, 268_435_456).
