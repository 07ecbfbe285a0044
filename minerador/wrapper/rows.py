"""What both methods make of a record before its columns have names."""

from collections.abc import Sequence
from typing import NamedTuple

from minerador.page.dom import Element


class Cell(NamedTuple):
    """One value. `place` is the path to it inside its record, and `element` holds its text, where that is known."""

    text: str
    place: str = ""
    element: Element | None = None


class Row(NamedTuple):
    """`cells` has one entry for each column. `elements` are the record's outermost elements."""

    cells: Sequence[Cell | None]
    elements: Sequence[Element]
