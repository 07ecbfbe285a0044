"""Writes a table's values, with the new cells, in another format than its own."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from minerador.enriching.additions import Additions
from minerador.export import xlsx
from minerador.export.formats import write_sheet
from minerador.export.sheet import Sheet
from minerador.tables.reading import kind_of, read_tabs
from minerador.tables.row import Warn
from minerador.tables.workbook import typed_sheets


def write(path: Path, additions: Additions, out: BinaryIO, warn: Warn, *, file_format: str) -> None:
    if kind_of(path) == "workbook":
        tabs = {name: dict(enumerate(rows, 1)) for name, rows in typed_sheets(path)}
        if file_format != "xlsx":
            shown = next(tab for tab in read_tabs(path, lambda _: None) if tab.name == additions.sheet)
            for row in shown.rows:
                _show_whole_numbers(tabs[shown.name][row.number], row.cells)
        lost = "formulas, formats, links and drawings" + (" and other sheets" if file_format != "xlsx" else "")
        warn(f"{path}: only its values are kept, not its {lost}; an XLSX file written as XLSX keeps all")
    else:
        tabs = {tab.name: {row.number: list(row.cells) for row in tab.rows} for tab in read_tabs(path, lambda _: None)}
    sheets = {name: list(rows.values()) for name, rows in tabs.items()}
    sheets[additions.sheet] = list(_filled(tabs[additions.sheet], additions))
    if file_format == "xlsx":
        xlsx.write_tabs(sheets, out)
    else:
        first, *rest = sheets[additions.sheet]
        write_sheet(Sheet(first, rest), file_format, out)


def _show_whole_numbers(cells: list[Any], shown: Sequence[str]) -> None:
    """A workbook holds them as floats, and a postcode's leading zero in its format."""
    for column, (cell, text) in enumerate(zip(cells, shown, strict=False)):
        if isinstance(cell, float) and cell.is_integer():
            cells[column] = text if text.isdigit() else int(cell)


def _filled(rows: dict[int, list[Any]], additions: Additions) -> Iterator[list[Any]]:
    width, by_line = max(map(len, rows.values())), additions.by_line
    if additions.header_line is None:
        yield [f"Column {number}" for number in range(1, width + 1)] + additions.headings
    for line, cells in rows.items():
        yield [*cells, *[None] * (width - len(cells)), *by_line.get(line, ())]
