import csv
import io

import pytest
from lxml import etree
from openpyxl import load_workbook

import minerador
from minerador.resources import resource

FORMULA = '=HYPERLINK("http://x.example")'


@pytest.fixture
def base(example_kb):
    example_kb.correct("harbortire.example", "name", FORMULA)
    example_kb.correct("harbortire.example", "addresses", '{"postcode": "02134"}')
    return example_kb


def test_xlsx_keeps_text_as_text_and_prices_as_numbers(base, command, tmp_path):
    command("export", "--out", "companies.xlsx")
    command("export", "--out", "products.xlsx", "--products")
    header, *rows = load_workbook(tmp_path / "companies.xlsx").active
    harbor = dict(zip((cell.value for cell in header), rows[1], strict=True))
    assert [(harbor[name].value, harbor[name].data_type) for name in ("name", "postcode", "phones")] == [
        (FORMULA, "s"),
        ("02134", "s"),
        ("+17145550142", "s"),
    ]
    header, *rows = load_workbook(tmp_path / "products.xlsx").active.values
    assert 35.95 in [row[header.index("price")] for row in rows]


def test_csv_holds_no_formula(base, command):
    rows = list(csv.DictReader(io.StringIO(command("export", "--format", "csv").stdout)))
    assert (rows[1]["name"], rows[1]["phones"]) == ("'" + FORMULA, "'+17145550142")


def test_the_xml_export_is_valid_against_the_shipped_schemas(base):
    base.export(out := io.BytesIO(), "xml")
    document = etree.fromstring(out.getvalue())
    etree.DTD(str(resource("ontology", "company.dtd"))).assertValid(document)
    etree.XMLSchema(file=str(resource("ontology", "company.xsd"))).assertValid(document)
    assert len(document.findall("empresa")) == 8


def test_a_failed_export_leaves_the_earlier_file(base, tmp_path):
    (tmp_path / "out").write_text("earlier")
    with pytest.raises(minerador.MineradorError, match="no format 'pdf'"):
        base.export(tmp_path / "out", "pdf")
    assert (tmp_path / "out").read_text() == "earlier"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["minerador-kb", "out"]
