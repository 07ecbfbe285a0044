"""Keeps two long jobs from writing to one knowledge base at once."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from minerador.errors import MineradorError


@contextmanager
def writer_lock(folder: Path) -> Iterator[None]:
    """An open SQLite transaction is the lock: it works on every system, and dies with its process."""
    try:
        connection = sqlite3.connect(folder / "writer.lock", timeout=0, isolation_level=None)
    except sqlite3.OperationalError as error:
        raise MineradorError(f"cannot write to {folder}: {error}") from error
    with closing(connection):
        try:
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise MineradorError(f"cannot write to {folder}: {error}") from error
            raise MineradorError(
                f"another run is writing to {folder}; wait for it to end, or use another --kb. Queries work meanwhile"
            ) from error
        yield
