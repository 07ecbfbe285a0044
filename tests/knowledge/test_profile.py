import subprocess
from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from minerador.errors import MineradorError
from minerador.export import prolog
from minerador.knowledge.prolog.library import later_rules
from minerador.knowledge.prolog.swipl import find_swipl
from minerador.knowledge.questions import Questions
from minerador.record.company import Address, Company, DeliveryTerms, Evidence, Product
from minerador.store.store import Store

MILL = Address("1 Mill Rd", city="Toledo", region="OH", country="US", phone="+14195550101")
TERMS = DeliveryTerms(Decimal("6.95"), Decimal(75), "USD", "US")
PAINT = Product("Paint 1 l", price=Decimal(9), currency="USD", brand="Hue", group="Paint", quantity=Decimal(1))
PAINT = replace(PAINT, quantity_unit="l", tax="included", net_price=Decimal("7.50"))
COATER = Company(
    "coater.example",
    legal_name="Coater, Inc.",
    addresses=(MILL, Address("2 Oak St", city="Dayton", region="OH", country="US")),
    phones=("+14195550101", "+14195550100"),
    products=(PAINT,),
    delivery_terms=(TERMS,),
    opening_hours=("Mo-Fr 08:00-12:00,13:00-17:00", "Sa 22:00-02:00"),
    founded=1987,
    naics=("332812", "332813"),
    personal_contacts=("+14195550100",),
    evidence=(
        Evidence("founded", "1987", "https://coater.example/about", "Since 1987"),
        Evidence("delivery_terms", str(TERMS), "https://coater.example/delivery", "Free over $75"),
    ),
)
COMPANIES = [
    COATER,
    Company("shop.example", legal_name="COATER INC", addresses=(replace(MILL, street="1 mill rd."),)),
    Company("tinta.example", cnae=("2539-0/02",), tax_ids=("11.222.333/0001-81",), founded=2004),
    Company("loja.example", tax_ids=("11222333000181",), legal_name="Coater, Inc."),
]
OWN_FIELD = """@prefix m: <https://minerador.example/ontology#> . @prefix own: <https://own.example/#> .
own:{} a m:Field ; m:term "Yes" ."""


@pytest.fixture(scope="module")
def firms(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("firms"), create=True)
    for company in [replace(COATER, products=(replace(PAINT, price=Decimal(8)),)), *COMPANIES]:
        store.save_record(company)
    questions = Questions(store)
    yield questions
    questions.close()


def printed(kb, goal, term, folder):
    """What plain swipl gives from the export."""
    with (folder / "export.pl").open("w", encoding="utf-8") as out:
        prolog.write(kb.store, out)
    line = [find_swipl(), "-g", f"forall(({goal}), writeln({term}))", "-t", "halt", out.name]
    ran = subprocess.run(line, capture_output=True, encoding="utf-8", check=True)
    assert ran.stderr == ""
    return ran.stdout.splitlines()


GOALS = [
    ("founded(X, _Y), _Y < 2000", ["coater.example"]),
    ("naics(_, X)", ["332812", "332813"]),
    ("naics(X, 3328)", ["coater.example"]),
    ("naics(X, '3329')", []),
    ("cnae(X, '25.39')", ["tinta.example"]),
    ("open_at(X, 'Tue', '13:00')", ["coater.example"]),
    ("open_at(X, mo, 12:30)", []),
    ("open_at(_, X, 1)", ["sunday"]),
    ("open_at(_, saturday, X)", ["22:00"]),
    ("open_at(_, friday, X)", ["08:00"]),
    ("branch_phone('coater.example', _, X)", ["+14195550101", "+14195550100"]),
    ("same_firm(X, _)", ["coater.example", "loja.example", "shop.example", "tinta.example"]),
    ("same_firm('shop.example', X)", ["coater.example"]),
    ("delivery_terms(_, _, X, 'USD', 'US')", [75]),
    ("product_group(_, _K, 'Paint'), product_quantity(_, _K, X)", [1]),
    ("personal_contact(_, X)", ["+14195550100"]),
    ("history(_, 'Paint 1 l', X, 'USD', _, _)", [8, 9]),
    ("history('coater.example', X, 8, _, _, _)", ["Paint 1 l"]),
    ("history('nobody.example', X, _, _, _, _)", []),
    ("why(founded(_, 1987), _, X, _)", ["Since 1987"]),
    ("why(delivery_terms(_, _, _, _, _), _, X, _)", ["Free over $75"]),
    ("product_quantity_unit(_, _K, l), product_tax(_, _K, included), product_net_price(_, _K, X)", [7.5]),
]


@pytest.mark.parametrize(("goal", "values"), GOALS)
def test_the_profile_in_prolog(firms, goal, values):
    assert [row["X"] for row in firms.query(goal, sandbox=True)] == values


def test_plain_swipl_gives_the_same_from_the_export(firms, tmp_path):
    every = " ; ".join(f"findall(X, ({goal}), Xs)" for goal, _ in GOALS)
    lines = printed(firms, f"({every}), atomic_list_concat(Xs, '|', Line)", "Line", tmp_path)
    assert [line.replace(".0", "") for line in lines] == ["|".join(map(str, values)) for _, values in GOALS]


@pytest.mark.parametrize(
    ("goal", "cause"), [("open_at(_, samstag, _)", "^samstag is not a weekday"), ("open_at(_, sa, '9pm')", "23:59")]
)
def test_a_day_or_time_that_cannot_be_read_is_an_error(firms, goal, cause):
    with pytest.raises(MineradorError, match=cause):
        firms.query(goal)


@pytest.mark.parametrize(
    ("pattern", "values"),
    [
        ("?c schema:foundingDate ?x FILTER (?x < 2000)", [1987]),
        ('?c schema:naics ?x FILTER STRSTARTS(?x, "332812")', ["332812"]),
        ("?c m:delivery_terms/delivery:free_over ?x", [75]),
        ("?c history:state [ history:price ?x; history:seen_at ?at ] FILTER (YEAR(?at) > 2000)", [8, 9]),
        ("?offer schema:price ?x", [9]),
        ("[] product:group 'Paint'; product:quantity 1.0; product:tax 'included'; product:net_price ?x", [7.5]),
        ("?c schema:openingHours 'Sa 22:00-02:00'; m:personal_contacts ?x", ["+14195550100"]),
        ("?c schema:foundingDate 1987; schema:address/schema:telephone ?x", ["+14195550101"]),
        ("?c m:cnae ?x", ["2539-0/02"]),
        ("?offer schema:brand ?x", ["Hue"]),
        ("?offer a schema:Offer; schema:itemOffered [ a schema:Product; schema:brand ?x ]", ["Hue"]),
        ("?c schema:naics '332812'; schema:url ?x", ["https://coater.example/"]),
    ],
)
def test_the_profile_in_sparql(firms, pattern, values):
    assert [row["x"] for row in firms.sparql(f"SELECT ?x {{ {pattern} }} ORDER BY ?x")] == values


def test_a_users_predicate_named_like_a_later_one_keeps_its_meaning(firms, file):
    own = [file("founded.csv", "site,by\ncoater.example,Ann\n"), file("own.pl", "same_firm(a, b). naics(a, 33).")]
    goal = "founded(_, By), same_firm(A, _), naics(_, Code), \\+ naics(_, 3), kb_founded('coater.example', Year)"
    answers = firms.query(goal, consult=own)
    assert (answers, answers.warnings) == ([{"By": "Ann", "A": "a", "Code": 33, "Year": 1987}], [])


def test_a_users_field_named_like_a_later_predicate_keeps_its_meaning(new_kb, tmp_path):
    names = ("founded", "naics", "same_firm", "product_group", "delivery_terms", "opening_hours", "history")
    kb = new_kb([])
    for name in names:
        kb.store.add_extension(name, OWN_FIELD.format(name))
    kb.store.save_record(Company("a.example", products=(PAINT,), extra=dict.fromkeys(names, ("Yes",))))
    goal = ", ".join(f"{name}(_, V{number})" for number, name in enumerate(names))
    assert [set(row.values()) for row in kb.query(goal)] == [{"Yes"}]
    assert kb.query("kb_founded(S, _) ; kb_coded(naics, S, _)") == []
    assert kb.sparql("SELECT ?x { ?c m:history ?x; m:founded ?x; m:opening_hours ?x }") == [{"x": "Yes"}]
    assert kb.sparql("SELECT ?x { ?c m:history ?x }") == [{"x": "Yes"}]
    assert printed(kb, goal, "V0-V1-V5", tmp_path) == ["Yes-Yes-Yes"]


def test_a_users_typed_fields_compare_in_both_languages(new_kb, tmp_path):
    kb = new_kb([])
    typed = {"staff": ("number", Decimal(1200)), "audited": ("date", date(2024, 3, 5)), "iso": ("yes or no", False)}
    for name, (kind, _) in typed.items():
        kb.store.add_extension(name, OWN_FIELD.format(name) + f'own:{name} m:type "{kind}" .')
    kb.store.save_record(Company("a.example", extra={name: (value,) for name, (_, value) in typed.items()}))
    goal = "staff(S, 1200), audited(S, _D), _D @> '2024-02-29', iso(S, false)"
    assert kb.query(goal) == [{"S": "a.example"}]
    assert printed(kb, goal, "S", tmp_path) == ["a.example"]
    pattern = '?c m:staff ?n; m:audited ?d; m:iso false FILTER (?n > 999 && ?d > "2024-02-29"^^xsd:date)'
    assert kb.sparql(f"SELECT ?n {{ {pattern} }}") == [{"n": 1200}]


def test_no_shipped_rule_calls_one_that_a_user_may_replace_unawares(firms):
    """The user of the first release cannot have meant their predicate to stand in for a later one."""
    goal = """member([Name, Arity], _Later), functor(_Called, Name, Arity), current_predicate(Caller, _Head),
        predicate_property(_Head, dynamic), \\+ memberchk(Caller, [kb_support, kb_rests_on, kb_written]),
        clause(_Head, _Body), sub_term(_Term, _Body), subsumes_term(_Called, _Term)"""
    assert firms.query(goal, _Later=later_rules()) == []
    assert firms.query(goal, _Later=[("nearest_branch", 4)])
