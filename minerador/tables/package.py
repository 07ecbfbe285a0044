"""The parts of an XLSX file, which is a ZIP archive of XML."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from posixpath import normpath
from zipfile import ZipFile

from lxml import etree

WORKBOOK = "xl/workbook.xml"
STYLES = "xl/styles.xml"

_CELL = re.compile(r"\$?([A-Z]+)\$?(\d+)")


def sheet_part(package: ZipFile, sheet_name: str) -> str:
    sheet = next(each for each in elements(package, WORKBOOK, "sheet") if each.get("name") == sheet_name)
    return part_named(WORKBOOK, relations(package, WORKBOOK)[relation_id(sheet)])


def part_named(source: str, target: str) -> str:
    """The part that a relation of `source` leads to."""
    return normpath(PurePosixPath(source).parent / target).lstrip("/")


def elements(package: ZipFile, part: str, *tags: str) -> Iterator[etree._Element]:
    """Each is emptied once it has been seen."""
    with package.open(part) as file:
        for _, element in etree.iterparse(file, tag=[f"{{*}}{tag}" for tag in tags], resolve_entities=False):
            yield element
            element.clear()


def parsed(package: ZipFile, part: str) -> etree._Element:
    return etree.fromstring(package.read(part), etree.XMLParser(resolve_entities=False, huge_tree=True))


def relations(package: ZipFile, part: str) -> dict[str, str]:
    name = PurePosixPath(part)
    index = f"{name.parent}/_rels/{name.name}.rels"
    if index not in package.namelist():
        return {}
    return {link.get("Id", ""): link.get("Target", "") for link in elements(package, index, "Relationship")}


def relation_id(element: etree._Element) -> str:
    return next((str(value) for name, value in element.attrib.items() if str(name).endswith("}id")), "")


def cell_place(reference: str) -> tuple[int, int] | None:
    """The row, from 1, and the column, from 0, of a reference such as `B7`; of a range, those of its first cell."""
    if not (cell := _CELL.match(reference)):
        return None
    column = sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(cell[1])))
    return int(cell[2]), column - 1
