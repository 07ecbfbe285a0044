"""The index file in a knowledge base's cache, and how it follows the records."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np

from minerador.errors import MineradorError
from minerador.knowledge.caches import cache_path, fingerprint
from minerador.learning.suggesting import Doubt
from minerador.search.columns import BRANCH, TAG, Columns
from minerador.search.entries import Entry, EntryMaker, Tag
from minerador.store.store import Store

FORMAT_VERSION = 4
"""Raise it whenever a record would give another entry."""

_BATCH = 1000
_BUSY_SECONDS = 60
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SCHEMA = """
    PRAGMA journal_mode = WAL;
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS state AS SELECT hex(randomblob(8)) AS identity, NULL AS records, 0 AS stamp;
    CREATE TABLE IF NOT EXISTS tags (id INTEGER PRIMARY KEY, facet TEXT, value TEXT, UNIQUE (facet, value));
    CREATE TABLE IF NOT EXISTS companies (
        id INTEGER PRIMARY KEY, stamp INTEGER, site TEXT, sort_name TEXT, filled TEXT, products INTEGER,
        tags BLOB, branches BLOB
    );
    CREATE INDEX IF NOT EXISTS companies_by_stamp ON companies (stamp);
    CREATE INDEX IF NOT EXISTS companies_by_name ON companies (sort_name, site);
    CREATE INDEX IF NOT EXISTS companies_by_filled ON companies (filled, products);
    CREATE TABLE IF NOT EXISTS doubts (
        id INTEGER, category TEXT, site TEXT, size REAL, rivals TEXT, PRIMARY KEY (id, category)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS prices (id INTEGER, currency TEXT, number INTEGER, PRIMARY KEY (id, currency));
    CREATE VIRTUAL TABLE IF NOT EXISTS company_words USING fts5(names, about, towns, phones, tokenize = 'porter ascii');
    PRAGMA user_version = 1;
    COMMIT;
"""


class SearchIndex:
    """Safe to share between threads and processes. It shows the records as they were at the last `refresh`."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._refreshing = threading.Lock()
        self._loading = threading.Lock()
        self._columns = Columns.empty("")
        self._maker: tuple[str, EntryMaker] | None = None

    def refresh(self, progress: Callable[[int, int], None] | None = None) -> int:
        """Index what was added, changed or removed since the last time, and return how many records that was."""
        with self._refreshing, self._connection() as connection:
            wanted = self.store.state()
            if _state(connection) == wanted:
                return 0
            if (ids := self.store.changed_since(_state(connection))) is None:  # Such as a store put back from a copy.
                indexed = (row[0] for row in connection.execute("SELECT id FROM companies"))
                ids = sorted({*indexed, *self.store.changed_ids(0)})
            for start in range(0, len(ids), _BATCH):
                if progress:
                    progress(start, len(ids))
                self._write(connection, ids[start : start + _BATCH])
            connection.execute("UPDATE state SET records = ?", (wanted,))
            return len(ids)

    @contextmanager
    def reading(self) -> Iterator[tuple[sqlite3.Connection, Columns]]:
        """The tables and the arrays, both as of one moment."""
        with self._connection() as connection:
            connection.execute("BEGIN")
            with self._loading:
                # The moment is that of this first read, so under the lock it never lies before the arrays' own.
                identity, stamp = connection.execute("SELECT identity, stamp FROM state").fetchone()
                if self._columns.file_identity != identity:
                    self._columns = Columns.empty(identity)
                if self._columns.stamp != stamp:
                    self._columns = self._columns.updated(connection, stamp)
                columns = self._columns
            yield connection, columns

    def doubts(self, category: str) -> list[Doubt]:
        with self._connection() as connection:
            rows = connection.execute("SELECT site, size, rivals FROM doubts WHERE category = ?", (category,))
            return list(map(Doubt._make, rows))

    def priced(self, most: int) -> list[int]:
        """The ids of some companies whose prices are in the commonest currency."""
        commonest = "SELECT currency FROM prices GROUP BY 1 ORDER BY count(*) DESC LIMIT 1"
        with self._connection() as connection:
            rows = connection.execute(f"SELECT id FROM prices WHERE currency = ({commonest}) LIMIT ?", (most,))
            return [row[0] for row in rows]

    def currencies(self, ids: list[int]) -> dict[str, int]:
        """How many prices these companies have in each, the commonest first."""
        counts = (
            "SELECT currency, sum(number) FROM json_each(?) JOIN prices ON prices.id = value GROUP BY 1 ORDER BY 2 DESC"
        )
        with self._connection() as connection:
            return dict(connection.execute(counts, (json.dumps(ids),)))

    def _write(self, connection: sqlite3.Connection, ids: list[int]) -> None:
        maker = self._entry_maker()
        # The records are read under the lock, or a slower process could overwrite newer entries with its older ones.
        connection.execute("BEGIN IMMEDIATE")
        connection.execute("UPDATE state SET stamp = stamp + 1")
        numbers = {(facet, value): number for number, facet, value in connection.execute("SELECT * FROM tags")}
        for company_id in ids:
            _remove(connection, company_id)
        for company_id, company in self.store.records(ids):
            entry = maker.entry(company)
            for tag in entry.tags.difference(numbers):
                numbers[tag] = connection.execute("INSERT INTO tags VALUES (NULL, ?, ?)", tag).lastrowid
            _add(connection, company_id, entry, numbers)
        connection.execute("COMMIT")

    def _entry_maker(self) -> EntryMaker:
        digest = self.store.extensions_digest()
        if self._maker is None or self._maker[0] != digest:
            self._maker = digest, EntryMaker(self.store.ontology())
        return self._maker[1]

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        path = cache_path(self.store, "search") / f"{FORMAT_VERSION}-{fingerprint(self.store)}.sqlite"
        try:
            with closing(_open(path)) as connection:
                yield connection
        except sqlite3.DatabaseError as error:
            raise MineradorError(f"cannot use the search index {path}, which is safe to delete: {error}") from error


def _open(path: Path) -> sqlite3.Connection:
    try:
        return _connect(path)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in _DAMAGED:
            raise
    _discard(list(path.parent.iterdir()))
    return _connect(path)


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
    try:
        connection.execute("PRAGMA synchronous = NORMAL")
        if not connection.execute("PRAGMA user_version").fetchone()[0]:
            connection.executescript(_SCHEMA)
            _discard([other for other in path.parent.iterdir() if not other.name.startswith(path.name)])
    except sqlite3.DatabaseError:
        connection.close()
        raise
    return connection


def _discard(paths: list[Path]) -> None:
    for path in paths:
        with suppress(OSError):  # On Windows, another process may have it open.
            path.unlink()


def _state(connection: sqlite3.Connection) -> str | None:
    state: str | None = connection.execute("SELECT records FROM state").fetchone()[0]
    return state


def _remove(connection: sqlite3.Connection, company_id: int) -> None:
    if connection.execute("DELETE FROM companies WHERE id = ?", (company_id,)).rowcount:
        connection.execute("DELETE FROM prices WHERE id = ?", (company_id,))
        connection.execute("DELETE FROM doubts WHERE id = ?", (company_id,))
        connection.execute("DELETE FROM company_words WHERE rowid = ?", (company_id,))


def _add(connection: sqlite3.Connection, company_id: int, entry: Entry, numbers: dict[Tag, int | None]) -> None:
    tags = np.array([numbers[tag] for tag in entry.tags], TAG)
    branches = np.array([(*each[:-1], *(numbers.get(tag, 0) for tag in each.tags)) for each in entry.branches], BRANCH)
    described = entry.site, entry.sort_name, entry.filled, entry.products
    connection.execute(
        "INSERT INTO companies SELECT ?, stamp, ?, ?, ?, ?, ?, ? FROM state",
        (company_id, *described, tags.tobytes(), branches.tobytes()),
    )
    connection.execute(
        "INSERT INTO company_words (rowid, names, about, towns, phones) VALUES (?, ?, ?, ?, ?)",
        (company_id, *entry.words),
    )
    connection.executemany(
        "INSERT INTO prices VALUES (?, ?, ?)", ((company_id, *each) for each in entry.currencies.items())
    )
    connection.executemany(
        "INSERT INTO doubts VALUES (?, ?, ?, ?, ?)",
        ((company_id, category, *doubt) for category, doubt in entry.doubts.items()),
    )
