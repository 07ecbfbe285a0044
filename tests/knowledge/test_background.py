import pytest

from minerador.errors import MineradorError

FIGURES = """
% [Conhecimento de fundo]
taxaLocomocao('MIDWAY CITY',25.00).
taxaLocomocao('VIRGINIA', 30.00).
custo(X,Y,S,P,E) :- produto(X, P, E, _, V), cidade(X,Y), taxaLocomocao(Y,L), (V+L) < S.
frete('MIDWAY CITY',30.00).
ondeComFrete(Empresa, Cidade, Especializacao, ValorResultado, ValorLimite):-
    cidade(Empresa, Cidade),
    produto(Empresa, _, Especializacao, _, Preco),
    (Preco > 0),
    frete(Cidade, ValorFrete),
    ValorResultado is (Preco + ValorFrete),
    ValorResultado =< ValorLimite.
"""
FREIGHT = [{"S": "harbortire.example", "D": "Los Angeles, CA", "A": 1230.5, "C": "USD"}]


def test_the_thesis_programs_run_as_they_are_and_answer_once(shop, file):
    mine = file("figuras.pl", FIGURES)
    rows = shop.query("ondeComFrete(E, C, '155/80R13', P, 60)", consult=mine)
    assert rows == [{"E": "Harbor Tire, Inc.", "C": "Midway City", "P": 49}]
    assert shop.query("custo(_, _, 45, tire, E)", consult=mine) == [{"E": "155/80R13"}]


def test_facts_add_up_and_erase_nothing(new_kb, file):
    kb = new_kb()
    file("kb/background/a.pl", "likes(ann). phone('mine.example', '+1'). likes(bob). cidade('Minha', 'Lugar').")
    extra = file("b.pl", ":- dynamic likes/1.\nlikes(cy).")
    assert [row["X"] for row in kb.query("likes(X)", consult=[extra, file("copy/b.pl", extra.read_text())])] == [
        "ann",
        "bob",
        "cy",
    ]
    assert kb.query("phone('mine.example', _), phone('valley.example', _), cidade('Minha', _), cidade(_, 'Fresno')")
    file("kb/background/a.pl", "likes(dee).")
    assert kb.query("likes(X)") == [{"X": "dee"}]


def test_a_users_rule_replaces_a_shipped_one_for_shipped_callers_too(shop, file):
    mine = file("mine.pl", "cidade(_, 'Oz'). frete(oz, 1).")
    assert {row["C"] for row in shop.query("ondeComFrete(_, C, _, _, 100)", consult=mine)} == {"Oz"}


def test_the_usual_directives_work(shop, file):
    file("lib/more.pl", "edge(b, a).")
    program = """#!/usr/bin/env swipl
    :- module(mine, [path/2]).
    :- encoding(iso_latin_1).
    :- use_module(library(lists)).
    :- ensure_loaded(lib/more).
    :- op(700, xfx, serves).
    :- initialization(assertz(ready)).
    :- table path/2.
    path(X, Y) :- path(X, Z), edge(Z, Y).
    path(X, Y) :- edge(X, Y).
    edge(a, b).
    ann serves 'São Paulo'.
    last(mine, mine).
    greeting --> [hello].
    :- if(fail).
    mode(wrong).
    :- else.
    mode(right).
    :- endif.
    :- fail.
    """
    goal = "ready, setof(_Y, path(a, _Y), Ys), ann serves Town, last(mine, _), phrase(greeting, [hello]), mode(M)"
    answers = shop.query(goal, consult=file("o'brien.pl", program.replace("\n", "\r\n"), "latin-1"))
    assert answers == [{"Ys": ["a", "b"], "Town": "São Paulo", "M": "right"}]
    assert answers.warnings[0].endswith("o'brien.pl:20: this directive failed: fail")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a(1).\nname(x, 'O'Brien').\na(2).\n", r"bad\.pl:2: syntax error"),
        ("a(1).\n\na(2)", r"bad\.pl:3: syntax error: the last clause has no full stop"),
        ("a(1),\na(2).", r"bad\.pl:1: .*comma"),
        ("\nlength(a, b).", r"bad\.pl:2: length/2 belongs to Prolog"),
        ("\n\n:- nonsense(1).", r"bad\.pl:3: .*nonsense/1"),
        ("a(1).\n/* never closed", r"bad\.pl:\d: syntax error"),
        (":- consult(missing).", r"bad\.pl:1: cannot read .*missing"),
    ],
)
def test_a_fault_is_reported_with_file_and_line(shop, file, text, message):
    with pytest.raises(MineradorError, match=message):
        shop.query("true", consult=file("bad.pl", text))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("freight.csv", 'site,destination,amount,currency\nharbortire.example,"Los Angeles, CA",1230.50,USD\n'),
        ("freight.csv", 'harbortire.example,"Los Angeles, CA",1230.50,USD\n'),
        (
            "Frete 2026.csv",
            "Tabela\n\nMoeda;Valor;Destino;Site\nusd;1.230,50;Los Angeles, CA;https://www.HarborTire.example/\n",
        ),
        (
            "sheet.tsv",
            "Supplier\tShip to\tShipping (USD)\nharbor tire inc\tLos Angeles, CA\t$1,230.50\nValley Wheels\t\tn/a\n",
        ),
        ("sheet.csv", 'Website,To,Freight\nharbor-tyres.example,"Los Angeles, CA",US$ 1230.5\n'),
    ],
)
def test_freight_tables_as_people_keep_them(shop, file, name, text):
    answers = shop.query("freight(S, D, A, C)", consult=file(name, text))
    assert (answers, answers.warnings) == (FREIGHT, [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("site,amount\nvalley.example,1.250\n", r"freight\.csv:2: '1\.250' could have thousands or decimals"),
        ("site,amount\nvalley.example,5\nbargain.example,10%\n", r"freight\.csv:3: '10%' is no amount"),
        ("site,amount,currency\nvalley.example,5,bucks\n", "'bucks' is no currency"),
        ("site,note\nvalley.example,hi\n", "needs the columns site and amount"),
    ],
)
def test_a_freight_table_is_never_guessed_at(shop, file, text, message):
    with pytest.raises(MineradorError, match=message):
        shop.query("true", consult=file("freight.csv", text))


def test_freight_for_a_stranger_or_a_namesake_gets_a_warning(shop, file):
    table = file("freight.csv", "supplier,amount\nAcme,1\nValley Wheels,free\nnobody.example,3\n")
    answers = shop.query("freight_to(S, null, A, _), industry(S, automotive)", consult=table)
    assert answers == [{"S": "valley.example", "A": 0}]
    assert "Acme (line 2), nobody.example (line 4)" in answers.warnings[0]


def test_any_table_becomes_facts_that_join_on_site(shop, file):
    table = file(
        "Our Ratings.csv", "URL;Stars;ZIP;Note\nwww.valley.example;4,5;45402;it's \\ ok). halt.\nx.example;;02134;\n"
    )
    rows = shop.query("our_ratings(S, Stars, Zip, Note), company(S)", consult=table)
    assert rows == [{"S": "valley.example", "Stars": 4.5, "Zip": "45402", "Note": "it's \\ ok). halt."}]
    assert "our_ratings(Url, Stars, Zip, Note)" in map(str, shop.predicates(table))


def test_a_stray_word_in_a_column_of_numbers_is_pointed_out(shop, file):
    table = file("notes.csv", "site,stars,shipping\na.example,4,yes\nb.example,about 3,no\nc.example,5,no\n")
    answers = shop.query("notes('a.example', Stars, _)", consult=table)
    assert answers == [{"Stars": "4"}]
    assert answers.warnings == ["notes.csv:3: 'about 3' is no number, so the column stars is read as text"]


@pytest.mark.parametrize("header", ["", "Cidade,Frete\n"])
def test_the_thesis_frete_may_be_a_table(shop, file, header):
    table = file("frete.csv", f"{header}MIDWAY CITY,30.00\n")
    assert shop.query("ondeComFrete(_, _, '155/80R13', P, 60)", consult=table) == [{"P": 49}]


def test_the_thesis_facts_with_gaps_join_the_mined_ones_in_every_rule(shop, file):
    mine = file(
        "figura.pl",
        """endereco('old tire', 'Ca', '92655', 'Midway City', _, '8249 Bolsa Ave').
        produto('old tire', tire, '155/80R13', _, 18.00).
        frete('MIDWAY CITY', 30.00).""",
    )
    rows = shop.query("ondeComFrete(E, _, '155/80R13', P, 60)", consult=mine)
    assert rows == [{"E": "Harbor Tire, Inc.", "P": 49}, {"E": "old tire", "P": 48}]
    assert shop.query("E = 'old tire', via(E, _), via(E, _, _), estado(E, _), zpostal(E, _)", consult=mine)


def test_facts_named_like_a_calculation_replace_it_with_a_warning(shop, file):
    answers = shop.query("distance(A, B, Km)", consult=file("mine.pl", "distance(a, b, 3).\ndistance(b, c, 4)."))
    assert [row["Km"] for row in answers] == [3, 4]
    assert [each.split("mine.pl")[1] for each in answers.warnings] == [
        ":1: these facts replace the shipped rule distance/3; rename them to keep it"
    ]


def test_facts_cannot_take_a_name_that_the_shipped_rules_need_but_a_textbook_rule_can(shop, file):
    with pytest.raises(MineradorError, match=r"member\.csv:2: member/2 belongs to Prolog"):
        shop.query("true", consult=file("member.csv", "site,club\nvalley.example,Rotary\n"))
    textbook = file("lists.pl", "member(X, [X|_]).\nmember(X, [_|T]) :- member(X, T).\nkey(1). point(1, 2).")
    assert shop.query("supplier('valley.example', tire)", consult=textbook)


def test_a_change_to_a_file_that_another_consults_is_seen(shop, file):
    outer = file("outer.pl", ":- consult(inner).")
    for value in (1, 22):
        file("inner.pl", f"k({value}).")
        assert shop.query("k(X)", consult=outer) == [{"X": value}]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("'www.valley.example', null, 5, 'USD'", "no company has the site 'www.valley.example'"),
        ("\"valley.example\", null, 5, 'USD'", "in single quotes"),
        ("'valley.example', null, '5.00', 'USD'", "the amount '5.00' is no number"),
        ("'valley.example', null, 5, usd", "usd is no currency code"),
    ],
)
def test_freight_that_can_never_be_used_is_pointed_out(shop, file, arguments, cause):
    good = "freight('harbor-tyres.example', _, 1, null). freight(_, 'OH', 2, 'USD')."
    (warning,) = shop.query("true", consult=file("mine.pl", f"{good}\nfreight({arguments}).")).warnings
    assert "mine.pl:2: this freight is never used" in warning
    assert cause in warning


def test_a_dollar_sign_is_never_another_countrys_money(shop, file):
    for text in ("site,freight ($)\n{0},5\n{1},5\n", "site,freight\n{0},$5\n{1},$5\n"):
        table = file("rates.csv", text.format("valley.example", "pneusol.example"))
        assert [row["C"] for row in shop.query("freight(_, _, _, C)", consult=table)] == [None, "USD"]
    table = file("rates.csv", "site,freight (CAD)\npneusol.example,$5\n")
    assert shop.query("freight(_, _, _, C)", consult=table) == [{"C": "CAD"}]


def test_a_supplier_is_known_without_its_legal_form_and_free_is_zero_throughout(shop, file):
    table = file("sheet.csv", "Supplier,Freight\nHarbor Tire,Free\nPneu Sol,4\nValley Wheels LLC,5\n")
    answers = shop.query("freight(S, _, A, _), sheet(_, _Same), _Same =:= A", consult=table)
    expected = {"harbortire.example": 0, "pneusol.example": 4, "valley.example": 5}
    assert ({row["S"]: row["A"] for row in answers}, answers.warnings) == (expected, [])
    table = file("all_free.csv", "Supplier,Freight\nHarbor Tire,Free\n")
    assert shop.query("freight(_, _, A, _)", consult=table) == [{"A": 0}]
