import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from minerador import MineradorError
from minerador.tables.reading import read_table
from minerador.tables.writing import write_csv

ROWS = [["a.example", "São João, Ltda"], ["b.example", "1,50"]]


def read(tmp_path, content, wanted=("site",)):
    path = tmp_path / "table.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    table = read_table(path, wanted)
    return table.columns, [row.cells for row in table.rows]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac-roman"])
@pytest.mark.parametrize(
    "text",
    [
        'Site,Note\na.example,"São João, Ltda"\nb.example,"1,50"',
        "```csv\nSite;Note\n\x1b[32ma.example\x1b[0m;São João, Ltda\nb.example;1,50\n```\n",
        "Site;Note\r\na.example;São João, Ltda\r\n;\r\nb.example;1,50\r\n",
        "Suppliers, 2026\r\rSite\tNote\ra.example\tSão João, Ltda\rb.example\t1,50\r",
        'sep=|\nSite|Note||\n a.example |São João, Ltda||\nSite|Note||\nb.example|="1,50"||\n',
        '```json\n# rows\n{"Site": "a.example", "Note": "São João, Ltda"}\n\n{"Note": "1,50", "Site": "b.example"}\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    assert read(tmp_path, text.encode(encoding)) == (["Site", "Note"], ROWS)


def test_a_title_is_passed_over_with_no_hint(tmp_path):
    assert read(tmp_path, "Freight\nTown,Amount\nA,1\nB,2\n", ()) == (["Town", "Amount"], [["A", "1"], ["B", "2"]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('site,note\na,"open\nb,x\n', "line 2: a quote is opened and never closed"),
        ('site,note\na,"open\nb,x\nc,"shut"\n', "line 2: a quote is opened and never closed"),
        ("site,amount,currency\na,5,USD\nb,1,250.00,USD\n", "line 3: .* if 1,250.00 is one number"),
        ("site,amount,note\nb,4,95,\n", "line 2: .* if 4,95 is one number"),
        ('{"site": "a"}\n{"site": b}\n', "line 2: not JSON"),
        ("\n\n", "is empty"),
        (b"PK\x03\x04 cut short", "cannot be read as a spreadsheet"),
        (bytes(range(256)), "not a text file"),
    ],
)
def test_a_faulty_table_names_its_fault(tmp_path, content, message):
    with pytest.raises(MineradorError, match=message):
        read(tmp_path, content)


def test_a_workbook_gives_the_right_sheet_with_its_links(tmp_path):
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("List")
    for row in (
        ["Suppliers"],
        [],
        ["Name", "Site", "ZIP"],
        ["A", "their site", 45419.0],
        ["B", '=HYPERLINK("http://b.example")'],
    ):
        sheet.append(row)
    sheet["B4"].hyperlink = "http://a.example/"
    book.save(tmp_path / "list.xlsx")
    with pytest.warns(UserWarning, match="only the sheet 'List' is read, not 'Sheet'"):
        rows = read_table(tmp_path / "list.xlsx", ["site"]).rows
    assert list(rows) == [
        (4, ["A", "their site", "45419"], {1: "http://a.example/"}),
        (5, ["B", "", ""], {1: "http://b.example"}),
    ]


CELLS = st.text('ab=+-@,;"\n\t1é', min_size=1, max_size=6).map(lambda text: text.strip() + "x")


@given(st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1, max_size=5))
def test_what_we_write_we_read_back(tmp_path, rows):
    out = io.StringIO()
    write_csv(out, ["site", "two", "three"], rows)
    assert read(tmp_path, out.getvalue()) == (["site", "two", "three"], rows)


def test_a_stray_quote_that_a_later_one_closes_is_reported(tmp_path):
    with pytest.warns(UserWarning, match="line 2: a quote makes one row of 3 lines"):
        read(tmp_path, 'site,note\na,"open\nb,x\nc,pipe 5"\n')


@pytest.mark.parametrize(
    ("number", "style", "text"),
    [
        (2134, "00000", "02134"),
        (1310100, r"00000\-000", "01310-100"),
        (2134, r"[<=99999]00000;00000\-0000", "02134"),
        (7, "00.00", "7"),
    ],
)
def test_a_code_keeps_the_zeros_that_its_format_shows(tmp_path, number, style, text):
    book = Workbook()
    book.active.append(["site", "zip"])
    book.active.append([12, number])
    book.active["B2"].number_format = style
    book.save(tmp_path / "zips.xlsx")
    assert next(read_table(tmp_path / "zips.xlsx", ["site"]).rows).cells == ["12", text]


def test_an_accent_far_into_a_file_decides_its_encoding(tmp_path):
    text = "site,note\n" + f"a.example,{'x' * 999}\n" * 1100 + "b.example,São João\n"
    for encoding in ("utf-8", "cp1252"):
        assert read(tmp_path, text.encode(encoding))[1][-1] == ["b.example", "São João"]


def test_a_cell_merged_down_counts_for_each_of_its_rows(tmp_path):
    book = Workbook()
    for row in (["site", "town"], ["a.example", "Akron"], [None, "Dayton"]):
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(tmp_path / "merged.xlsx")
    assert [row.cells[0] for row in read_table(tmp_path / "merged.xlsx", ["site"]).rows] == ["a.example"] * 2


def test_an_accent_that_was_saved_apart_joins_its_letter(tmp_path):
    (tmp_path / "t.csv").write_text("kind\nva\u0301lvula\n", encoding="utf-8")
    assert [row.cells for row in read_table(tmp_path / "t.csv").rows] == [["válvula"]]
