import json

import openpyxl
import pytest

from minerador.classify.labelled_table import read_entries, read_labelled
from minerador.errors import MineradorError


def read(path, **columns):
    warnings = []
    return [(entry.text, entry.labels) for entry in read_labelled(path, warnings.append, **columns)], "\n".join(
        warnings
    )


def test_csv_xlsx_and_jsonl_read_alike(tmp_path):
    (tmp_path / "a.csv").write_bytes('Meus dados\r\n\r\nTexto;Rótulo\r\npão;"a; b"\r\nfreio;7\r\n'.encode("cp1252"))
    lines = [{"text": "pão", "label": ["a", "b"]}, {"text": "freio", "label": 7}]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, lines)))
    book = openpyxl.Workbook()
    for row in (["Label", "TEXT"], ["b|a", "pão"], [7, "freio"]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    for name in ("a.csv", "a.jsonl", "a.xlsx"):
        assert read(tmp_path / name)[0] == [("pão", ("a", "b")), ("freio", ("7",))]


def test_a_comma_parts_labels_only_where_each_is_used_alone(write_table):
    rows, _ = read(write_table(["text", "label"], [["p", "a"], ["q", "b"], ["r", "a, b"], ["s", "Law, Order"]]))
    assert [labels for _, labels in rows] == [("a",), ("b",), ("a", "b"), ("Law, Order",)]


def test_doubtful_rows_are_named(write_table):
    table = [["bread", "Food"], ["Bread ", "Food"], ["bread", "Cars"], ["cake", "food"], ["", "Cars"], ["oil", ""]]
    rows, warnings = read(write_table(["text", "label"], table))
    assert rows == [("bread", ("Food",)), ("bread", ("Cars",)), ("cake", ("Food",))]
    for expected in ("Food = food", "duplicates: line 3", "labels: lines 2, 4", "no text: line 6", "no label: line 7"):
        assert expected in warnings
    assert "Cars (1), Food (2)" in warnings


def test_an_unquoted_comma_is_noticed(tmp_path):
    (tmp_path / "t.csv").write_text("text,label\nbread,a\nbrakes, tyres,b\ncake,a\noil,b\n")
    assert "quote is missing: line 3" in read(tmp_path / "t.csv")[1]


def test_a_missing_column_says_what_there_is(write_table):
    path = write_table(["about", "sector"], [["bread", "food"]])
    with pytest.raises(MineradorError, match=r"'about', 'sector'.*--text-column"):
        read(path)
    assert read(path, text_column="About", label_column="sector")[0] == [("bread", ("food",))]


def test_ids_stay_text_and_default_to_the_position(write_table):
    assert [entry.id for entry in read_entries(write_table(["id", "text"], [["007", "a"]]), print)] == ["007"]
    assert [entry.id for entry in read_entries(write_table(["text"], [["a"], ["b"]]), print)] == ["1", "2"]
