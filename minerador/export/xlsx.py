"""An Excel workbook in which text stays text: no cell is a formula, and postcodes keep their zeros."""

from typing import Any, BinaryIO

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from minerador.export.sheet import Sheet
from minerador.text import xml_safe

MAX_CELL_CHARACTERS = 32_767
ROWS_PER_SHEET = 1_048_575

_CUT = " … (cut at Excel's limit)"


def write(sheet: Sheet, out: BinaryIO) -> None:
    """Rows past Excel's limit go on in a further sheet."""
    workbook = Workbook(write_only=True)
    tab = _new_tab(workbook, sheet.columns)
    for number, row in enumerate(sheet.rows):
        if number and number % ROWS_PER_SHEET == 0:
            tab = _new_tab(workbook, sheet.columns)
        tab.append([_text_cell(tab, value) if isinstance(value, str) else value for value in row])
    workbook.save(out)


def _new_tab(workbook: Workbook, columns: list[str]) -> Any:
    tab = workbook.create_sheet("Minerador")
    tab.freeze_panes = "B2"
    header = [_text_cell(tab, name) for name in columns]
    for position, cell in enumerate(header, 1):
        cell.font = Font(bold=True)
        tab.column_dimensions[get_column_letter(position)].width = 22
    tab.append(header)
    return tab


def _text_cell(tab: Any, text: str) -> Cell:
    if len(text) > MAX_CELL_CHARACTERS:
        text = text[: MAX_CELL_CHARACTERS - len(_CUT)] + _CUT
    cell = WriteOnlyCell(tab, xml_safe(text))
    cell.data_type = "s"
    if not text[:1].isalpha():
        cell.number_format = "@"  # Else Excel makes a number or a formula of it on the first edit.
    return cell
