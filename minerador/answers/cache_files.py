"""The SQLite files behind the answers: their cells, and how damage shows."""

import json
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from typing import Any

from minerador.knowledge.prolog.shards import begin_writing

_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, isolation_level=None)


def packed(value: object) -> bytes:
    """As a cell. Its checksum shows damage that SQLite would not notice."""
    return zlib.compress(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(), 1)


def unpacked(cell: bytes) -> Any:
    return json.loads(zlib.decompress(cell))


def is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF in _DAMAGED


def tell_word_tables(database: sqlite3.Connection, command: str) -> None:
    for (name,) in database.execute("SELECT name FROM sqlite_master WHERE sql LIKE '%USING fts5%'").fetchall():
        database.execute(f"INSERT INTO {name} ({name}) VALUES (?)", (command,))


def fault_in(path: Path) -> str | None:
    try:
        with closing(connect(path)) as database:
            begin_writing(database)
            tell_word_tables(database, "integrity-check")
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        return str(error)
    return None if verdict == "ok" else " ".join(verdict.split())


def discard(path: Path) -> None:
    for part in path.parent.iterdir():
        part.unlink(missing_ok=True)
