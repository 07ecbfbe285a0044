"""A row, and a sheet of rows, of any kind of table."""

from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

Warn = Callable[[str], None]


class Row(NamedTuple):
    number: int
    """The line of the file, or the row of the sheet, from 1."""
    cells: list[str]
    links: Mapping[int, str] = MappingProxyType({})
    """Hyperlinks, by the position of their cell."""

    def cell(self, column: int) -> str:
        """Empty past the row's end."""
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        """How many cells are not empty."""
        return sum(map(bool, self.cells))


class Tab(NamedTuple):
    """A sheet of a workbook. A text file is one, with no name."""

    name: str
    rows: Iterator[Row]
