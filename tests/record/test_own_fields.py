import io
import json
import shutil
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import pytest
from lxml import etree
from openpyxl import load_workbook

import minerador
from minerador.fields.own_types import read_typed
from minerador.ontology import Extension
from minerador.record.loading import load_ontology

SAVED = Path(__file__).parent / "saved"
PREFIXES = "@prefix m: <https://minerador.example/ontology#> .\n@prefix : <urn:mine#> .\n"
TYPED = rf"""{PREFIXES}
:staff a m:Field ; m:type "number" ; m:pattern "(?P<value>[\\d,]+) employees" .
:moved a m:Field ; m:type "year" ; m:pattern "moved in \\d+" .
:audited a m:Field ; m:type "date" ; m:pattern "Audited on [^.]+" .
:exports a m:Field ; m:type "yes or no" ; m:term "export" .
"""
PAGES = {
    "big.example": "We have 1,200 employees, and moved in 1998. Audited on March 5, 2024. We export widely.",
    "small.example": "We have 90 employees, and moved in 2011. Audited on 2025-01-31. We do not export.",
}


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    folder = tmp_path_factory.mktemp("typed")
    (folder / "typed.ttl").write_text(TYPED)
    for site, text in PAGES.items():
        (folder / "sites" / site).mkdir(parents=True)
        (folder / "sites" / site / "index.html").write_text(f"<p>{text}</p>")
    with minerador.mine(kb=folder / "kb", sites_in=folder / "sites", ontology=folder / "typed.ttl", workers=1) as base:
        yield base


def exported(base, file_format):
    base.export(out := io.BytesIO(), file_format)
    return out.getvalue()


def typed_values(record):
    return [record[name] for name in ("staff", "moved", "audited", "exports")]


@pytest.mark.parametrize(
    ("kind", "text", "country", "value"),
    [
        ("staff", "1.200 Mitarbeiter", "DE", 1200),
        ("staff", "about 1 200,5", "FR", Decimal("1200.5")),
        ("staff", "down to -40 °C", "US", -40),
        ("staff", "many", "US", None),
        ("moved", "1998-05-01", None, 1998),
        ("audited", "01/02/2024", "US", date(2024, 1, 2)),
        ("audited", "01/02/2024", "BR", date(2024, 2, 1)),
        ("audited", "01/02/2024", None, None),
        ("audited", "5 de março de 2024", None, date(2024, 3, 5)),
        ("audited", "31.02.2024", "DE", None),
        ("exports", "Não", "BR", False),
    ],
)
def test_a_text_is_read_by_its_fields_type(kind, text, country, value):
    assert read_typed(load_ontology([Extension("typed.ttl", TYPED)]).field(kind), text, country) == value


def test_an_unknown_type_gets_its_line():
    with pytest.raises(minerador.MineradorError, match="line 4: m:type takes one of"):
        load_ontology([Extension("typed.ttl", TYPED.replace("number", "integer"))])


def test_typed_values_reach_the_exports(base):
    assert [typed_values(json.loads(line)) for line in exported(base, "jsonl").splitlines()] == [
        [[1200], [1998], ["2024-03-05"], [True]],
        [[90], [2011], ["2025-01-31"], [False]],
    ]
    header, _, small = load_workbook(io.BytesIO(exported(base, "xlsx"))).active.values
    assert typed_values(dict(zip(header, small, strict=True))) == [90, 2011, datetime(2025, 1, 31), False]
    assert typed_values(base.table().to_pylist()[1]) == [[90], [2011], [date(2025, 1, 31)], False]


def test_typed_values_compare_in_prolog_and_sparql(base):
    goal = "staff(S, _N), _N > 100, moved(S, _Y), _Y < 2000, audited(S, _D), _D @< '2025-01-01', exports(S, true)"
    assert [row["S"] for row in base.query(goal)] == ["big.example"]
    query = """SELECT ?site { ?c schema:identifier ?site ; m:staff ?n ; m:audited ?d ; m:exports false
        FILTER (?n < 100 && ?d > "2025-01-01"^^xsd:date) }"""
    assert [row["site"] for row in base.sparql(query)] == ["small.example"]


def test_typed_values_and_their_corrections_come_back_from_xml(base, tmp_path):
    (tmp_path / "all.xml").write_bytes(exported(base, "xml"))
    with minerador.KnowledgeBase(tmp_path / "kb", create=True) as copy:
        copy.import_xml(tmp_path / "all.xml")
        assert [each.extra for each in copy.companies()] == [each.extra for each in base.companies()]
        copy.correct("big.example", "exports", "no")
        mended = copy.correct("big.example", "audited", "7 May 2026", replacing="2024-03-05").extra
        assert (mended["exports"], mended["audited"]) == ((False,), (date(2026, 5, 7),))
        etree.XMLSchema(etree.fromstring(exported(copy, "xsd"))).assertValid(etree.fromstring(exported(copy, "xml")))


def test_texts_from_before_a_field_had_a_type_do_no_harm(base, tmp_path):
    shutil.copytree(base.path, tmp_path / "kb")
    (tmp_path / "typed.ttl").write_text(TYPED.replace('"date"', '"number"'))
    with minerador.KnowledgeBase(tmp_path / "kb") as copy:
        copy.extend(tmp_path / "typed.ttl")
        assert copy.company("big.example").values_of("audited") == ()


OWN = {
    "founded": ["by Ann"],
    "naics": ["NAICS unknown"],
    "opening_hours": ["by appointment"],
    "delivery_terms": ["FOB"],
    "rejected": ["2%"],
    "horario": ["noon"],
    "branch_line": ["line 7"],
}


@pytest.mark.parametrize("source", ["kb", "xml"])
def test_fields_from_the_first_release_keep_names_that_are_now_shipped(source, tmp_path):
    if source == "kb":
        shutil.copytree(SAVED / "own-names-kb", tmp_path / "kb")
    with minerador.KnowledgeBase(tmp_path / "kb", create=True) as base:
        if source == "xml":
            base.import_xml(SAVED / "own-names.xml")
        base.reextract(workers=1)
        record, company = json.loads(exported(base, "jsonl")), base.company("wren.example")
        assert {name: record[name] for name in OWN} == {name: list(company.extra[name]) for name in OWN} == OWN
        assert list(base.query("founded(_, F), naics(_, N), delivery_terms(_, D), address_phone(_, L)")) == [
            {"F": "by Ann", "N": "NAICS unknown", "D": "FOB", "L": "line 7"}
        ]
        etree.DTD(io.BytesIO(exported(base, "dtd"))).assertValid(etree.fromstring(exported(base, "xml")))
        assert base.table().to_pylist()[0]["founded"] == ["by Ann"]
