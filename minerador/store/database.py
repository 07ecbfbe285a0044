"""The SQLite file: its tables, its format version, and connections to it."""

import sqlite3
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from minerador.errors import MineradorError

FORMAT_VERSION = 1
FILE_NAME = "companies.sqlite"

_APPLICATION_ID = 0x4D494E45
_BUSY_SECONDS = 60
# Entry n takes a file from version n to n + 1. A released entry never changes.
_MIGRATIONS = (
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
    CREATE TABLE extensions (position INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, turtle TEXT NOT NULL);
    CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL, finished INTEGER NOT NULL DEFAULT 0);
    CREATE TABLE sites (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL UNIQUE,
        status TEXT NOT NULL,
        reason TEXT,
        pages INTEGER NOT NULL DEFAULT 0,
        temporary INTEGER NOT NULL DEFAULT 0, -- the failure may pass, so the next run tries again
        archive TEXT,                         -- its file under pages/
        origin TEXT,                          -- the URL it was crawled from
        catalogue_cut INTEGER NOT NULL DEFAULT 0,
        columns TEXT NOT NULL DEFAULT '[]',   -- the user's own cells, as JSON pairs
        landing TEXT NOT NULL,                -- where it redirects to, else its name
        same_as INTEGER REFERENCES sites,     -- the site that holds the record for this landing
        extensions TEXT,                      -- a digest of the extensions it was mined with
        first_run INTEGER,
        last_run INTEGER
    );
    CREATE INDEX sites_by_landing ON sites (landing);
    CREATE INDEX sites_by_keeper ON sites (same_as) WHERE same_as IS NOT NULL;
    CREATE TABLE records (
        id INTEGER PRIMARY KEY REFERENCES sites,
        xml TEXT NOT NULL,
        uncorrected TEXT                      -- the record as mined, where corrections changed it
    );
    CREATE TABLE revisions (revision INTEGER PRIMARY KEY AUTOINCREMENT, id INTEGER NOT NULL UNIQUE);
    CREATE TABLE corrections (
        position INTEGER PRIMARY KEY, id INTEGER NOT NULL REFERENCES sites,
        field TEXT NOT NULL, value TEXT NOT NULL, removes INTEGER NOT NULL, made_at TEXT NOT NULL
    );
    CREATE INDEX corrections_by_site ON corrections (id);
    CREATE TABLE changes (id INTEGER NOT NULL REFERENCES sites, field TEXT NOT NULL, before TEXT, after TEXT);
    CREATE INDEX changes_by_site ON changes (id)
    """,
)


class Database:
    """Each thread gets its own connection. Readers never wait for the writer."""

    def __init__(self, folder: Path, *, create: bool) -> None:
        self.path = folder / FILE_NAME
        self._local = threading.local()
        if create:
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise MineradorError(f"cannot make the knowledge base {folder}: {error.strerror}") from error
        elif not self.path.is_file():
            raise MineradorError(
                f"there is no knowledge base at {folder}; make one with `minerador mine`, or give --kb"
            )
        self._migrate()

    def execute(self, statement: str, *values: Any) -> sqlite3.Cursor:
        try:
            return self._connection().execute(statement, values)
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            raise MineradorError(f"cannot use {self.path}: {error}") from error

    def value(self, statement: str, *values: Any) -> Any:
        """The first cell of the first row, or None."""
        row = self.execute(statement, *values).fetchone()
        return row[0] if row else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. A transaction inside another is part of it."""
        connection = self._connection()
        if connection.in_transaction:
            yield
            return
        try:
            self.execute("BEGIN IMMEDIATE")
            yield
            self.execute("COMMIT")
        finally:
            connection.rollback()

    def close(self) -> None:
        if connection := self._local.__dict__.pop("connection", None):
            connection.close()

    def _connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        if connection is None:
            connection = sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None)
            connection.row_factory = sqlite3.Row
            connection.execute("PRAGMA synchronous = NORMAL")
            self._local.connection = connection
        return connection

    def _migrate(self) -> None:
        if self._version() == FORMAT_VERSION:
            return
        self.execute("PRAGMA journal_mode = WAL")
        with self.transaction():
            for script in _MIGRATIONS[self._version() :]:
                for statement in script.split(";\n"):
                    self.execute(statement)
            self.execute("INSERT OR IGNORE INTO settings VALUES ('identity', ?)", uuid.uuid4().hex)
            self.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            self.execute(f"PRAGMA user_version = {FORMAT_VERSION}")

    def _version(self) -> int:
        version, application, tables = self.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if tables and application != _APPLICATION_ID:
            raise MineradorError(f"{self.path} is not a Minerador knowledge base")
        if version > FORMAT_VERSION:
            raise MineradorError(
                f"{self.path} has format {version}, and this Minerador reads up to {FORMAT_VERSION}; upgrade Minerador"
            )
        return int(version)
