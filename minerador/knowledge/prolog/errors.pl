:- module(minerador_errors, [send_error/1]).
:- set_module(base(system)).

/** <module> Plain words for an exception

A goal can throw any term, and Prolog's own printer runs goals that some terms name. So only known kinds go to it.
*/

:- use_module(wire).

send_error(Error) :-
    (   Error = error(Formal, _),
        nonvar(Formal),
        Formal = existence_error(procedure, Missing),
        unknown(Missing, Name, Arity)
    ->  send_event([unknown, Name, Arity])
    ;   catch(words(Error, Words), _, fail)
    ->  send_event([error, Words])
    ;   format(string(Words), 'the goal threw ~W', [Error, [quoted(true), max_depth(12)]]),
        send_event([error, Words])
    ).

unknown(Missing, Name, Arity) :-
    strip_module(Missing, _, Plain),
    callable(Plain),
    (   Plain = Name/Arity
    ->  atom(Name),
        integer(Arity)
    ;   functor(Plain, Name, Arity)
    ).

words(plain(Pieces), Words) :-
    atomics_to_string(Pieces, Words).
words(at(File, Line, Error), Words) :-
    (   Error = at(_, _, _)
    ->  words(Error, Words)
    ;   words(Error, Cause)
    ->  format(string(Words), '~w:~w: ~w', [File, Line, Cause])
    ;   format(string(Words), '~w:~w: ~q', [File, Line, Error])
    ).
words(goal_syntax(_, What, _), Words) :-
    What = end_of_file_in_quoted(_),    % Prolog does not say where.
    words(error(syntax_error(What), _), Words).
words(goal_syntax(Text, operator_expected, _), "syntax error: Prolog writes =< for <=, and \\= for != or <>") :-
    element([" <= ", " != ", " <> "], Foreign),
    sub_string(Text, _, _, _, Foreign).
words(goal_syntax(Text, What, stream(_, _, _, Offset)), Words) :-
    words(error(syntax_error(What), _), Cause),
    atom_length(Text, Length),
    Start is max(0, min(Offset + 1, Length) - 40),
    Size is min(Offset + 1, Length) - Start,
    sub_atom(Text, Start, Size, _, Before),
    format(string(Words), '~w, near the end of: ~w', [Cause, Before]).
words(error(Formal, Context), Words) :-
    nonvar(Formal),
    formal_words(Formal, Context, Words).

formal_words(syntax_error(What), _, Words) :-
    !,
    (   syntax_words(What, Cause)
    ->  true
    ;   functor(What, Name, _),
        atomic_list_concat(Parts, '_', Name),
        atomic_list_concat(Parts, ' ', Cause)
    ),
    format(string(Words), 'syntax error: ~w', [Cause]).
formal_words(resource_error(_), _, "the goal ran out of memory; a rule may be calling itself without end") :-
    !.
formal_words(permission_error(call, sandboxed, Goal), _, Words) :-
    !,
    unknown(Goal, Name, Arity),
    format(string(Words), '~q is not allowed in the sandbox', [Name/Arity]).
formal_words(instantiation_error, Context, "the sandbox must see every goal before it runs, so none may be a variable") :-
    subsumes_term(sandbox(_, _), Context),
    !.
formal_words(instantiation_error, Context, Words) :-
    !,
    in_predicate(Context, "a variable has no value yet where one is needed", Words).
formal_words(type_error(evaluable, null/0), _, "a missing value (null) was used as a number; test it with number/1") :-
    !.
formal_words(domain_error(Wanted, Given), _, Words) :-
    atom(Wanted),
    sub_atom(Wanted, 0, _, _, 'a '),    % The shipped rules say what they want in plain words.
    !,
    format(string(Words), '~q is not ~w', [Given, Wanted]).
formal_words(Formal, Context, Words) :-
    functor(Formal, Kind, _),
    memberchk(Kind, [type_error, domain_error, existence_error, permission_error, evaluation_error, place_error,
                     area_error]),
    phrase('$messages':translate_message(error(Formal, _)), Lines),
    with_output_to(string(Text), print_message_lines(current_output, '', Lines)),
    split_string(Text, "", "\n", [Cause]),
    in_predicate(Context, Cause, Words).

in_predicate(Context, Cause, Words) :-
    (   nonvar(Context),
        Context = context(Predicate, _),
        Predicate \= minerador_engine:_,
        unknown(Predicate, Name, Arity)
    ->  format(string(Words), '~w (in ~w/~w)', [Cause, Name, Arity])
    ;   Words = Cause
    ).

syntax_words(operator_expected, 'a comma, a full stop or a quote is missing, or a name starts with a capital').
syntax_words(end_of_file, 'the last clause has no full stop').
syntax_words(end_of_clause, 'it ends too soon').
syntax_words(cannot_start_term, 'a bracket or a term is missing').
syntax_words(end_of_file_in_quoted(_), 'a quote is not closed; write an apostrophe twice, as in \'O\'\'Brien\'').
