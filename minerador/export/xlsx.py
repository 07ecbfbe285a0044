"""An Excel workbook in which text stays text: no cell is a formula, and postcodes keep their zeros."""

import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from lxml.etree import LxmlError, SerialisationError
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.writer.excel import ExcelWriter

from minerador.errors import MineradorError
from minerador.export.sheet import Sheet
from minerador.text import xml_safe

MAX_CELL_CHARACTERS = 32_767
ROWS_PER_SHEET = 1_048_575
FIRST_YEAR = 1900
COLUMN_WIDTH = 22

_CUT = " … (cut at Excel's limit)"
_TITLE = "Minerador"
_INSIDE_ESCAPE = re.compile(r"(?<=_x)(?=[0-9A-Fa-f]{4}_)")


def write(sheet: Sheet, out: BinaryIO) -> None:
    """Rows past Excel's limit go on in a further sheet."""
    with _workbook(out) as workbook:
        tab = _new_tab(workbook, sheet.columns)
        for number, row in enumerate(sheet.rows):
            if number and number % ROWS_PER_SHEET == 0:
                tab = _new_tab(workbook, sheet.columns)
            tab.append([_cell(tab, value) for value in row])


def write_tabs(tabs: Mapping[str, Iterable[list[Any]]], out: BinaryIO) -> None:
    """Bare rows, by the name of their sheet."""
    with _workbook(out) as workbook:
        for name, rows in tabs.items():
            tab = workbook.create_sheet(name or _TITLE)
            for row in rows:
                tab.append([_cell(tab, value) for value in row])


def text_runs(text: str) -> list[str]:
    """A cell's text in pieces. Excel reads `_x0041_` as `A`, and unlike an escape, a cut there suits every reader."""
    if len(text) > MAX_CELL_CHARACTERS:
        text = text[: MAX_CELL_CHARACTERS - len(_CUT)] + _CUT
    return _INSIDE_ESCAPE.split(xml_safe(text))


@contextmanager
def _workbook(out: BinaryIO) -> Iterator[Workbook]:
    """Closes what `Workbook.save` would leave open on a full disk, to fail again when collected."""
    workbook = Workbook(write_only=True)
    try:
        yield workbook
        with ZipFile(out, "w", ZIP_DEFLATED) as package:
            ExcelWriter(workbook, package).write_data()
    except SerialisationError as error:
        cause = f"cannot write the workbook's rows to {tempfile.gettempdir()}; is that disk full? ({error})"
        raise MineradorError(cause) from error
    finally:
        for tab in workbook.worksheets:
            _abandon(tab)


def _abandon(tab: Any) -> None:
    for stream in filter(None, (tab._rows, tab._writer)):
        with suppress(LxmlError, OSError):
            stream.close()


def _new_tab(workbook: Workbook, columns: list[str]) -> Any:
    tab = workbook.create_sheet(_TITLE)
    tab.freeze_panes = "B2"
    header = [_text_cell(tab, name) for name in columns]
    for position, cell in enumerate(header, 1):
        cell.font = Font(bold=True)
        tab.column_dimensions[get_column_letter(position)].width = COLUMN_WIDTH
    tab.append(header)
    return tab


def _cell(tab: Any, value: Any) -> Any:
    if isinstance(value, date) and value.year < FIRST_YEAR:
        value = value.isoformat()
    return (_text_cell(tab, value) if value else None) if isinstance(value, str) else value


def _text_cell(tab: Any, text: str) -> Any:
    runs = text_runs(text)
    value: Any = CellRichText(runs) if len(runs) > 1 else runs[0]
    cell = WriteOnlyCell(tab, value)
    cell.data_type = "s"
    if not text[:1].isalpha():
        cell.number_format = "@"  # Else Excel makes a number or a formula of it on the first edit.
    return cell
