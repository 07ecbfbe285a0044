import pickle

import openpyxl
import pytest

from minerador.errors import MineradorError
from minerador.page.site import Status
from minerador.sources.inputs import read_sources
from minerador.sources.loading import load_saved


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", warn=pytest.fail, **options):
        path = tmp_path / "list.csv"
        path.write_bytes(text.encode(encoding))
        return list(read_sources([str(path)], warn=warn, **options))

    return read


def names_of(targets):
    return [target.name for target in targets]


@pytest.mark.parametrize(
    "text",
    [
        "a.example\nb.example",
        "# my list\n\nhttps://www.a.example/\r\n\r\n  b.example  \n",
        "Website\na.example\nb.example",
        "Sites to visit in March\n\nURL\na.example\nb.example",
        "- a.example\n- b.example (closed?)",
        "a.example, b.example",
        "Acme,a.example\nBolt,b.example",
        "Site,Web\nPlant 1,a.example\nPlant 2,b.example",
        "E-mail,Facebook,Company Website\nx@a.example,facebook.com/a,a.example\nx@b.example,facebook.com/b,b.example",
        "url\na.example\nurl\nb.example",
        'url\n"=HYPERLINK(""http://a.example"",""Acme"")"\nb.example',
    ],
)
def test_lists_as_people_keep_them(read, text):
    assert names_of(read(text)) == ["a.example", "b.example"]


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")])
def test_the_other_columns_are_kept(read, separator, encoding):
    text = "Clientes 2026\n\nRazão,Site,Nota,Nota\nAçaí Ltda,açaí.example,007,\n".replace(",", separator)
    [target] = read(text, encoding)
    assert (target.name, target.columns) == (
        "açaí.example",
        (("Razão", "Açaí Ltda"), ("Nota", "007"), ("Nota (4)", "")),
    )
    assert pickle.loads(pickle.dumps(target)) == target


def test_every_row_is_accounted_for(read):
    targets = read("name,url\nA,n/a\nB,n/a\nC,\nD,d.example\nE,www.d.example\nF,f@f.example\n")
    assert (
        names_of(targets)[:5]
        == ["n/a (list.csv, line 2)", "n/a (list.csv, line 3)", "(list.csv, line 4)"] + ["d.example"] * 2
    )
    assert [load_saved(target).status for target in targets if target.is_saved] == [Status.INVALID] * 4


@pytest.mark.parametrize("cell", ["no website", "N/A", "sem site", "keine Webseite", "bob@a.example"])
def test_a_first_row_without_a_site_is_no_header(read, cell):
    rows = f"A,{cell},12\nB,b.example,3\nC,c.example,4\n"
    assert names_of(read(rows)) == [f"{cell} (list.csv, line 1)", "b.example", "c.example"]
    assert names_of(read(f"Firm,Website,Staff\n{rows}")) == [f"{cell} (list.csv, line 2)", "b.example", "c.example"]


def test_an_unknown_heading_is_mentioned(read):
    warnings = []
    assert names_of(read("Prospects\na.example", warn=warnings.append)) == ["a.example"]
    assert "'Prospects' is taken as a heading" in warnings[0]


def test_two_url_columns_are_named_and_one_can_be_chosen(read):
    text = "Supplier,Client\na.example,b.example\n"
    with pytest.raises(MineradorError, match="'Supplier', 'Client'"):
        read(text)
    assert names_of(read(text, url_column="client")) == ["b.example"]
    assert names_of(read(text, url_column="1")) == ["a.example"]
    with pytest.raises(MineradorError, match="no column 'web'"):
        read(text, url_column="web")


@pytest.mark.parametrize(("text", "message"), [("", "is empty"), ("Name,City\nAcme,Dayton", "'Name', 'City'")])
def test_a_list_without_addresses_is_refused(read, text, message):
    with pytest.raises(MineradorError, match=message):
        read(text)


def test_cell_hyperlinks_on_a_later_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (["Company", "City"], ["Acme", "Dayton"], ["b.example", "Akron"]):
        sheet.append(row)
    sheet["A2"].hyperlink = sheet["A3"].hyperlink = "https://a.example/"
    book.save(tmp_path / "list.xlsx")
    first, second = read_sources([str(tmp_path / "list.xlsx")], warn=print)
    assert (first.name, dict(first.columns)) == ("a.example", {"Company": "Acme", "City": "Dayton"})
    assert second.name == "b.example"


@pytest.mark.parametrize("source", ["missing.csv", "./missing", "missing/list.txt", "two words", ""])
def test_a_missing_source_is_refused_before_any_target(source):
    with pytest.raises(MineradorError):
        read_sources(["a.example", source], warn=print)


def test_an_xml_export_is_not_taken_for_a_list(tmp_path):
    (tmp_path / "all.xml").write_text("<empresa>\n<descricao>See www.a.example</descricao>\n</empresa>")
    with pytest.raises(MineradorError, match="minerador import"):
        read_sources([str(tmp_path / "all.xml")], warn=pytest.fail)
    with pytest.raises(MineradorError, match="there is no file"):
        read_sources(["missing.xml"], warn=pytest.fail)


@pytest.mark.parametrize(
    "text",
    [
        "Name,Website\n# 1 Auto Parts,a.example\nBolt,b.example\nCog,c.example",
        "Rank,Where\n# 1,a.example\n# 2,b.example\n# 3,c.example",
        "# 1 Auto Parts,a.example\nBolt,b.example\nCog,c.example",
        "a.example, b.example\nc.example",
        "url\na.example\nb.example, c.example",
        "a.example b.example\nc.example",
        'Name,Website\nAcme,"a.example; www.b.example"\nCog,c.example',
        'url\n"a.example\nb.example"\nc.example',
    ],
)
def test_no_address_of_a_list_is_lost(read, text):
    assert names_of(read(text, warn=print)) == ["a.example", "b.example", "c.example"]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Suppliers of www.ours.example\n\nWebsite,Name\na.example,Acme\nb.example,Bolt", 1),
        ("https://ours.example\nWebsite\na.example\nb.example", 1),
        ("Source:,ours.example\nName,Website\nAcme,a.example\nBolt,b.example", 1),
        ("Copied from https://ours.example/members\na.example\nb.example", 1),
        ("Copied from https://ours.example/members\na.example,Acme\nb.example,Bolt", 1),
        ("url\na.example\n# ours.example\nb.example", 3),
        ("Name,Website\nAcme,a.example (was ours.example)\nBolt,b.example", 2),
        ("Name,Website\nAcme,a.example, ours.example\nBolt,b.example", 2),
    ],
)
def test_an_address_that_is_not_mined_is_reported_with_its_line(read, text, line):
    warnings = []
    assert names_of(read(text, warn=warnings.append)) == ["a.example", "b.example"]
    assert any(f"line {line}:" in warning and "ours.example" in warning for warning in warnings)


def test_a_row_that_says_no_website_is_no_header(read):
    assert names_of(read("Acme,a.example\nBolt,no website\nCog,c.example"))[::2] == ["a.example", "c.example"]


def test_a_sheet_that_is_not_read_is_named(tmp_path):
    book, warnings = openpyxl.Workbook(), []
    book.active.append(["a.example"])
    book.create_sheet("South").append(["Bolt, at www.b.example"])
    book.save(tmp_path / "list.xlsx")
    assert names_of(read_sources([str(tmp_path / "list.xlsx")], warn=warnings.append)) == ["a.example"]
    assert "not 'South'" in warnings[0]
