import io
from decimal import Decimal

import pyoxigraph as ox
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from rdflib import Graph, Literal, URIRef

from minerador.export import jsonld, prolog, turtle
from minerador.knowledge.keys import folded, phrase
from minerador.knowledge.numbers import read_number
from minerador.knowledge.questions import Questions
from minerador.knowledge.rdf.nodes import company_node
from minerador.knowledge.rdf.turtle import HEADER, as_turtle
from minerador.record.company import Company, Product
from minerador.record.loading import load_ontology

HOSTILE = 'O\'Brien \\ "Sons"). halt. %'
AWKWARD = [HOSTILE, "null", "São 😀 Ω", "a\\x41\\", '"""', "end\\", "[]", "table", "x\u2028y\x85z", "\U000e0001"]
seeded = settings(derandomize=True, deadline=None, max_examples=150)
texts = st.text(
    st.characters(codec="utf-8", max_codepoint=0xD7FFF) | st.sampled_from("'\"\\\n\r\t\0\a\b\v\f\x1b\x7f`%.,()[] xuU0")
)
values = st.recursive(
    texts | st.none() | st.integers() | st.floats(allow_nan=False, allow_infinity=False),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=6,
)


@seeded
@given(values)
@example(HOSTILE)
@example(["null", None])
def test_any_value_goes_to_prolog_and_back(shop, value):
    assert shop.query("X = Y", Y=value) == [{"X": value, "Y": value}]


@seeded
@given(texts | st.text("ãÉßİ×ﬁ™ asS09-"))
def test_prolog_and_python_agree_on_the_text_and_its_keys(shop, text):
    (row,) = shop.query("atom_codes(_T, Codes), folded(_T, _F), atom_string(_F, F), kb_phrase(_T, P)", _T=text)
    assert row == {"Codes": list(map(ord, text)), "F": folded(text), "P": phrase(text)}


@seeded
@given(texts, texts, st.decimals(0, 10**9, places=2))
@example("a b|c", "http://a.example/a b|c%zz<>", Decimal("19.00"))
def test_any_text_is_valid_turtle_and_reads_back(text, url, price):
    company = Company(
        f"a.example/{text}", text, social_profiles=(url, f"http://{url}"), products=(Product(text, price=price),)
    )
    written = HEADER + as_turtle(company_node(company, load_ontology()))
    objects = [
        (quad.predicate.value.rpartition("/")[2], quad.object.value) for quad in ox.parse(written, ox.RdfFormat.TURTLE)
    ]
    assert objects.count(("name", text)) == 2
    assert ("price", f"{price:f}") in objects


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("1.234,5", "1234.5"),
        ("1,234.5", "1234.5"),
        ("1 234,50", "1234.5"),
        ("1.234.567", "1234567"),
        ("-,5", "-0.5"),
        ("0.125", "0.125"),
        ("1 234", "1234"),
        ("1.234", None),
        ("1.2.3", None),
        ("12a", None),
        ("-", None),
        ("", None),
    ],
)
def test_numbers_are_read_or_refused(cell, number):
    assert read_number(cell, None) == (number and Decimal(number))


def test_awkward_names_survive_the_shards_and_every_export(new_kb, file):
    kb = new_kb([Company(f"s{n}.example/~a b|c", name) for n, name in enumerate(AWKWARD)])
    names = [company.name for company in kb.store.companies()]
    assert HOSTILE in names
    for asker in (kb, Questions(kb.store)):  # The second loads what the first compiled.
        assert [row["N"] for row in asker.query("company_name(_, N)")] == names
        asker.close()
    assert sorted(row["n"] for row in kb.sparql("SELECT ?n { [] schema:name ?n }")) == sorted(names)

    def export(writer):
        out = io.StringIO()
        writer.write(kb.store, out)
        return out.getvalue()

    goal = "read_file_to_terms(File, _Terms, [encoding(utf8)]), member(company_name(_, N), _Terms)"
    assert [row["N"] for row in kb.query(goal, File=str(file("all.pl", export(prolog))))] == names
    from_turtle = set(Graph().parse(data=export(turtle), format="turtle"))
    assert from_turtle == set(Graph().parse(data=export(jsonld), format="json-ld"))
    assert len(from_turtle) == len(kb.graph())
    assert {value for _, link, value in from_turtle if link == URIRef("https://schema.org/name")} == set(
        map(Literal, names)
    )
