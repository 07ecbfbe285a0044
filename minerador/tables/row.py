"""A row of any kind of table."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple


class Row(NamedTuple):
    number: int
    """The line of the file, or the row of the sheet, from 1."""
    cells: list[str]
    links: Mapping[int, str] = MappingProxyType({})
    """Hyperlinks, by the position of their cell."""

    @property
    def filled(self) -> int:
        """How many cells are not empty."""
        return sum(map(bool, self.cells))
