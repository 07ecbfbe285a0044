"""Adds cells to a sheet of an XLSX file, and copies the file's other parts byte for byte.

Loading and saving it with openpyxl would lose its charts, pictures, shapes and the values of its formulas.
"""

import shutil
from collections.abc import Iterator
from copy import copy
from datetime import date
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from minerador.enriching.additions import Additions
from minerador.errors import MineradorError
from minerador.export.xlsx import COLUMN_WIDTH, text_runs
from minerador.record.xml import Element
from minerador.tables import package as parts
from minerador.tables.row import Warn
from minerador.tables.writing import cell_text

MAX_COLUMNS = 16_384

_DATE_FORMAT, _TEXT_FORMAT = "14", "49"
_KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"


def write(path: Path, additions: Additions, out: BinaryIO, warn: Warn) -> None:
    with ZipFile(path) as package:
        edited = _Editor(package, additions, lambda cause: warn(f"{path}: {cause}")).edited_parts()
        with ZipFile(out, "w", ZIP_DEFLATED) as written:
            for name in dict.fromkeys(package.namelist()):
                if name in edited:
                    written.writestr(name, etree.tostring(edited[name], encoding="UTF-8", standalone=True))
                else:
                    with package.open(name) as source, written.open(name, "w") as target:
                        shutil.copyfileobj(source, target)
        if any(name.startswith("_xmlsignatures/") for name in package.namelist()):
            warn(f"{path}: its digital signature cannot be kept, since the workbook changes")


class _Editor:
    """Columns count from 1 here, as they do in the file."""

    def __init__(self, package: ZipFile, additions: Additions, warn: Warn) -> None:
        self._additions, self._warn = additions, warn
        part = parts.sheet_part(package, additions.sheet)
        self._sheet = parts.parsed(package, part)
        targets = parts.relations(package, part)
        links = self._sheet.iterfind("{*}tableParts/{*}tablePart")
        tables = (parts.part_named(part, targets[parts.relation_id(link)]) for link in links)
        self._tables = {name: parts.parsed(package, name) for name in tables}
        self._parts = {part: self._sheet, **self._tables}
        self._styles: dict[str, str] = {}
        if parts.STYLES in package.namelist():
            self._parts[parts.STYLES] = styles = parts.parsed(package, parts.STYLES)
            self._styles = dict(_added_styles(styles))
        in_1904 = (
            each.get("date1904") in ("1", "true") for each in parts.elements(package, parts.WORKBOOK, "workbookPr")
        )
        self._epoch = MAC_EPOCH if any(in_1904) else WINDOWS_EPOCH
        self._first = self._last_used_column() + 1
        self._last = self._first + len(additions.headings) - 1

    def edited_parts(self) -> dict[str, Element]:
        if self._last > MAX_COLUMNS:
            raise MineradorError(f"the sheet {self._additions.sheet!r} has no room for new columns on its right")
        by_line = self._additions.by_line
        for line, row in _numbered(self._sheet):
            if line in by_line:
                self._fill(line, row, by_line[line])
        for dimension in self._sheet.iterfind("{*}dimension"):
            self._widen(dimension)
        self._set_widths()
        if self._additions.header_line is not None:
            self._widen_filters()
        else:
            where, names = get_column_letter(self._first), ", ".join(self._additions.headings)
            self._warn(f"it has no header; from column {where} on, the new columns are {names}")
        return self._parts

    def _last_used_column(self) -> int:
        filled = (column for _, row in _numbered(self._sheet) for column, cell in _cells(row).items() if len(cell))
        spans = (*self._sheet.iterfind("{*}mergeCells/{*}mergeCell"), *self._tables.values())
        top = min(self._additions.by_line, default=1)
        return max([0, *filled, *(right for _, _, right, bottom in map(_bounds, spans) if bottom >= top)])

    def _fill(self, line: int, row: Element, values: list[Any]) -> None:
        cells = _cells(row)
        heading_style = next((cell.get("s") for cell in reversed(cells.values()) if len(cell)), None)
        for column, value in enumerate(values, self._first):
            if value is not None:
                if column in cells:
                    row.remove(cells[column])
                cells[column] = cell = _child(row, "c")
                number_format = self._write_value(cell, value)
                if style := heading_style if line == self._additions.header_line else self._styles.get(number_format):
                    cell.set("s", style)
        for position, column in enumerate(sorted(cells)):
            cells[column].set("r", f"{get_column_letter(column)}{line}")
            row.insert(position, cells[column])
        row.attrib.pop("spans", None)

    def _write_value(self, cell: Element, value: Any) -> str:
        """Returns the number format that it needs."""
        if isinstance(value, bool):
            cell.set("t", "b")
            _child(cell, "v").text = str(int(value))
            return ""
        if isinstance(value, date) and self._styles and value.year > self._epoch.year:
            _child(cell, "v").text = str((value - self._epoch.date()).days)
            return _DATE_FORMAT
        if not isinstance(value, str | date):
            _child(cell, "v").text = cell_text(value)
            return ""
        cell.set("t", "inlineStr")
        holder, runs = _child(cell, "is"), text_runs(str(value))
        for run in runs:
            text = _child(_child(holder, "r") if len(runs) > 1 else holder, "t")
            text.text = run
            text.set(_KEEP_SPACES, "preserve")
        return _TEXT_FORMAT

    def _set_widths(self) -> None:
        """Spans of columns may not overlap, so one that covers the new columns is cut around them."""
        if (columns := self._sheet.find("{*}cols")) is None:
            columns = _child(self._sheet, "cols")
            next(self._sheet.iterfind("{*}sheetData")).addprevious(columns)
        spans = [(self._first, self._last, _child(columns, "col", width=str(COLUMN_WIDTH), customWidth="1"))]
        for span in columns[:-1]:
            left, right = int(span.attrib["min"]), int(span.attrib["max"])
            spans += [(left, min(right, self._first - 1), span), (max(left, self._last + 1), right, copy(span))]
        columns.clear()
        for left, right, span in sorted(spans, key=lambda each: each[0]):
            if left <= right:
                span.attrib.update({"min": str(left), "max": str(right)})
                columns.append(span)

    def _widen_filters(self) -> None:
        """Else sorting by a filter's arrow would move the user's cells and leave ours."""
        for area in (*self._sheet.iterfind("{*}autoFilter"), *self._tables.values()):
            _, top, right, _ = _bounds(area)
            if top != self._additions.header_line:
                continue
            if right < self._first - 1 or area.get("tableType", "worksheet") != "worksheet":
                self._warn(f"the new columns stand outside the table {area.get('ref')}; sort whole rows only")
                continue
            for each in (area, *area.iterfind("{*}autoFilter")):
                self._widen(each)
            for columns in area.iterfind("{*}tableColumns"):
                next_id = max(int(column.attrib["id"]) for column in columns) + 1
                for number, heading in enumerate(self._additions.headings, next_id):
                    _child(columns, "tableColumn", id=str(number), name=heading)
                columns.set("count", str(len(columns)))

    def _widen(self, area: Element) -> None:
        left, top, right, bottom = _bounds(area)
        area.set("ref", f"{get_column_letter(left)}{top}:{get_column_letter(max(right, self._last))}{bottom}")


def _added_styles(styles: Element) -> Iterator[tuple[str, str]]:
    """Adds a style for each of our number formats, and gives its position."""
    for formats in styles.iterfind("{*}cellXfs"):
        for number in (_DATE_FORMAT, _TEXT_FORMAT):
            yield number, str(len(formats))
            _child(formats, "xf", numFmtId=number, fontId="0", fillId="0", borderId="0", applyNumberFormat="1")
        formats.set("count", str(len(formats)))


def _numbered(sheet: Element) -> Iterator[tuple[int, Element]]:
    """A row or a cell that does not give its place follows the one before."""
    line = 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        line = int(row.get("r") or line + 1)
        yield line, row


def _cells(row: Element) -> dict[int, Element]:
    cells, column = {}, 0
    for cell in row.iterfind("{*}c"):
        column = place[1] + 1 if (place := parts.cell_place(cell.get("r", ""))) else column + 1
        cells[column] = cell
    return cells


def _bounds(area: Element) -> tuple[int, int, int, int]:
    left, top, right, bottom = range_boundaries(area.get("ref", "A1"))
    return left or 1, top or 1, right or 1, bottom or 1


def _child(parent: Element, tag: str, **attributes: str) -> Element:
    return etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, tag), attributes)
