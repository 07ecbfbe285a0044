/* Comparing text whatever its case, accents or punctuation.

   Names that start with kb_ are private to the shipped rules. knowledge/keys.py computes the same forms for the facts.
*/

%!  folded(+Text, -Folded) is det.
%   Text in lower case and without accents: 'São Paulo' gives 'sao paulo'.
folded(Text, Folded) :-
    atom_length(Text, Length),
    atom_string(Text, String),      % A ZIP code may come as a number.
    string_bytes(String, Bytes, utf8),
    (   length(Bytes, Length)
    ->  downcase_atom(Text, Folded0)
    ;   atom_codes(Text, Codes),
        maplist(kb_fold_character, Codes, Pieces),
        atomic_list_concat(Pieces, Folded0)
    ),
    (   Folded0 == null
    ->  Folded = "null"      % The atom stands for a missing value.
    ;   Folded = Folded0
    ).

% A table, because downcase_atom/2 depends on the locale beyond ASCII.
kb_fold_character(Code, Piece) :-
    (   kb_fold_code(Code, Folded)
    ->  Piece = Folded
    ;   char_code(Piece, Code)
    ).

% An argument that asks for no value in particular. Copies of the thesis print - for _.
kb_open(Argument) :-
    (   var(Argument)
    ->  true
    ;   Argument == (-)
    ).

% Unifies an open argument with Value, and compares a bound one whatever its case or accents.
kb_like(Argument, Value) :-
    (   Argument = Value
    ->  true
    ;   Argument == (-)
    ->  true
    ;   atomic(Argument),
        atomic(Value),
        Value \== null,
        folded(Argument, Folded),
        folded(Value, Folded)
    ).

% The runs of letters and of digits, less a plural s, set between spaces: 'Tires 80R13' gives ' tire 80 r 13 '.
kb_phrase(Text, Phrase) :-
    folded(Text, Folded),
    atom_codes(Folded, Codes),
    kb_tokens(Codes, Tokens),
    append([''|Tokens], [''], Padded),
    atomic_list_concat(Padded, ' ', Phrase).

kb_tokens([], []).
kb_tokens([Code|Codes], Tokens) :-
    kb_class(Code, Class),
    kb_run(Codes, Class, Run, Rest),
    (   Class == gap
    ->  Tokens = More
    ;   atom_codes(Word, [Code|Run]),
        kb_singular(Word, Token),
        Tokens = [Token|More]
    ),
    kb_tokens(Rest, More).

kb_run(Codes, Class, Run, Rest) :-
    (   Codes = [Code|Later],
        kb_class(Code, Class)
    ->  Run = [Code|More],
        kb_run(Later, Class, More, Rest)
    ;   Run = [],
        Rest = Codes
    ).

kb_class(Code, Class) :-
    (   between(0'0, 0'9, Code)
    ->  Class = digit
    ;   ( between(0'a, 0'z, Code) ; between(0xD8, 0x1FFF, Code) ; Code >= 0x3040 )
    ->  Class = letter
    ;   Class = gap
    ).

kb_singular(Word, Singular) :-
    (   sub_atom(Word, Length, 1, 0, s),
        Length >= 3
    ->  sub_atom(Word, 0, Length, _, Singular)
    ;   Singular = Word
    ).

% What a search asks for: each need is a list of phrases, of which a text must hold one.
kb_needs(Words, Needs) :-
    normalize_space(atom(Line), Words),
    atomic_list_concat(List, ' ', Line),
    kb_word_needs(List, Needs),
    \+ ( Line \== '', sort(Needs, [[' ']]) ).     % Punctuation alone would be found in every text.

kb_word_needs([], []).
kb_word_needs([Word|Words], [Need|Needs]) :-
    (   member(Size, [4, 3, 2, 1]),
        length(Name, Size),
        append(Name, Rest, [Word|Words]),
        atomic_list_concat(Name, ' ', Text),
        kb_phrase(Text, Phrase),
        kb_kind_phrase(Phrase, Kind)
    ->  sort([Phrase, Kind], Need)
    ;   kb_phrase(Word, Phrase),
        Need = [Phrase],
        Rest = Words
    ),
    kb_word_needs(Rest, Needs).

kb_meets([], _).
kb_meets([Need|Needs], Text) :-
    kb_holds_one(Need, Text),
    kb_meets(Needs, Text).

kb_holds_one([Phrase|Phrases], Text) :-
    (   sub_atom(Text, _, _, _, Phrase)
    ->  true
    ;   kb_holds_one(Phrases, Text)
    ).
