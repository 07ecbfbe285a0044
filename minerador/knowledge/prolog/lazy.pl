:- module(minerador_lazy, [declare_stored/1, declare_from_records/1, served/1, compile_missing/0]).
:- set_module(base(system)).

/** <module> Facts that are loaded when a goal first needs them

A stored predicate in user calls its namesake in the module mined. That one is undefined until its first call, when its
shards are loaded, so a goal pays only for the predicates that it uses, and for nothing once they are in.
*/

:- use_module(wire).

:- set_module(mined:base(system)).
:- set_module(held:base(system)).

:- dynamic stored/2, known_towns/2, from_records/1, record_held/1.

%!  declare_stored(+Predicates) is det.
%   Predicates is a list of [Name, Arity].
declare_stored(Predicates) :-
    forall(predicate_head(Predicates, Head),
           (   functor(Head, Name, Arity),
               assertz(stored(Name, Arity)),
               link(Head, mined:Head),
               (   '$c_current_predicate'(_, system:Head)     % A field such as license/2 would never be undefined.
               ->  load_now(Name, Arity)
               ;   true
               )
           )),
    link(kb_towns(Text, Towns), minerador_lazy:towns(Text, Towns)).

%!  declare_from_records(+Predicates) is det.
%   These are read from a company's record in SQLite, and their first argument is its site.
declare_from_records(Predicates) :-
    forall(predicate_head(Predicates, Head),
           (   arg(1, Head, Site),
               assertz(from_records(Head)),
               retractall(held:Head),
               link(Head, (kb_company(Site), minerador_lazy:in_record(Head)))
           )).

predicate_head(Predicates, Head) :-
    element(Predicates, [Name, Arity]),
    functor(Head, Name, Arity).

% Multifile, so that the user's clauses add to it and never replace it.
link(Head, Body) :-
    functor(Head, Name, Arity),
    dynamic(user:Name/Arity),
    multifile(user:Name/Arity),
    assertz(user:(Head :- Body)).

%!  served(?Goal) is semidet.
%   Goal only reads what this module serves, so the sandbox may allow it.
served(mined:Head) :-
    callable(Head),
    functor(Head, Name, Arity),
    stored(Name, Arity).
served(minerador_lazy:towns(_, _)).
served(minerador_lazy:in_record(_)).

towns(Text, Towns) :-
    must_be(atomic, Text),
    (   known_towns(Text, Known)
    ->  true
    ;   first_time_loading(towns, host([towns, Text], Known)),
        assertz(known_towns(Text, Known))
    ),
    Towns = Known.

% The module held has the facts of the last record that was read, where they are indexed like any others.
in_record(Fact) :-
    nonvar(Fact),
    from_records(Fact),
    arg(1, Fact, Site),
    atom(Site),
    (   record_held(Site)
    ->  true
    ;   host([record, Site], Facts),
        retractall(record_held(_)),
        forall(from_records(Head), retractall(held:Head)),
        forall(element(Facts, Each), assertz(held:Each)),
        assertz(record_held(Site))
    ),
    held:Fact.

:- multifile user:exception/3.

user:exception(undefined_predicate, mined:Name/Arity, retry) :-
    stored(Name, Arity),
    load_now(Name, Arity).

load_now(Name, Arity) :-
    send_event([loading]),
    catch(sig_atomic(load_predicate(Name, Arity)), Error, give_up(Error)),
    send_event([loaded]).

% With half a predicate loaded, later goals would get wrong answers.
give_up(Error) :-
    format(string(Message), 'cannot load the compiled facts; it is safe to delete the cache folder: ~q', [Error]),
    send_event([error, Message]),
    halt(1).

load_predicate(Name, Arity) :-
    current_prolog_flag(version, Version),
    host([shards, Name, Version], Shards),
    multifile(mined:Name/Arity),
    forall(element(Shards, [Block, File]), load_shard(Name, Arity, Block, File)),
    host([tidy], _).

% Another process may remove the file at any moment, so it is opened first and never looked for.
load_shard(_, _, _, File) :-
    catch(open(File, read, In, [type(binary)]), error(existence_error(_, _), _), fail),
    !,
    call_cleanup(load_files(mined:File, [stream(In), format(qlf), silent(true)]), close(In)).
load_shard(Name, Arity, Block, File) :-
    compile_shard(Name, Arity, Block, File, _).

%!  compile_missing is det.
%   Compiles every shard that is not yet, and keeps none in memory. The engine is of no use afterwards.
compile_missing :-
    current_prolog_flag(version, Version),
    forall(( stored(Name, Arity),
             host([shards, Name, Version], Shards),
             element(Shards, [Block, File]),
             \+ exists_file(File)
           ),
           ( compile_shard(Name, Arity, Block, File, Source), unload_file(Source) )),
    host([tidy], _).

compile_shard(Name, Arity, Block, File, Source) :-
    host([source, Name, Arity, Block, File], Source),
    qcompile(mined:Source, [silent(true)]),
    host([keep, Source, File], _).
