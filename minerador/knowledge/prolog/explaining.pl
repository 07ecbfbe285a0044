:- module(minerador_explaining, [send_proof/2, send_unmet/2]).
:- set_module(base(system)).

/** <module> Sends a proof's steps to the parent, each with its depth and its source */

:- use_module(library(lists)).
:- use_module(library(apply)).
:- use_module(wire).
:- use_module(unmet).

%!  send_proof(+Goal, +Steps) is det.
send_proof(Goal, Steps) :-
    written(Goal, [], Text),
    send_event([proof, Text]),
    send_steps(Steps, 0, []).

%!  send_unmet(+Goal, +Variables) is det.
send_unmet(Goal, Variables) :-
    unmet(Goal, Steps),
    send_event([unmet]),
    send_steps(Steps, 0, Variables).

send_steps(Steps, Depth, Variables) :-
    Deeper is Depth + 1,
    forall(member(step(Kind, Goal, Origin, Beneath), Steps),
           (   written(Goal, Variables, Text),
               once(source(Kind, Goal, Origin, Source)),
               send_event([step, Depth, Kind, Text|Source]),
               send_steps(Beneath, Deeper, [])
           )).

% File, line, page, snippet, date and example.
source(_, _, File:Line, [File, Line]).
source(unmet, Goal, example(Instance), [null, null, null, null, null, Text]) :-
    Instance \=@= Goal,
    written(Instance, [], Text).
source(mined, Fact, _, [null, null, Page, Snippet, Date]) :-
    user:kb_why(Fact, Page, Snippet, Date).
source(_, _, _, []).

written(Goal, Variables, Text) :-
    copy_term_nat(Goal-Variables, Copy-Named),
    name_variables(Named),
    term_variables(Copy, Others),
    maplist(=('$VAR'('_')), Others),
    Options = [quoted(true), numbervars(true), spacing(next_argument), max_depth(30), portray(false), module(user)],
    (   compound(Copy),
        compound_name_arguments(Copy, Operator, [Left, Right]),
        current_op(700, xfx, Operator)
    ->  format(string(Text), '~W ~w ~W', [Left, Options, Operator, Right, Options])
    ;   format(string(Text), '~W', [Copy, Options])
    ).

name_variables([]).
name_variables([Name=Variable|Named]) :-
    ignore(Variable = '$VAR'(Name)),
    name_variables(Named).
