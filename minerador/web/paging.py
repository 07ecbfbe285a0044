"""Cuts a long list into pages."""

from dataclasses import dataclass
from typing import Annotated, TypeVar

from fastapi import Query

PageNumber = Annotated[int, Query(ge=1)]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Paging:
    number: int
    size: int
    total: int

    @property
    def last(self) -> int:
        return max(1, -(-self.total // self.size))

    @property
    def start(self) -> int:
        return min(self.total, (self.number - 1) * self.size)

    @property
    def stop(self) -> int:
        return min(self.total, self.number * self.size)

    def of(self, items: list[Item]) -> list[Item]:
        return items[self.start : self.stop]
