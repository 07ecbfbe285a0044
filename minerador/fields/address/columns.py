"""Reads a table that has a column for each branch downwards, since row by row it mixes their addresses."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from minerador.page.dom import Element
from minerador.page.lines import Line

MAX_DEPTH_IN_CELL = 3


class _Cell(NamedTuple):
    table: Element
    column: int


def table_wrapped_in(first: Line, last: Line) -> Element | None:
    """The table in which a passage runs from the end of one row into the start of another."""
    start = _cell_of(first) if first.element is not last.element else None
    end = _cell_of(last) if start else None
    return start.table if start and end and start.table is end.table and end.column < start.column else None


def by_columns(lines: Sequence[Line], tables: set[Element]) -> list[Line]:
    """The lines of a page, with those of some tables taken column by column."""
    tops: dict[Element, int] = {}

    def place(line: Line) -> tuple[int, int]:
        cell = _cell_of(line)
        if cell is None or cell.table not in tables:
            return line.number, 0
        return tops.setdefault(cell.table, line.number), cell.column

    return sorted(lines, key=place)


def _cell_of(line: Line) -> _Cell | None:
    for element in (line.element, *islice(line.element.iterancestors(), MAX_DEPTH_IN_CELL)):
        if element.tag in ("td", "th") and (row := element.getparent()) is not None:
            table = next(row.iterancestors("table"), None)
            return None if table is None else _Cell(table, row.index(element))
    return None
