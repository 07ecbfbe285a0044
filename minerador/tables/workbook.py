"""Rows of a spreadsheet, with their hyperlinks."""

import re
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from decimal import Decimal
from pathlib import Path, PurePosixPath

from lxml import etree
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from minerador.errors import MineradorError
from minerador.tables.row import Row

MAX_UNPACKED_BYTES = 1_000_000_000

_CELL = re.compile(r"\$?([A-Z]+)\$?(\d+)")
_LINK_FORMULA = re.compile(r'HYPERLINK\(\s*"([^"]+)"', re.I)
_Links = dict[int, dict[int, str]]


def sheets(path: Path) -> Iterator[Iterator[Row]]:
    """The rows of each visible sheet."""
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as package:
                if sum(member.file_size for member in package.infolist()) > MAX_UNPACKED_BYTES:
                    raise MineradorError(f"{path} unpacks to more than {MAX_UNPACKED_BYTES // 10**9} GB")
        with path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)
        for sheet in workbook.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                rows = workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                links = _links(path, sheet.name)
                yield (Row(n, [_text(cell) for cell in row], links.get(n, {})) for n, row in enumerate(rows, 1))
    except (CalamineError, zipfile.BadZipFile, etree.XMLSyntaxError) as error:
        raise MineradorError(f"{path} cannot be read as a spreadsheet: {error}") from error


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # Excel shows 15 digits; the rest is binary noise.
        return format(Decimal(f"{cell:.15g}"), "f")
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return str(cell)


def _links(path: Path, sheet_name: str) -> _Links:
    """Calamine reads no hyperlinks, and openpyxl only by loading every cell, so they are read from the package."""
    if not zipfile.is_zipfile(path):
        return {}
    links: _Links = {}
    with zipfile.ZipFile(path) as package:
        if "xl/workbook.xml" not in package.namelist():
            return {}
        parts = _relations(package, "xl/workbook.xml")
        sheet = next(s for s in _elements(package, "xl/workbook.xml", "sheet") if s.get("name") == sheet_name)
        target = parts[_relation_id(sheet)]
        part = target.lstrip("/") if target.startswith("/") else f"xl/{target}"
        source = package.read(part)
        if b"hyperlink" not in source and b"HYPERLINK" not in source:
            return {}
        targets = _relations(package, part)
        for element in _elements(package, part, "hyperlink", "c"):
            formula = _LINK_FORMULA.match(element.findtext("{*}f") or "")
            link = formula[1] if formula else targets.get(_relation_id(element))
            if link and (cell := _CELL.match(element.get("ref") or element.get("r") or "")):
                column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(cell[1])))
                links.setdefault(int(cell[2]), {})[column - 1] = link
    return links


def _elements(package: zipfile.ZipFile, part: str, *tags: str) -> Iterator[etree._Element]:
    with package.open(part) as file:
        for _, element in etree.iterparse(file, tag=[f"{{*}}{tag}" for tag in tags], resolve_entities=False):
            yield element
            element.clear()


def _relations(package: zipfile.ZipFile, part: str) -> dict[str, str]:
    name = PurePosixPath(part)
    index = f"{name.parent}/_rels/{name.name}.rels"
    if index not in package.namelist():
        return {}
    return {link.get("Id", ""): link.get("Target", "") for link in _elements(package, index, "Relationship")}


def _relation_id(element: etree._Element) -> str:
    return next((str(value) for name, value in element.attrib.items() if str(name).endswith("}id")), "")
