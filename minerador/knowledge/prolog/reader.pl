:- module(minerador_reader, [load_rules/1, load_user_files/1, read_goal/3, origin/3]).
:- set_module(base(system)).

/** <module> Reads rules, users' files and goals

consult/1 would skip a bad clause in silence, and let a file's facts erase those of another. So files are read here,
term by term, into the module user.
*/

:- use_module(wire).
:- use_module(shipped).

:- dynamic origin/3, user_predicate/2, file_read/1, postponed/3, branch/1, freight_read/3.

%!  load_rules(+Shipped) is det.
%   Shipped is shipped(Files, Calculations, LaterRules, LaterFacts), where Files is a list of [Name, Text].
load_rules(shipped(Files, Calculations, LaterRules, LaterFacts)) :-
    describe_shipped(Calculations, LaterRules, LaterFacts),
    forall(element(Files, [Name, Text]), load_text(shipped, Name, Text)).

%!  load_user_files(+Files) is det.
%   Files is a list of [Kind, Path, Text], where Kind is program or table. A user's rule replaces a shipped rule, unless
%   that one is multifile. A user's fact adds to any predicate but a calculation, which it replaces.
%   Either replaces a predicate that the first release lacked.
load_user_files(Files) :-
    forall(element(Files, [Kind, Path, Text]), load_user_file(Kind, Path, Text)),
    forall(( retract(freight_read(Fact, File, Line)),
             user:kb_idle_freight(Fact, Cause)
           ),
           warn(File, Line, ['this freight is never used: ', Cause])).

load_user_file(Kind, Path, Text) :-
    (   file_read(Path)
    ->  true
    ;   assertz(file_read(Path)),
        load_text(Kind, Path, Text),
        (   skipping
        ->  throw(plain([Path, ': an if has no endif']))
        ;   true
        ),
        forall(retract(postponed(Path, Line, Goal)), at_line(Path, Line, run(Goal, Path, Line)))
    ).

load_text(Owner, File, Text) :-
    setup_call_cleanup(open_string(Text, In), read_terms(Owner, File, In), close(In)).

read_terms(Owner, File, In) :-
    repeat,
    catch(read_term(In, Term, [module(user), term_position(Position)]),
          error(syntax_error(What), stream(_, BadLine, _, _)),
          throw(at(File, BadLine, error(syntax_error(What), _)))),
    (   Term == end_of_file
    ->  !
    ;   stream_position_data(line_count, Position, Line),
        at_line(File, Line, take(Owner, Term, File, Line)),
        fail
    ).

at_line(File, Line, Goal) :-
    catch(once(Goal), Error, throw(at(File, Line, Error))).

take(shipped, Term, File, Line) :-
    (   Term = (:- Directive)
    ->  run(Directive, File, Line)
    ;   Term = (_ --> _)
    ->  dcg_translate_rule(Term, Clause),
        add_shipped(Clause)
    ;   add_shipped(Term)
    ).
take(table, Term, File, Line) :-
    add_expanded(Term, File, Line).
take(program, Term, File, Line) :-
    must_be(callable, Term),
    (   Term = (:- Directive),
        nonvar(Directive),
        conditional(Directive)
    ->  true
    ;   skipping
    ->  true
    ;   add_expanded(Term, File, Line),
        forall(Term = freight(_, _, _, _), assertz(freight_read(Term, File, Line)))
    ).

add_expanded(Term, File, Line) :-
    expand_term(Term, Expanded),
    (   is_list(Expanded)
    ->  forall(element(Expanded, Clause), add_user(Clause, File, Line))
    ;   add_user(Expanded, File, Line)
    ).

% branch/1 is a stack with an entry for each open if: waiting, taking or done.
conditional(if(Test)) :-
    (   skipping
    ->  asserta(branch(done))
    ;   user:Test
    ->  asserta(branch(taking))
    ;   asserta(branch(waiting))
    ).
conditional(elif(Test)) :-
    once(retract(branch(State))),
    (   State == waiting
    ->  conditional(if(Test))
    ;   asserta(branch(done))
    ).
conditional(else) :-
    conditional(elif(true)).
conditional(endif) :-
    once(retract(branch(_))).

skipping :-
    branch(State),
    State \== taking.

add_user((:- Directive), File, Line) :-
    !,
    directive(Directive, File, Line).
add_user((?- Directive), File, Line) :-
    !,
    directive(Directive, File, Line).
add_user(Clause, File, Line) :-
    clause_head(Clause, Head),
    strip_module(user:Head, Module, Plain),
    functor(Plain, Name, Arity),
    (   Module == user
    ->  note_predicate(Clause, Plain, File),
        give_way(Clause, Name, Arity, File, Line)
    ;   dynamic(Module:Name/Arity)
    ),
    assertz(user:Clause, Reference),
    assertz(origin(Reference, File, Line)).

give_way(Clause, Name, Arity, File, Line) :-
    (   \+ shipped_clause(Name, Arity, _)
    ->  true
    ;   is_rule(Clause)
    ->  erase_shipped(Name, Arity)
    ;   calculation(Name, Arity)
    ->  erase_shipped(Name, Arity),
        warn(File, Line, ['these facts replace the shipped rule ', Name, /, Arity, '; rename them to keep it'])
    ;   true
    ).

% Without a body, a clause that names its subject is a fact, even if it has _ for a missing part as the thesis's do.
is_rule((_ :- _)).
is_rule((_ => _)).
is_rule(Clause) :-
    compound(Clause),
    arg(1, Clause, Subject),
    \+ ground(Subject).

note_predicate(_, Head, _) :-
    functor(Head, Name, Arity),
    user_predicate(Name, Arity),
    !.
note_predicate(Clause, Head, File) :-
    functor(Head, Name, Arity),
    (   Name/Arity == (',')/2
    ->  throw(plain(['a clause ends with a comma where it needs a full stop']))
    ;   belongs_to_prolog(Clause, Head)
    ->  throw(plain([Name, /, Arity, ' belongs to Prolog itself; choose another name']))
    ;   '$c_current_predicate'(_, user:Head),
        '$get_predicate_attribute'(user:Head, imported, _)
    ->  abolish(user:Name/Arity)
    ;   true
    ),
    dynamic(user:Name/Arity),
    make_way(Name, Arity),
    assertz(user_predicate(Name, Arity)),
    send_event([defined, Name, Arity, File]).

belongs_to_prolog(_, Head) :-
    '$c_current_predicate'(_, system:Head),
    predicate_property(system:Head, iso).
% A textbook's member/2 does no harm, but a club's list of members would silence the shipped rules that call it.
belongs_to_prolog(Clause, Head) :-
    ground(Clause),
    \+ is_rule(Clause),
    shipped_rules_call(Head),
    predicate_property(minerador_wire:Head, defined).

shipped_rules_call(Head) :-
    compound(Head),
    functor(Head, Name, Arity),
    functor(Goal, Name, Arity),
    shipped_clause(_, _, Reference),
    clause(_, Body, Reference),
    occurs_in(Goal, Body),
    !.

occurs_in(Goal, Term) :-
    compound(Term),
    (   Term = Goal
    ;   arg(_, Term, Argument),
        occurs_in(Goal, Argument)
    ).

directive(Directive, File, Line) :-
    must_be(callable, Directive),
    (   memberchk(Directive, [module(_, _), encoding(_), initialization(_, main)])
    ->  true
    ;   Directive = initialization(Goal)
    ->  assertz(postponed(File, Line, Goal))
    ;   Directive = initialization(Goal, _)
    ->  run(Goal, File, Line)
    ;   consulted(Directive, Names)
    ->  forall(member(Name, Names), load_beside(Name, File))
    ;   run(Directive, File, Line)
    ).

consulted(Directive, Names) :-
    (   is_list(Directive)
    ->  Argument = Directive
    ;   memberchk(Directive, [consult(Argument), ensure_loaded(Argument), include(Argument)])
    ),
    flatten([Argument], Names),
    \+ memberchk(library(_), Names).

load_beside(Name, File) :-
    format(atom(Relative), '~w', [Name]),
    host([file, Relative, File], [Path, Text]),
    send_event([consulted, Path]),
    load_user_file(program, Path, Text).

run(Goal, File, Line) :-
    (   user:Goal
    ->  true
    ;   format(string(Written), '~q', [Goal]),
        warn(File, Line, ['this directive failed: ', Written])
    ).

warn(File, Line, Pieces) :-
    atomics_to_string([File, :, Line, ': '|Pieces], Warning),
    send_event([warning, Warning]).

%!  read_goal(+Text, -Goal, -Variables) is det.
%   One goal, with or without ?- before it and a full stop after it.
read_goal(Text, Goal, Variables) :-
    (   catch(read_only_term(Text, Term, Variables), error(syntax_error(_), _), fail)
    ->  true
    ;   atom_concat(Text, '\n.', Stopped),
        catch(read_only_term(Stopped, Term, Variables), error(syntax_error(What), Where),
              throw(goal_syntax(Text, What, Where)))
    ),
    (   Term == end_of_file
    ->  throw(plain(['the goal is empty']))
    ;   nonvar(Term),
        Term = (?- Asked)
    ->  Goal = Asked
    ;   Goal = Term
    ).

read_only_term(Text, Term, Variables) :-
    setup_call_cleanup(
        open_string(Text, In),
        (   read_term(In, Term, [module(user), variable_names(Variables), quasi_quotations(_)]),
            catch(read_term(In, Next, [module(user), quasi_quotations(_)]), error(syntax_error(_), _), Next = more)
        ),
        close(In)),
    (   Next == end_of_file
    ->  true
    ;   throw(plain(['give one goal; join several with commas, not full stops']))
    ).
