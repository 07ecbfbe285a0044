import re
import threading
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from minerador.errors import MineradorError
from minerador.knowledge.prolog.library import rule_texts, taken_names
from minerador.record.company import Company

EXTENSION = """
@prefix m: <https://minerador.example/ontology#> .
@prefix : <https://mine.example/#> .
:certifications a m:Field ; m:predicate "certification" ; m:term "ISO 9001" .
:length a m:Field ; m:pattern "[0-9]+ m" .
"""


def test_keywords_bind_variables(shop):
    assert shop.query("city(Site, City)", City="Dayton") == [{"Site": "valley.example", "City": "Dayton"}]
    assert shop.query("offer(Site, _, Price, _Currency)", Price=Decimal("24.00"))[0]["Site"] == "valley.example"
    assert shop.query("city(_, City)", City="x'), halt, ('") == []


@pytest.mark.parametrize(
    ("term", "value"),
    [
        ('"a string"', "a string"),
        ("f('B c', [1], _)", "f('B c', [1], A)"),
        ("[a, [1.5, null]]", ["a", [1.5, None]]),
        ("123456789012345678901234567890", 123456789012345678901234567890),
        ("1r4", 0.25),
        ("1.0Inf", None),
        ("1.0e22", 1e22),
        ("-7", -7),
        ("_", None),
        ("'12'", "12"),
        ("[]", []),
    ],
)
def test_values_come_back_as_plain_python(shop, term, value):
    assert shop.query(f"X = {term}") == [{"X": value}]


def test_a_vast_integer_and_a_cyclic_term_come_back_as_text(shop):
    (row,) = shop.query("X is 10 ** 5000, Y = f(Y)")
    assert (len(row["X"]), type(row["Y"])) == (5001, str)


@pytest.mark.parametrize("goal", ["X = 1", "X = 1.", "?- X = 1.", "X = 1 % one", " X = 1 .\n", "write(noise), X = 1"])
def test_a_goal_may_be_typed_in_any_of_the_usual_ways(shop, goal):
    assert shop.query(goal) == [{"X": 1}]


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("citty(S, C)", r"unknown predicate citty/2; did you mean city\(Site, City\)"),
        ("phone(S)", r"did you mean phone\(Site, Phone\)"),
        ("fail, fone(S, P)", "unknown predicate fone/2"),
        ("city(S, 'Dayton)", "syntax error: a quote is not closed"),
        ("city(S C)", "syntax error"),
        ("assertz(foo(", "syntax error"),
        ("assertz((a, b))", "ermission"),
        ("true. halt.", "one goal"),
        ("", "empty"),
        ("X is Y + 1", "no value yet"),
        ("X is null + 1", "missing value"),
        ("throw(ball)", "threw ball"),
        ("abort", "abort|ended its engine"),
        ("halt", "ended its engine"),
        ("near(S, 'Springfield', Km)", "several places.*Springfield, IL"),
        ("near(S, 'Qwzx', Km)", "no place is called 'Qwzx'"),
    ],
)
def test_a_bad_goal_gets_plain_words_and_the_next_one_works(shop, goal, message):
    with pytest.raises(MineradorError, match=message):
        shop.query(goal)
    assert shop.query("true") == [{}]


def test_a_misspelt_keyword_is_an_error(shop):
    with pytest.raises(MineradorError, match="no variable called Town"):
        shop.query("city(Site, City)", Town="Dayton")


def test_the_row_limit_says_when_it_cuts(shop):
    exact, cut = shop.query("between(1, 3, X)", limit=3), shop.query("between(1, inf, X)", limit=3)
    assert (exact.cut, cut.cut, cut) == (None, "rows", exact)


def test_the_time_limit_stops_a_goal_that_catches_everything(new_kb):
    answers = new_kb().query("X = 1 ; repeat, catch((repeat, fail), _, fail)", seconds=1)
    assert (answers, answers.cut) == ([{"X": 1}], "time")


def test_evidence_is_read_from_the_records(shop):
    rows = shop.query("why(phone('valley.example', _), Page, _, Date)")
    assert rows == [{"Page": "http://valley.example/phones", "Date": "2026-12-01T09:30:00Z"}]
    assert len(shop.query("evidence(_, name, _, _, _, text, 0.9, _)")) == 6


def test_two_knowledge_bases_and_many_threads_do_not_mix(new_kb):
    bases = {name: new_kb([Company(f"{name}.example")], name) for name in ("one", "two")}
    names = ["one", "two"] * 6
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda name: bases[name].query("company(S)"), names))
    assert found == [[{"S": f"{name}.example"}] for name in names]


def test_a_goal_that_runs_on_blocks_no_other(new_kb, tmp_path):
    kb, started, stop = new_kb(), tmp_path / "started", tmp_path / "stop"
    with ThreadPoolExecutor(1) as pool:
        goal = "make_directory(A), repeat, sleep(0.02), exists_file(B), !"
        slow = pool.submit(kb.query, goal, A=str(started), B=str(stop))
        while not started.exists() and not slow.done():
            threading.Event().wait(0.02)
        assert kb.query("company('valley.example')") and not slow.done()
        stop.touch()
        assert slow.result().cut is None


def test_a_users_fields_become_predicates(new_kb):
    kb = new_kb([])
    assert kb.query("company(S)") == []
    kb.store.add_extension("mine.ttl", EXTENSION)
    kb.store.save_record(Company("a.example", extra={"certifications": ("ISO 9001",), "length": ("3 m",)}))
    assert kb.query("certification(S, C), company_length(S, L)") == [{"S": "a.example", "C": "ISO 9001", "L": "3 m"}]
    assert kb.sparql("SELECT ?c { [] m:certifications ?c }") == [{"c": "ISO 9001"}]


def test_a_field_may_be_named_like_anything_in_prolog(new_kb):
    names = ["license", "rule", "apply", "last", "near", "format", "is", "resource", "downcase_atom", "folded"]
    kb = new_kb([])
    header = "@prefix : <urn:my#> . @prefix m: <https://minerador.example/ontology#> .\n"
    kb.store.add_extension("mine.ttl", header + "".join(f':{name} a m:Field; m:pattern "x" .\n' for name in names))
    kb.store.save_record(Company("a.example", "Acme", extra={name: (name,) for name in names}))
    for name in [*names[:5], *(f"company_{name}" for name in names[5:])]:
        for sandbox in (False, True):
            answers = kb.query(f"{name}(S, V), mentions(S, acme)", sandbox=sandbox)
            assert answers == [{"S": "a.example", "V": name.removeprefix("company_")}]


def test_every_name_that_a_field_could_spoil_is_reserved(shop):
    called = sorted(set(re.findall(r"\b([a-z]\w*)\(", "".join(rule_texts().values()))))
    library = "member(_M, [lists, pairs, apply]), use_module(library(_M), []), module_property(_M, exports(_All))"
    used = f"(current_predicate(system:N/2) ; {library}, member(N/2, _All)), memberchk(N, _Called)"
    core = "predicate_property(system:_H, iso), functor(_H, N, 2)"
    needed = {row["N"] for row in shop.query(f"{used} ; {core}", _Called=called) if row["N"].isidentifier()}
    assert {"member", "is"} <= needed
    assert needed - taken_names() == set()


def test_a_company_called_null_or_a_dash_is_still_itself(new_kb):
    kb = new_kb([Company("a.example", "null"), Company("b.example", "-"), Company("c.example", "Acme")])
    assert [tuple(row.values()) for row in kb.query("site(E, _), site(E, S)")] == [
        ("null (a.example)", "a.example"),
        ("- (b.example)", "b.example"),
        ("Acme", "c.example"),
    ]


@pytest.mark.parametrize(
    ("goal", "ending"),
    [("offer(_, _, P, _), P <= 20", "=< for <=.*"), ("city(S, 'O'Brien')", "'O''Brien'"), ("X", "one is needed")],
)
def test_a_beginners_slip_gets_words_that_help(shop, goal, ending):
    with pytest.raises(MineradorError, match=f"{ending}$"):
        shop.query(goal)
