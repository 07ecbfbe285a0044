from dataclasses import fields
from io import StringIO

from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from minerador.ontology import Datatype
from minerador.record.company import STRUCTURES, Company
from minerador.record.loading import load_ontology
from minerador.record.schemas import dtd, xsd
from minerador.record.xml import from_xml, to_element, to_xml
from minerador.resources import resource
from minerador.text import xml_safe

ONTOLOGY = load_ontology()
SCALARS = {
    Datatype.TEXT: st.text(max_size=12).map(lambda text: xml_safe(text).strip() or 'O\'Brien \\ "Sons"). halt. %'),
    Datatype.DECIMAL: st.decimals(0, 10**12, places=2),
    Datatype.FLOAT: st.floats(0, 1),
    Datatype.INTEGER: st.integers(0, 99),
    Datatype.BOOLEAN: st.just(True),
}


def values(field):
    if field.parts:
        first, *rest = field.parts
        parts = st.fixed_dictionaries({first.name: values(first)}, optional={part.name: values(part) for part in rest})
        return parts.map(lambda held: STRUCTURES[field.structure](**held))
    return st.sampled_from([concept.name for concept in field.concepts]) if field.concepts else SCALARS[field.datatype]


COMPANIES = st.fixed_dictionaries(
    {field.name: st.lists(values(field), min_size=field.name == "site", max_size=2) for field in ONTOLOGY.fields}
).map(Company("").with_values)


def test_the_generated_files_are_not_stale():
    assert resource("ontology", "company.dtd").read_text() == dtd(ONTOLOGY), "run `make generated`"
    assert resource("ontology", "company.xsd").read_text() == xsd(ONTOLOGY), "run `make generated`"


def test_the_classes_are_the_ontologys():
    assert {field.name for field in ONTOLOGY.fields} | {"extra"} == {field.name for field in fields(Company)}
    for field in ONTOLOGY.fields:
        assert field.many == (getattr(Company("a"), field.name) == ())
        if field.parts:
            assert [part.name for part in field.parts] == [part.name for part in fields(STRUCTURES[field.structure])]


@settings(max_examples=50)
@given(COMPANIES)
def test_any_record_is_valid_and_comes_back_whole(company):
    assert from_xml(to_xml(company, ONTOLOGY), ONTOLOGY) == company
    etree.DTD(StringIO(dtd(ONTOLOGY))).assertValid(to_element(company, ONTOLOGY))
    etree.XMLSchema(etree.fromstring(xsd(ONTOLOGY))).assertValid(to_element(company, ONTOLOGY))


def test_the_schemas_refuse_a_record_without_a_site():
    record = etree.fromstring("<empresa><nomeEmpresa>A</nomeEmpresa></empresa>")
    assert not etree.DTD(StringIO(dtd(ONTOLOGY))).validate(record)
    assert not etree.XMLSchema(etree.fromstring(xsd(ONTOLOGY))).validate(record)


def test_xml_uses_the_thesis_names():
    assert to_xml(Company("a.example", name="A", industry="automotive", phones=("+1",)), ONTOLOGY) == (
        "<empresa><nomeEmpresa>A</nomeEmpresa><site>a.example</site><ramo><nomeRamo>Automóvel</nomeRamo></ramo>"
        "<contato><comunicacao><telefone>+1</telefone></comunicacao></contato></empresa>"
    )
