"""An SQLite file in the cache that follows the records. Safe for threads and processes; a stopped build goes on."""

import logging
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from minerador.answers.cache_files import connect, discard, fault_in, is_damage, tell_word_tables
from minerador.errors import MineradorError
from minerador.knowledge.caches import cache_path, despite_clearing
from minerador.knowledge.prolog.shards import begin_writing
from minerador.store.store import Store

Progress = Callable[[int, int], None]

_Result = TypeVar("_Result")
_COMMIT_SECONDS = 2
_NOTE_SECONDS = 10
_OWN_SCHEMA = ("CREATE TABLE state (version, state)", "CREATE TABLE waiting (id INTEGER PRIMARY KEY)")


@dataclass(frozen=True)
class Follower:
    name: str
    """Of its folder."""
    title: str
    create: Callable[[sqlite3.Connection, Store], None]
    """Makes the tables, among them `companies` with the store's `id`."""
    version: Callable[[Store], str]
    """Changes with anything but the records that the rows depend on."""
    write: Callable[[sqlite3.Connection, Store, Iterator[int]], None]
    """Brings the rows of these companies up to date. Some may have no record any more."""

    def read(
        self, store: Store, reader: Callable[[sqlite3.Connection], _Result], progress: Progress | None = None
    ) -> _Result:
        """What the reader makes of the file, brought up to date and as of one moment."""

        def work() -> _Result:
            with closing(self._open(store, progress)) as database:
                return reader(database)

        return self._mending(store, work)

    def refresh(self, store: Store, progress: Progress | None = None) -> None:
        self.read(store, lambda _: None, progress)

    def connect(self, store: Store) -> sqlite3.Connection:
        """For a reader that keeps the file open. It cannot be run again, so it needs `noticing_damage`."""
        return self._mending(store, lambda: self._open(store, None))

    @contextmanager
    def noticing_damage(self, store: Store) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            discard(self._path(store))
            raise MineradorError(f"{self.title} was damaged ({error}); ask again, which rebuilds it") from error

    def erase(self, store: Store) -> None:
        """Leave no trace of the companies that have gone. Where that is not sure, the whole file goes."""
        if not (path := self._path(store)).exists():
            return
        with suppress(sqlite3.DatabaseError, zlib.error), closing(connect(path)) as file:
            if self._erased(file, store):
                return
        discard(path)

    def check(self, store: Store) -> Iterator[str]:
        """A sentence if the file was damaged, and so is built again. One that is missing or behind is no fault."""
        if (path := self._path(store)).exists() and (fault := fault_in(path)):
            discard(path)
            self.refresh(store)
            yield f"{self.title} was damaged ({fault}), and is rebuilt"

    def _path(self, store: Store) -> Path:
        return cache_path(store, self.name) / f"{self.name}.sqlite"

    def _mending(self, store: Store, work: Callable[[], _Result]) -> _Result:
        try:
            try:
                return despite_clearing(store, work)
            except (sqlite3.DatabaseError, zlib.error) as error:
                if not is_damage(error):
                    raise
            discard(self._path(store))
            return work()
        except sqlite3.DatabaseError as error:
            folder = self._path(store).parent
            raise MineradorError(f"cannot use {self.title} in {folder}, which is safe to delete: {error}") from error

    def _open(self, store: Store, progress: Progress | None) -> sqlite3.Connection:
        with ExitStack() as on_failure:
            database = on_failure.enter_context(closing(connect(self._path(store))))
            database.execute("PRAGMA synchronous = NORMAL")
            if _held(database) != (self._version(store), store.state()):
                self._note_changes(database, store)
            self._catch_up(database, store, progress or _logged(self.title))
            database.execute("BEGIN")
            on_failure.pop_all()
        return database

    def _version(self, store: Store) -> str:
        return f"{store.identity} {self.version(store)}"

    def _erased(self, database: sqlite3.Connection, store: Store) -> bool:
        version, state = _held(database)
        if version != self._version(store) or store.changed_since(state) is None:
            return False
        self._note_changes(database, store)
        begin_writing(database)
        changed = [row[0] for row in database.execute("SELECT id FROM waiting JOIN companies USING (id)")]
        gone = (each for each in changed if not store.database.value("SELECT 1 FROM records WHERE id = ?", each))
        self.write(database, store, gone)
        tell_word_tables(database, "optimize")  # Until then FTS5 keeps a removed word, with a mark.
        database.execute("COMMIT")
        database.execute("VACUUM")
        is_busy, *_ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        return not is_busy

    def _note_changes(self, database: sqlite3.Connection, store: Store) -> None:
        begin_writing(database)
        # The state is read before the changes, so a site that is mined meanwhile is taken up again next time.
        (held_version, held_state), version, state = _held(database), self._version(store), store.state()
        if held_version != version:
            self._start_again(database, store)
        changed = store.changed_since(held_state) if held_version == version else None
        if changed is None:  # New, or the store was put back from a copy, so that anything may differ.
            changed = store.changed_ids(0)
            database.execute("INSERT OR IGNORE INTO waiting SELECT id FROM companies")
        database.executemany("INSERT OR IGNORE INTO waiting VALUES (?)", zip(changed))
        database.execute("REPLACE INTO state (rowid, version, state) VALUES (1, ?, ?)", (version, state))
        database.execute("COMMIT")

    def _start_again(self, database: sqlite3.Connection, store: Store) -> None:
        # Virtual tables go first, and take their own tables with them.
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rootpage").fetchall()
        for statement in (*(f'DROP TABLE IF EXISTS "{name}"' for (name,) in tables), *_OWN_SCHEMA):
            database.execute(statement)
        self.create(database, store)

    def _catch_up(self, database: sqlite3.Connection, store: Store, progress: Progress) -> None:
        total = left = _waiting(database)
        while left:
            progress(max(0, total - left), total)
            begin_writing(database)
            self.write(database, store, _taken(database))
            database.execute("COMMIT")
            left = _waiting(database)


def _held(database: sqlite3.Connection) -> tuple[str, str]:
    exists = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'waiting'").fetchall()
    version, state = database.execute("SELECT * FROM state").fetchall()[0] if exists else ("", "")
    return version, state


def _waiting(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT count(*) FROM waiting").fetchall()[0][0])


def _taken(database: sqlite3.Connection) -> Iterator[int]:
    """Ids off the waiting list, until it is time to commit."""
    deadline = time.monotonic() + _COMMIT_SECONDS
    for (company_id,) in iter(lambda: database.execute("SELECT id FROM waiting ORDER BY id LIMIT 1").fetchone(), None):
        database.execute("DELETE FROM waiting WHERE id = ?", (company_id,))
        yield company_id
        if time.monotonic() > deadline:
            return


def _logged(title: str) -> Progress:
    """Says nothing of work that is over by the first commit."""
    due = 0.0

    def note(done: int, total: int) -> None:
        nonlocal due
        if done and time.monotonic() >= due:
            due = time.monotonic() + _NOTE_SECONDS
            logging.getLogger(__name__).info(f"Building {title}, for later questions too: {done:,}/{total:,} sites")

    return note
