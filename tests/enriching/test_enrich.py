import csv
import re
from datetime import datetime
from zipfile import ZipFile

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table

import minerador
from minerador import MineradorError
from minerador.demo import serve_sites

RECORDS = """<empresas>
<empresa><site>harbor.example</site><nomeEmpresa>Harbor Tire</nomeEmpresa><anoFundacao>1962</anoFundacao>
  <identificacaoFiscal>DE483920170</identificacaoFiscal>
  <contato>
    <endereco><via>410 Dock Ave</via><cidade>Boston</cidade><uf>MA</uf><zpt>02134</zpt></endereco>
    <endereco><via>9 Mill Rd</via><cidade>Dayton</cidade><uf>OH</uf><zpt>45402</zpt>
      <telefoneLocal>937-555-0199</telefoneLocal></endereco>
    <comunicacao><telefone>617-555-0142</telefone><telefone>937-555-0199</telefone>
      <email>sales@harbor.example</email></comunicacao>
  </contato></empresa>
<empresa><site>outlet.example</site><nomeEmpresa>Łódź A_x0041_B</nomeEmpresa>
  <identificacaoFiscal>DE483920170</identificacaoFiscal></empresa>
<empresa><site>wren1.example</site><nomeEmpresa>Wren Tools</nomeEmpresa></empresa>
<empresa><site>wren2.example</site><nomeEmpresa>Wren Tools</nomeEmpresa></empresa>
</empresas>"""


@pytest.fixture
def base(tmp_path, monkeypatch):
    """Holds imported records; the sites that `enrich` asks for are only noted."""
    (tmp_path / "records.xml").write_text(RECORDS, encoding="utf-8")
    with minerador.KnowledgeBase(tmp_path / "kb", create=True) as base:
        base.import_xml(tmp_path / "records.xml")
        base.asked = set()
        monkeypatch.setattr(base, "mine", lambda targets, **_: base.asked.update(each.name for each in targets))
        yield base


@pytest.fixture
def fill(base, tmp_path):
    def fill(text, warn=pytest.fail, **options):
        (tmp_path / "in.csv").write_text(text, encoding="utf-8")
        base.enrich(tmp_path / "in.csv", tmp_path / "out.csv", warn=warn, **options)
        with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return fill


def test_the_command_mines_the_sites_and_fills_in_every_row(command, make_site, tmp_path):
    page = "<title>Wren Tooling</title><h1>Wren Tooling</h1><p>Call us: +1 937 555 0142</p><p>We make dies.</p>"
    site = "http://wren.example"
    (tmp_path / "in.csv").write_text(f"Code,Website\n007,{site}\n008,n/a\n009,{site}\n")
    with serve_sites(make_site("wren.example", index=page).parent) as proxy:
        done = command("enrich", "in.csv", "--out", "out.csv", "--proxy", proxy, "--delay", "0", "--workers", "1")
    assert "Rows filled in: 2 of 3" in done.stderr
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    assert [(row["Code"], row["Status"], row["Company"]) for row in rows] == [
        ("007", "ok", "Wren Tooling"),
        ("008", "not a web address", ""),
        ("009", "ok", "Wren Tooling"),
    ]
    assert rows[0]["Source page"].startswith(site)
    assert re.fullmatch(r"\d{4}-\d\d-\d\d", rows[0]["Source date"])


def test_a_workbook_keeps_every_cell_and_part(base, tmp_path):
    book = Workbook()
    sheet = book.active
    sheet.append(["Suppliers, from www.ours.example"])
    sheet.merge_cells("A1:H1")
    sheet.append(["Website", "ZIP", "Since", "Twice"])
    sheet.append(["harbor.example", 2134, datetime(2020, 5, 1), "=B3*2"])
    sheet.append([])
    sheet.append(["outlet.example", 1.5, True])
    sheet["B3"].number_format, sheet["D2"].font, sheet["F3"].font = "00000", Font(bold=True), Font(italic=True)
    sheet.column_dimensions.group("C", "Z", outline_level=0)
    sheet.add_table(Table(displayName="Firms", ref="A2:D5"))
    chart = BarChart()
    chart.add_data(Reference(sheet, 2, 3, 2, 5))
    book.create_sheet("Notes").add_chart(chart)
    book.save(tmp_path / "in.xlsx")
    done = base.enrich(tmp_path / "in.xlsx", tmp_path / "out.xlsx", fields="founded", warn=lambda _: None)

    assert base.asked == {"harbor.example", "outlet.example"}
    filled = load_workbook(tmp_path / "out.xlsx").active
    for old in (cell for row in sheet["A1:D5"] for cell in row):
        assert (filled[old.coordinate].value, filled[old.coordinate].number_format) == (old.value, old.number_format)
    _, header, harbor, blank, outlet = filled.values
    harbor, outlet = (dict(zip(header, row, strict=True)) for row in (harbor, outlet))
    assert (harbor["Postcode"], harbor["Founded"], harbor["Address agrees"]) == ("02134", 1962, "yes")
    assert (outlet["Company"], outlet["Same firm"], any(blank)) == ("Łódź A_x0041_B", "harbor.example", False)
    assert (list(header[4:]), filled["E2"].font.bold) == (done.columns, True)
    assert filled.tables["Firms"].column_names == list(header)
    with ZipFile(tmp_path / "in.xlsx") as before, ZipFile(tmp_path / "out.xlsx") as after:
        changed = {name for name in before.namelist() if before.read(name) != after.read(name)}
    assert changed == {"xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/tables/table1.xml"}


@pytest.mark.parametrize(("separator", "encoding"), [(";", "cp1252"), ("\t", "utf-16"), (",", "utf-8-sig")])
def test_a_csv_file_keeps_its_lines_separator_and_encoding(base, tmp_path, separator, encoding):
    lines = ["Fornecedores de São João", "", "Site|Nota|Código", 'harbor.example|"uma\r\nduas"| 007', "||", "n/a"]
    lines = [line.replace("|", separator) for line in lines]
    (tmp_path / "in.csv").write_bytes("\r\n".join(lines).encode(encoding))
    base.enrich(tmp_path / "in.csv", tmp_path / "out.csv", warn=pytest.fail)
    written = (tmp_path / "out.csv").read_bytes().decode(encoding)
    added = ["", "", "|Status|.*", "|ok||Harbor Tire|.*", "", "|||not a web address|.*"]
    expected = (re.escape(line) + more.replace("|", separator) for line, more in zip(lines, added, strict=True))
    assert re.fullmatch("\r\n".join(expected), written)


def test_a_name_that_the_encoding_cannot_hold_is_not_lost(base, tmp_path):
    (tmp_path / "in.csv").write_bytes("Site,Cidade\noutlet.example,São João\n".encode("cp1252"))
    with pytest.warns(UserWarning, match="the new file is in UTF-8"):
        base.enrich(tmp_path / "in.csv", tmp_path / "out.csv")
    assert "São João,ok,,Łódź" in (tmp_path / "out.csv").read_text(encoding="utf-8")


def test_rows_without_a_site_go_by_their_e_mail_or_name(base, fill):
    rows = fill(
        "Company,E-mail address\n,jo@mail.harbor.example\nHARBOR TIRE INC.,jo@gmail.com\n"
        ",al@yahoo.com.br\nWren Tools,\nNobody,\n"
    )
    assert base.asked == {"harbor.example"}
    assert [(row["Mined as"], row["Reason"]) for row in rows] == [
        ("harbor.example", "found by the e-mail address"),
        ("harbor.example", "matched by name"),
        ("", "yahoo.com.br is a mail provider"),
        ("", "the row has no web address, and 2 known companies have this name: wren1.example, wren2.example"),
        ("", "the row has no web address, and no known company has this name"),
    ]
    assert (rows[1]["Company"], rows[1]["Company (found)"]) == ("HARBOR TIRE INC.", "Harbor Tire")


def test_columns_say_whether_the_site_agrees(fill):
    rows = fill(
        "Website,Tel,Email,Address\n"
        'harbor.example,(937) 555-0199,Sales@Harbor.example,"9 Mill Road, Dayton, OH 45402"\n'
        'harbor.example,617-555-0000,jo@harbor.example,"77 Elm St, Akron, OH 44301"\n'
        "harbor.example,,,\n"
        "outlet.example,617-555-0142,jo@outlet.example,9 Mill Rd\n"
    )
    verdicts = [{row[f"{name} agrees"] for name in ("Phone", "E-mail", "Address")} for row in rows]
    assert verdicts == [{"yes"}, {"no"}, {""}, {"site gives none"}]
    assert [(row["City"], row["Phone"]) for row in rows[:2]] == [
        ("Dayton", "'+19375550199"),
        ("Boston", "'+16175550142"),
    ]


def test_a_bare_list_gets_a_header(fill):
    warnings = []
    assert [row["Company"] for row in fill("harbor.example\nwren1.example\n", warnings.append)] == [
        "Harbor Tire",
        "Wren Tools",
    ]
    assert "has no header" in warnings[0]


def test_another_format_keeps_the_values_and_says_what_it_loses(base, tmp_path):
    book = Workbook()
    for row in (["Site", "Spent"], ["harbor.example", 12.5]):
        book.active.append(row)
    book.save(tmp_path / "in.xlsx")
    with pytest.warns(UserWarning, match="only its values are kept"):
        base.enrich(tmp_path / "in.xlsx", tmp_path / "out.csv")
    base.enrich(tmp_path / "out.csv", tmp_path / "again.xlsx")
    header, row = load_workbook(tmp_path / "again.xlsx").active.values
    assert (row[:3], row[header.index("Status (found)")]) == (("harbor.example", "12.5", "ok"), "ok")


@pytest.mark.parametrize(
    ("out", "options", "message"),
    [
        ("in.csv", {}, "is the sheet itself"),
        ("out.pdf", {}, "must end in"),
        ("missing/out.csv", {}, "no such folder"),
        ("out.csv", {"fields": ["fonded"]}, "did you mean founded"),
        ("out.csv", {"sheet_name": "South"}, "has no sheet 'South'"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_mined(base, tmp_path, out, options, message):
    (tmp_path / "in.csv").write_text("Site\nharbor.example\n")
    with pytest.raises(MineradorError, match=message):
        base.enrich(tmp_path / "in.csv", tmp_path / out, **options)
    assert (base.asked, (tmp_path / "in.csv").read_text()) == (set(), "Site\nharbor.example\n")


def test_the_sheet_is_overwritten_when_asked(base, tmp_path):
    (tmp_path / "in.csv").write_text("Site\nharbor.example\n")
    base.enrich(tmp_path / "in.csv", tmp_path / "in.csv", overwrite=True)
    assert "harbor.example,ok,,Harbor Tire" in (tmp_path / "in.csv").read_text()


@pytest.mark.parametrize("row", ["Web Works,", "Jo,jo@web.de"])
def test_a_row_that_reads_like_a_heading_hides_none_above_it(fill, row):
    rows = fill(f"Company,E-mail\nHarbor Tire,al@gmail.com\n{row}\n")
    assert [row["Status"] for row in rows] == ["ok", "unmatched"]


def test_a_column_of_contacts_may_hold_e_mail_addresses(fill):
    rows = fill("Firm,Contact,Added by\nHT,Jo <jo@harbor.example>,\nXY,Al,me@outlet.example\n")
    assert [row["Mined as"] for row in rows] == ["harbor.example", ""]


def test_another_town_disagrees_and_a_placeholder_says_nothing(fill):
    rows = fill("Site,Phone,Street,City\nharbor.example,n/a,410 Dock Ave,Austin\nharbor.example,-,N/A,\n")
    assert [(row["Phone agrees"], row["Address agrees"]) for row in rows] == [("", "no"), ("", "")]


def test_a_sheet_filled_in_again_does_not_agree_with_our_own_columns(fill, tmp_path):
    fill("Site,Phone\nharbor.example,617-555-0000\n")
    [row] = fill((tmp_path / "out.csv").read_text(encoding="utf-8"))
    assert (row["Phone agrees (found)"], "E-mail agrees" in row) == ("no", False)


def test_only_takes_in_the_fields_that_the_sheet_asks_for(base, fill, monkeypatch):
    given = {}
    monkeypatch.setattr(base, "mine", lambda _, **options: given.update(options))
    fill("Site\nharbor.example\n", only="phones", fields=["founded"])
    assert given["only"] == ["phones", "founded"]


@pytest.mark.parametrize(
    ("headings", "cells", "verdict"),
    [
        ("Address,City/State/Zip", '9 Mill Road,"Dayton, OH 45402"', "yes"),
        ("Address,City/State/Zip", "9 Mill Road,Dayton OH 45402", "yes"),
        ("City", "Dayton OH", "yes"),
        ("City", "Dayton/OH", "yes"),
        ("Street,House number,Zip", "Mill Rd,9,US-45402", "yes"),
        ("Street,House number,Zip", "Mill Rd,99,45402", "no"),
    ],
)
def test_an_address_may_be_spread_over_columns_in_any_way(fill, headings, cells, verdict):
    [row] = fill(f"Site,Phone,{headings}\nharbor.example,617-555-0000 or 617-555-0142,{cells}\n")
    assert (row["Phone agrees"], row["Address agrees"]) == ("yes", verdict)


def test_the_address_of_the_users_own_staff_names_no_company(fill):
    [row] = fill("Account Name,Account Owner Email\nHarbor Tire,me@wren1.example\n")
    assert row["Mined as"] == "harbor.example"


def test_whole_numbers_of_a_workbook_stay_whole_in_csv(base, tmp_path):
    book = Workbook()
    for row in (["Code", "Website", "Zip", "Rate"], [1001, "harbor.example", 2134, 2.5]):
        book.active.append(row)
    book.active["C2"].number_format = "00000"
    book.save(tmp_path / "in.xlsx")
    base.enrich(tmp_path / "in.xlsx", tmp_path / "out.csv", warn=lambda _: None)
    assert "1001,harbor.example,02134,2.5," in (tmp_path / "out.csv").read_text(encoding="utf-8-sig")
