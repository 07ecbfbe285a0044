from decimal import Decimal

import pytest

import minerador
from minerador import Address, MineradorError, Product
from minerador.resources import resource

RECORD = """<empresa>
  <nomeEmpresa>Harbor Tire, Inc.</nomeEmpresa><site>www.harbortire.example</site>
  <ramo><nomeRamo>'Automóvel'</nomeRamo><nomeAtividade>Fabricante</nomeAtividade></ramo>
  <contato>
    <endereco><uf>CA</uf><zpt>92655</zpt><cidade>Midway City</cidade><complemento/><via>410 Dock Ave</via></endereco>
    <comunicacao><telefone>714.892.0000</telefone><fax/><email/></comunicacao>
  </contato>
  <produto><nomeProduto>tire</nomeProduto><especializacao>155/80R13</especializacao><preco>19.00</preco></produto>
</empresa>"""


@pytest.fixture
def load(tmp_path):
    base = minerador.KnowledgeBase(tmp_path / "kb", create=True)

    def load(text, encoding="utf-8"):
        (tmp_path / "in.xml").write_text(text, encoding=encoding)
        base.import_xml(tmp_path / "in.xml")
        return base

    load.base = base
    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
@pytest.mark.parametrize(
    "prolog", ["", '\n<?xml version="1.0" encoding="UTF-8"?><!DOCTYPE empresa SYSTEM "Empresas.dtd">']
)
def test_the_thesis_record_imports_with_its_country_and_currency_inferred(load, prolog, encoding):
    (company,) = load(prolog + RECORD, encoding).companies()
    assert (company.site, company.industry, company.activities) == (
        "harbortire.example",
        "automotive",
        ("manufacturer",),
    )
    assert company.addresses == (Address("410 Dock Ave", None, None, "Midway City", "CA", "92655", "US"),)
    assert (company.phones, company.faxes) == (("+17148920000",), ())
    assert company.products == (Product(None, "tire", "155/80R13", price=Decimal("19.00"), currency="USD"),)


@pytest.mark.parametrize(
    ("faulty", "message"),
    [
        ("<empresa><nomeEmpresa>A</nomeEmpresa></empresa>", "line 10: <empresa> has no <site>"),
        ("<empresa><site>b.example</site><cor>red</cor></empresa>", "line 10: the ontology has no <cor>"),
        ("<empresa><site>b.example</site><site>c.example</site></empresa>", "only one <site>"),
        ("<empresa><site>b.example</site><produto><preco>ask</preco></produto></empresa>", "<preco>: 'ask' is not"),
        ("<empresa><site>b.example</empresa>", "line 10: not well-formed"),
        ("<a>" * 300, "not well-formed"),
    ],
)
def test_a_fault_names_its_line_and_changes_nothing(load, faulty, message):
    with pytest.raises(MineradorError, match=f"in.xml.*{message}"):
        load(f"<empresas>{RECORD}\n{faulty}</empresas>")
    assert list(load.base.statuses()) == []


def test_external_entities_are_not_resolved(load, tmp_path):
    (tmp_path / "secret").write_text("hidden")
    doctype = f'<!DOCTYPE empresa [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    with pytest.raises(MineradorError, match="Entity 'e'"):
        load(f"{doctype}<empresa><site>a.example</site><nomeEmpresa>&e;</nomeEmpresa></empresa>")


def test_a_site_is_replaced_but_keeps_its_corrections(load):
    load(RECORD).correct("harbortire.example", "name", "Harbor")
    company = load(RECORD.replace("19.00", "21.00")).company("harbortire.example")
    assert (company.name, company.products[0].price) == ("Harbor", Decimal("21.00"))


def test_export_then_import_loses_nothing(example_kb, tmp_path):
    example_kb.reextract(ontology=resource("examples", "certifications.ttl"))
    example_kb.correct("harbortire.example", "name", 'O\'Brien \\ "Sons"). halt. %')
    example_kb.remove("harbortire.example", "products", "Touring 175/70R13")
    example_kb.export(tmp_path / "all.xml", "xml")
    copy = minerador.KnowledgeBase(tmp_path / "copy", create=True)
    assert copy.import_xml(tmp_path / "all.xml") == 8
    assert list(copy.companies()) == list(example_kb.companies())
    assert copy.company("kestrelvalve.example").extra["certifications"]
    copy.export(tmp_path / "again.xml", "xml")
    assert (tmp_path / "again.xml").read_bytes() == (tmp_path / "all.xml").read_bytes()


def test_a_phone_edited_in_an_export_is_brought_to_its_form(example_kb, tmp_path):
    example_kb.export(path := tmp_path / "all.xml", "xml")
    path.write_bytes(path.read_bytes().replace(b"<telefone>+17145550142", b"<telefone>(714) 555-0100"))
    example_kb.import_xml(path)
    assert example_kb.company("harbortire.example").phones == ("+17145550100",)
