"""What is to be written beside a user's table."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Additions:
    sheet: str
    header_line: int | None
    headings: list[str]
    cells: dict[int, list[Any]]
    """By the line of their row."""

    @property
    def by_line(self) -> dict[int, list[Any]]:
        """The headings too, if there is a header to put them in."""
        return {self.header_line: list(self.headings), **self.cells} if self.header_line is not None else self.cells
