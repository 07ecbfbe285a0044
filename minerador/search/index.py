"""The index file in a knowledge base's cache, and how it follows the records."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import numpy as np

from minerador.errors import MineradorError
from minerador.knowledge.caches import cache_path, fingerprint
from minerador.knowledge.keys import KindNames
from minerador.learning.suggesting import Doubt
from minerador.search.columns import BRANCH, OFFER, POSITION_BITS, TAG, Columns
from minerador.search.entries import Entry, EntryMaker
from minerador.store.store import Store

FORMAT_VERSION = 2
"""Raise it whenever a record would give another entry."""

_BATCH = 1000
_BUSY_SECONDS = 60
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SCHEMA = """
    PRAGMA journal_mode = WAL;
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS state AS SELECT hex(randomblob(8)) AS identity, 0 AS revision, 0 AS stamp;
    CREATE TABLE IF NOT EXISTS tags (id INTEGER PRIMARY KEY, facet TEXT, value TEXT, UNIQUE (facet, value));
    CREATE TABLE IF NOT EXISTS companies (
        id INTEGER PRIMARY KEY, stamp INTEGER, sort_name TEXT, filled TEXT, tags BLOB, branches BLOB, offers BLOB
    );
    CREATE INDEX IF NOT EXISTS companies_by_stamp ON companies (stamp);
    CREATE INDEX IF NOT EXISTS companies_by_name ON companies (sort_name);
    CREATE INDEX IF NOT EXISTS companies_by_filled ON companies (filled);
    CREATE TABLE IF NOT EXISTS doubts (
        id INTEGER, category TEXT, site TEXT, size REAL, rivals TEXT, PRIMARY KEY (id, category)
    ) WITHOUT ROWID;
    CREATE VIRTUAL TABLE IF NOT EXISTS company_words USING fts5(names, about, goods, tokenize = 'porter ascii');
    CREATE VIRTUAL TABLE IF NOT EXISTS product_words USING fts5(goods, seller, tokenize = 'porter ascii');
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

    @property
    def kinds(self) -> KindNames:
        return self._entry_maker().kinds

    def is_current(self) -> bool:
        with self._connection() as connection:
            return _revision(connection) == self.store.revision()

    def refresh(self, progress: Callable[[int, int], None] | None = None) -> int:
        """Index what was added, changed or removed since the last time, and return how many records that was."""
        with self._refreshing, self._connection() as connection:
            held, wanted = _revision(connection), self.store.revision()
            if held == wanted:
                return 0
            # A store that is behind the index was put back from a copy, so anything may differ.
            indexed = [row[0] for row in connection.execute("SELECT id FROM companies")] if held > wanted else []
            ids = sorted({*indexed, *self.store.changed_ids(0 if held > wanted else held)})
            for start in range(0, len(ids), _BATCH):
                if progress:
                    progress(start, len(ids))
                self._write(connection, ids[start : start + _BATCH])
            connection.execute("UPDATE state SET revision = ?", (wanted,))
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
            _add(connection, company_id, entry, [numbers[tag] for tag in entry.tags])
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


def _revision(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT revision FROM state").fetchone()[0])


def _remove(connection: sqlite3.Connection, company_id: int) -> None:
    if connection.execute("DELETE FROM companies WHERE id = ?", (company_id,)).rowcount:
        keys = (company_id << POSITION_BITS, (company_id + 1) << POSITION_BITS)
        connection.execute("DELETE FROM doubts WHERE id = ?", (company_id,))
        connection.execute("DELETE FROM company_words WHERE rowid = ?", (company_id,))
        connection.execute("DELETE FROM product_words WHERE rowid >= ? AND rowid < ?", keys)


def _add(connection: sqlite3.Connection, company_id: int, entry: Entry, tags: list[int]) -> None:
    arrays = np.array(tags, TAG), np.array(entry.branches, BRANCH), np.array(entry.offers, OFFER)
    blobs = (array.tobytes() for array in arrays)
    connection.execute(
        "INSERT INTO companies SELECT ?, stamp, ?, ?, ?, ?, ? FROM state",
        (company_id, entry.sort_name, entry.filled, *blobs),
    )
    connection.execute(
        "INSERT INTO company_words (rowid, names, about, goods) VALUES (?, ?, ?, ?)",
        (company_id, entry.names, entry.about, "".join(entry.goods)),
    )
    connection.executemany(
        "INSERT INTO doubts VALUES (?, ?, ?, ?, ?)",
        ((company_id, category, *doubt) for category, doubt in entry.doubts.items()),
    )
    connection.executemany(
        "INSERT INTO product_words (rowid, goods, seller) VALUES (?, ?, ?)",
        ((key, goods, entry.seller) for key, goods in enumerate(entry.goods, company_id << POSITION_BITS)),
    )
