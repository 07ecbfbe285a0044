"""The index's numbers as arrays in memory, where a filter or a count over every company takes a millisecond."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minerador.search.query import PLACE_FACETS, Facet

TAG = np.dtype("<i4")
BRANCH = np.dtype(
    [("north", "<f8"), ("east", "<f8"), ("position", "<i4"), *((each.value, TAG) for each in PLACE_FACETS)]
)
"""Unknown coordinates are NaN, and an unknown tag is 0. A company's own country is a branch at position -1."""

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
    def empty(cls, dtype: np.dtype[Any]) -> "Ragged":
        return cls(np.empty(0, dtype), np.empty(0, np.int64))

    def updated(self, new_rows: Numbers, blobs: list[bytes], rows_of_blobs: Numbers) -> "Ragged":
        """With each row moved to its new one, or dropped where that is -1, and with the values in the blobs added."""
        lengths = np.fromiter(map(len, blobs), np.int64, len(blobs)) // self.values.itemsize
        values = np.concatenate([self.values, np.frombuffer(b"".join(blobs), self.values.dtype)])
        rows = np.concatenate([new_rows[self.rows], np.repeat(rows_of_blobs, lengths)])
        order = np.argsort(rows, kind="stable")[np.count_nonzero(rows < 0) :]
        return Ragged(values.take(order), rows[order])


@dataclass(frozen=True)
class Columns:
    """A company is a row here. The rows are in order of name."""

    file_identity: str
    stamp: int
    """The number of the last batch of entries that it holds."""
    ids: Numbers
    sites: list[str]
    row_of_id: Numbers
    tags: Ragged
    branches: Ragged
    tag_numbers: dict[Facet, dict[str, int]]

    @classmethod
    def empty(cls, file_identity: str) -> "Columns":
        nobody = np.empty(0, np.int64)
        return cls(file_identity, -1, nobody, [], nobody, Ragged.empty(TAG), Ragged.empty(BRANCH), {})

    def updated(self, connection: sqlite3.Connection, stamp: int) -> "Columns":
        """Reads only the entries that were written since, so that searching stays quick during a run."""
        written = connection.execute(
            "SELECT id, tags, branches FROM companies WHERE stamp > ?", (self.stamp,)
        ).fetchall()
        written_ids = np.array([entry[0] for entry in written], np.int64)
        listed = connection.execute("SELECT id, site FROM companies ORDER BY sort_name, site").fetchall()
        ids, sites = np.array([entry[0] for entry in listed], np.int64), [entry[1] for entry in listed]
        row_of_id = np.full(max(ids.max(initial=0) + 1, len(self.row_of_id)), -1, np.int64)
        row_of_id[ids] = np.arange(len(ids))
        new_rows = np.where(np.isin(self.ids, written_ids), -1, row_of_id[self.ids])
        tags, branches = (
            ragged.updated(new_rows, [entry[column] for entry in written], row_of_id[written_ids])
            for column, ragged in enumerate((self.tags, self.branches), 1)
        )
        numbers: dict[Facet, dict[str, int]] = {facet: {} for facet in Facet}
        for number, facet, value in connection.execute("SELECT id, facet, value FROM tags"):
            numbers[facet][value] = number
        return Columns(self.file_identity, stamp, ids, sites, row_of_id, tags, branches, numbers)

    @cached_property
    def row_of_site(self) -> dict[str, int]:
        return {site: row for row, site in enumerate(self.sites)}

    @property
    def tag_count(self) -> int:
        """One more than the highest number of a tag."""
        return sum(map(len, self.tag_numbers.values())) + 1

    def everyone(self) -> Mask:
        return np.ones(len(self.ids), np.bool_)

    def only(self, rows: Numbers) -> Mask:
        mask = np.zeros(len(self.ids), np.bool_)
        mask[rows] = True
        return mask

    def rows_of(self, sites: Iterable[str]) -> Numbers:
        """A site that was mined a moment ago may have no row yet."""
        return np.array([row for row in map(self.row_of_site.get, sites) if row is not None], np.int64)

    def named(self, sites: Iterable[str]) -> Mask:
        return self.only(self.rows_of(sites))

    def numbers_of(self, facet: Facet, values: Iterable[str]) -> list[int]:
        return [number for value in values if (number := self.tag_numbers[facet].get(value))]

    def tagged(self, facet: Facet, values: Iterable[str]) -> Mask:
        return self.only(self.tags.rows[np.isin(self.tags.values, self.numbers_of(facet, values))])

    def tag_counts(self, among: Mask) -> Numbers:
        """How many of these companies have each tag, by its number."""
        return np.bincount(self.tags.values[among[self.tags.rows]], minlength=self.tag_count)


def select_numbers(connection: sqlite3.Connection, statement: str, *values: str) -> Numbers:
    """The column `id` of a query. One text is several times quicker to fetch than a row for each number."""
    (listed,) = connection.execute(f"SELECT group_concat(id) FROM ({statement})", values).fetchone()
    return np.fromstring(listed or "", np.int64, sep=",")
