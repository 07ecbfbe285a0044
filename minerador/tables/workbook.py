"""Rows of a spreadsheet, with their hyperlinks, and with the zeros that a cell's format shows."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, time
from decimal import Decimal
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile, is_zipfile

from lxml import etree
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from minerador.errors import MineradorError
from minerador.tables import package as parts
from minerador.tables.row import Row, Tab

MAX_UNPACKED_BYTES = 1_000_000_000

_LINK_FORMULA = re.compile(r'HYPERLINK\(\s*"([^"]+)"', re.I)
_CODE_FORMAT = re.compile(r"00+(?:[-./ ]0+)*")
_FORMAT_NOISE = re.compile(r'\[[^\]]*\]|["\\]|;@$')


@dataclass
class _Details:
    """What calamine does not read, and openpyxl only by loading every cell; by row and column."""

    links: dict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    masks: dict[tuple[int, int], list[str]] = field(default_factory=dict)


def sheets(path: Path) -> Iterator[Tab]:
    """Each visible sheet, as text."""
    with _opened(path) as workbook:
        for name in (each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible):
            yield Tab(name, _rows(_unmerged(workbook.get_sheet_by_name(name)), _details(path, name)))


def typed_sheets(path: Path) -> Iterator[tuple[str, list[list[Any]]]]:
    """Each sheet's name and values, numbers and dates as such."""
    with _opened(path) as workbook:
        for name in workbook.sheet_names:
            yield name, workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)


@contextmanager
def _opened(path: Path) -> Iterator[CalamineWorkbook]:
    try:
        if is_zipfile(path):
            with ZipFile(path) as package:
                if sum(member.file_size for member in package.infolist()) > MAX_UNPACKED_BYTES:
                    raise MineradorError(f"{path} unpacks to more than {MAX_UNPACKED_BYTES // 10**9} GB")
        with path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)
        yield workbook
    except (CalamineError, BadZipFile, etree.XMLSyntaxError) as error:
        raise MineradorError(f"{path} cannot be read as a spreadsheet: {error}") from error


def is_xlsx(path: Path) -> bool:
    """Whether it is Excel's XML format, whatever its name."""
    if not is_zipfile(path):
        return False
    with ZipFile(path) as package:
        return parts.WORKBOOK in package.namelist()


def _unmerged(sheet: CalamineSheet) -> list[list[Any]]:
    """A cell merged down a column speaks for each of its rows that has anything else to say."""
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            if left == right < len(row) and any(row):
                row[left] = rows[top][left]
    return rows


def _rows(values: Sequence[Sequence[object]], details: _Details) -> Iterator[Row]:
    for number, row in enumerate(values, 1):
        cells = [_text(cell, details.masks.get((number, column), [])) for column, cell in enumerate(row)]
        yield Row(number, cells, details.links.get(number, {}))


def _text(cell: object, masks: list[str]) -> str:
    if isinstance(cell, float):
        # Excel shows 15 digits; the rest is binary noise.
        digits = format(Decimal(f"{cell:.15g}"), "f")
        return _as_code(digits, masks) if digits.isdigit() else digits
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(cell)


def _as_code(digits: str, masks: list[str]) -> str:
    """1310100 under `00000-000` gives `01310-100`."""
    if not (mask := next((mask for mask in masks if mask.count("0") >= len(digits)), None)):
        return digits
    padded = iter(digits.zfill(mask.count("0")))
    return "".join(next(padded) if sign == "0" else sign for sign in mask)


def _details(path: Path, sheet_name: str) -> _Details:
    details = _Details()
    if not is_xlsx(path):
        return details
    with ZipFile(path) as package:
        part, masks = parts.sheet_part(package, sheet_name), _code_masks(package)
        # Most sheets have neither, and this saves parsing them a second time.
        if not masks and not re.search(b"hyperlink|HYPERLINK", package.read(part)):
            return details
        targets = parts.relations(package, part)
        for element in parts.elements(package, part, "hyperlink", "c"):
            if not (place := parts.cell_place(element.get("ref") or element.get("r") or "")):
                continue
            formula = _LINK_FORMULA.match(element.findtext("{*}f") or "")
            if link := formula[1] if formula else targets.get(parts.relation_id(element)):
                details.links[place[0]][place[1]] = link
            if style := masks.get(element.get("s", "")):
                details.masks[place] = style
    return details


def _code_masks(package: ZipFile) -> dict[str, list[str]]:
    """By style, the formats that show a number as a code, as `00000` does. ZIP+4's has a short and a long one."""
    if parts.STYLES not in package.namelist():
        return {}
    styles = parts.parsed(package, parts.STYLES)
    masks = {}
    for each in styles.iterfind("{*}numFmts/{*}numFmt"):
        sections = _FORMAT_NOISE.sub("", each.get("formatCode", "")).split(";")
        # One bare point is a decimal point, as in `00.00`.
        if all(_CODE_FORMAT.fullmatch(mask) and not re.fullmatch(r"0+\.0+", mask) for mask in sections):
            masks[each.get("numFmtId")] = sorted(sections, key=len)
    formats = (style.get("numFmtId") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(position): masks[number] for position, number in enumerate(formats) if number in masks}
