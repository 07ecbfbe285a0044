:- module(minerador_wire, [open_wire/0, send_row/2, send_event/1, host/2, first_time_loading/2, element/2]).
:- set_module(base(system)).

/** <module> Rows and events for the parent process, and requests to the Python host

wire.py reads what this writes. Text goes out as a string, so that writeq/2 gives JSON.
*/

%!  open_wire is det.
%   Takes standard output for the answers. What a goal prints goes to standard error, and it has nothing to read.
open_wire :-
    stream_property(Out, alias(user_output)),
    set_stream(Out, encoding(utf8)),
    set_stream(Out, buffer(full)),
    set_stream(Out, record_position(false)),
    set_stream(Out, alias(wire)),
    stream_property(Error, alias(user_error)),
    set_stream(Error, encoding(utf8)),
    set_stream(Error, alias(user_output)),
    set_output(Error),
    open_string("", Nothing),
    set_stream(Nothing, alias(user_input)),
    set_input(Nothing).

%!  send_row(+Values, +Number) is det.
%   The first rows go out one by one, so that they are kept if the time runs out.
send_row(Values, Number) :-
    cells(Values, 20, Cells),
    writeq(wire, Cells),
    nl(wire),
    (   Number =< 1000
    ->  flush_output(wire)
    ;   true
    ).

send_event(Values) :-
    cells(Values, 1, Cells),
    format(wire, '!~q~n', [Cells]),
    flush_output(wire).

cells([], _, []).
cells([Value|Values], Depth, [Cell|Cells]) :-
    cell(Value, Depth, Cell),
    cells(Values, Depth, Cells).

cell(Value, Depth, Cell) :-
    (   atom(Value),
        Value \== null
    ->  atom_string(Value, Cell)
    ;   number(Value)
    ->  number_cell(Value, Cell)
    ;   ( var(Value) ; Value == null )
    ->  Cell = null
    ;   string(Value)
    ->  Cell = Value
    ;   is_list(Value),
        Depth > 0,
        acyclic_term(Value)
    ->  Deeper is Depth - 1,
        cells(Value, Deeper, Cell)
    ;   copy_term_nat(Value, Copy),
        numbervars(Copy, 0, _, [singletons(false)]),
        format(string(Cell), '~W', [Copy, [quoted(true), numbervars(true), cycles(true), spacing(next_argument)]])
    ).

% JSON has no infinity, and Python reads no integer of thousands of digits.
number_cell(Number, Cell) :-
    (   float(Number)
    ->  (   float_class(Number, Class),
            ( Class == infinite ; Class == nan )
        ->  Cell = null
        ;   Cell = Number
        )
    ;   integer(Number)
    ->  (   ( Number == 0 ; msb(abs(Number)) < 4000 )
        ->  Cell = Number
        ;   number_string(Number, Cell)
        )
    ;   Float is float(Number),
        number_cell(Float, Cell)
    ).

%!  element(+List, ?Element) is nondet.
%   Loading library(lists) for member/2 would slow every start.
element([First|Rest], Element) :-
    (   Element = First
    ;   element(Rest, Element)
    ).

%!  first_time_loading(+Name, +Goal) is det.
%   The first look-up of each kind may have to build an index. Later ones are the goal's own time.
:- dynamic looked_up/1.

first_time_loading(Name, Goal) :-
    (   looked_up(Name)
    ->  call(Goal)
    ;   assertz(looked_up(Name)),
        send_event([loading]),
        call_cleanup(once(Goal), send_event([loaded]))
    ).

%!  host(+Request, -Reply) is det.
%   Calls the method of host.py's Host that the list Request names.
host(Request, Reply) :-
    cells(Request, 3, Cells),
    format(string(Text), '~q', [Cells]),
    user:kb_host_call(Text, ReplyText),
    term_string(Answer, ReplyText, [module(minerador_wire)]),
    (   Answer = ok(Value)
    ->  Reply = Value
    ;   Answer = error(Message),
        throw(plain([Message]))
    ).
