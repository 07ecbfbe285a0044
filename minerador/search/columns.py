"""The index's numbers as arrays in memory, where a filter or a count over every company takes a millisecond."""

import sqlite3
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minerador.search.query import Facet

TAG = np.dtype("<i4")
BRANCH = np.dtype([("x", "<f8"), ("y", "<f8"), ("z", "<f8")])
OFFER = np.dtype([("price", "<f8"), ("position", "<i4"), ("currency", "S3")])
POSITION_BITS = 24
"""A product's key is its company's id, shifted by this much, plus its position in the record."""

Mask = NDArray[np.bool_]
Numbers = NDArray[np.int64]
Measures = NDArray[np.float64]


@dataclass(frozen=True)
class Ragged:
    """Any number of values for each company."""

    values: NDArray[Any]
    rows: Numbers
    """The row of each value's company, ascending."""

    @classmethod
    def of(cls, blobs: tuple[bytes, ...], dtype: np.dtype[Any]) -> "Ragged":
        lengths = np.fromiter(map(len, blobs), np.int64, len(blobs)) // dtype.itemsize
        return cls(np.frombuffer(b"".join(blobs), dtype), np.repeat(np.arange(len(blobs)), lengths))


@dataclass(frozen=True)
class Columns:
    """A company is a row here. The rows are in order of name."""

    generation: str
    ids: Numbers
    row_of_id: Numbers
    tags: Ragged
    branches: Ragged
    offers: Ragged
    tag_numbers: dict[Facet, dict[str, int]]

    @classmethod
    def read(cls, connection: sqlite3.Connection, generation: str) -> "Columns":
        rows = connection.execute("SELECT id, tags, branches, offers FROM companies ORDER BY sort_name, id").fetchall()
        id_list, tags, branches, offers = (tuple(row[column] for row in rows) for column in range(4))
        ids = np.array(id_list, np.int64)
        row_of_id = np.zeros(ids.max(initial=0) + 1, np.int64)
        row_of_id[ids] = np.arange(len(ids))
        numbers: dict[Facet, dict[str, int]] = {facet: {} for facet in Facet}
        for number, facet, value in connection.execute("SELECT id, facet, value FROM tags"):
            numbers[facet][value] = number
        ragged = Ragged.of(tags, TAG), Ragged.of(branches, BRANCH), Ragged.of(offers, OFFER)
        return cls(generation, ids, row_of_id, *ragged, numbers)

    def everyone(self) -> Mask:
        return np.ones(len(self.ids), np.bool_)

    def only(self, rows: Numbers) -> Mask:
        mask = np.zeros(len(self.ids), np.bool_)
        mask[rows] = True
        return mask

    def tagged(self, facet: Facet, values: list[str]) -> Mask:
        wanted = [number for value in values if (number := self.tag_numbers[facet].get(value))]
        return self.only(self.tags.rows[np.isin(self.tags.values, wanted)])

    def tag_counts(self, among: Mask) -> list[int]:
        """How many of these companies have each tag, by its number."""
        size = sum(map(len, self.tag_numbers.values())) + 1
        counts: list[int] = np.bincount(self.tags.values[among[self.tags.rows]], minlength=size).tolist()
        return counts
