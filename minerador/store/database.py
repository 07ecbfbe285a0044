"""The SQLite file: its format version, and connections to it."""

import hashlib
import os
import sqlite3
import threading
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from minerador.errors import MineradorError
from minerador.resources import cache_folder
from minerador.store.migrations import MIGRATIONS, migrate

FORMAT_VERSION = len(MIGRATIONS)
FILE_NAME = "companies.sqlite"

APPLICATION_ID = 0x4D494E45
_BUSY_SECONDS = 60
_DAMAGED = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


class DamagedError(MineradorError):
    """A part of the knowledge base is not as it was written."""


class Rows:
    """A statement's result. SQLite reads as it goes, so any row may be the one that meets the damage."""

    def __init__(self, cursor: sqlite3.Cursor, path: Path) -> None:
        self._cursor, self._path = cursor, path
        self.rowcount, self.lastrowid = cursor.rowcount, cursor.lastrowid

    def __iter__(self) -> Iterator[sqlite3.Row]:
        return iter(self.fetchone, None)

    def fetchone(self) -> Any:
        try:
            return self._cursor.fetchone()
        except sqlite3.DatabaseError as error:
            raise _explained(error, self._path) from error

    def fetchall(self) -> list[sqlite3.Row]:
        return list(self)


class Database:
    """Each thread gets its own connection. Readers never wait for the writer."""

    def __init__(self, folder: Path, *, create: bool) -> None:
        self.path = folder / FILE_NAME
        self._local = threading.local()
        self._creates = create
        exists = self.path.is_file()
        if create:
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise MineradorError(f"cannot make the knowledge base {folder}: {error.strerror}") from error
        elif not exists:
            raise MineradorError(
                f"there is no knowledge base at {folder}; make one with `minerador mine`, or give --kb"
            )
        self.read_only = exists and not (os.access(folder, os.W_OK) and os.access(self.path, os.W_OK))
        self.execute("SELECT 1")
        self._creates = False

    def execute(self, statement: str, *values: Any) -> Rows:
        try:
            return Rows(self._connection().execute(statement, values), self.path)
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.DatabaseError as error:
            raise _explained(error, self.path) from error

    def value(self, statement: str, *values: Any) -> Any:
        """The first cell of the first row, or None."""
        row = self.execute(statement, *values).fetchone()
        return row[0] if row else None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. A transaction inside another is part of it."""
        self.require_writable()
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

    def require_writable(self) -> None:
        if self.read_only:
            raise MineradorError(f"cannot write to {self.path.parent}: it is read-only; copy it to change it")

    def copy_to(self, path: Path) -> None:
        """The whole file as of one moment, whoever is writing to it."""
        try:
            with closing(sqlite3.connect(path)) as copy:
                self._connection().backup(copy)
                is_sound = copy.execute("PRAGMA quick_check").fetchone()[0] == "ok"
        except sqlite3.OperationalError as error:
            raise MineradorError(f"cannot copy {self.path}: {error}") from error
        except sqlite3.DatabaseError as error:
            raise _explained(error, self.path) from error
        if not is_sound:
            raise DamagedError(f"{self.path} is damaged, so it was not copied; `minerador check` says more")

    def close(self) -> None:
        if connection := self._local.__dict__.pop("connection", None):
            connection.close()

    def _connection(self) -> sqlite3.Connection:
        local = self._local.__dict__
        # A read-only file is read without locks, so the connection is good only until its owner writes to it.
        if self.read_only and local.get("stamp") != (stamp := _stamp(self.path)):
            local.pop("connection", None)
            local["stamp"] = stamp
        if "connection" not in local:
            local["connection"] = self._open_to_read(local["stamp"]) if self.read_only else self._open(self.path)
        connection: sqlite3.Connection = local["connection"]
        return connection

    def _open(self, path: Path) -> sqlite3.Connection:
        connection = _connect(path, "mode=rwc" if self._creates else "mode=rw")
        connection.execute("PRAGMA synchronous = NORMAL")
        if self._version(connection) < FORMAT_VERSION:
            connection.execute("PRAGMA journal_mode = WAL")
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                migrate(connection, self._version(connection))
                connection.execute("INSERT OR IGNORE INTO settings VALUES ('identity', ?)", [uuid.uuid4().hex])
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        return connection

    def _open_to_read(self, stamp: str) -> sqlite3.Connection:
        """A file of an earlier format is upgraded in a copy, which the user's cache keeps."""
        connection = _connect(self.path, "mode=ro" if _log_of(self.path).exists() else "immutable=1")
        if self._version(connection) == FORMAT_VERSION:
            return connection
        upgraded = cache_folder() / "upgraded" / f"{stamp}.sqlite"
        with closing(connection):
            if not upgraded.exists():
                upgraded.parent.mkdir(parents=True, exist_ok=True)
                draft = upgraded.with_name(uuid.uuid4().hex)
                with closing(sqlite3.connect(draft)) as copy:
                    connection.backup(copy)
                draft.replace(upgraded)
        return self._open(upgraded)

    def _version(self, connection: sqlite3.Connection) -> int:
        version, application, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if tables and application != APPLICATION_ID:
            raise MineradorError(f"{self.path} is not a Minerador knowledge base")
        if not (tables or self._creates):
            raise DamagedError(f"{self.path} is empty; put a backup in its place, or mine into it anew")
        if version > FORMAT_VERSION:
            raise MineradorError(
                f"{self.path} has format {version}, and this Minerador reads up to {FORMAT_VERSION}; upgrade Minerador"
            )
        return int(version)


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?{mode}"
    connection = sqlite3.connect(address, timeout=_BUSY_SECONDS, isolation_level=None, uri=True)
    connection.row_factory = sqlite3.Row
    return connection


def _log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def _stamp(path: Path) -> str:
    state = path.stat()
    described = (path.absolute(), state.st_size, state.st_mtime_ns, _log_of(path).exists())
    return hashlib.sha256(repr(described).encode()).hexdigest()[:16]


def _explained(error: sqlite3.DatabaseError, path: Path) -> MineradorError:
    if getattr(error, "sqlite_errorname", "").startswith(_DAMAGED) or "decode" in str(error):
        return DamagedError(
            f"{path} is damaged ({error}). `minerador check` mends what it can; else put a backup in its place"
        )
    return MineradorError(f"cannot use {path}: {error}")
