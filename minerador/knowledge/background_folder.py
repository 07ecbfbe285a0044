"""Lists, checks, adds and removes the files in a knowledge base's background folder."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from minerador.errors import MineradorError
from minerador.knowledge.background import FOLDER, PROLOG_SUFFIXES, TABLE_SUFFIXES, background_files, is_loaded
from minerador.knowledge.caches import cache_path
from minerador.knowledge.prolog import shards
from minerador.store.store import Store


@dataclass(frozen=True)
class BackgroundRow:
    line: int
    cells: list[str]
    facts: list[str]
    """In Prolog."""
    problems: list[str]


@dataclass(frozen=True)
class BackgroundTable:
    name: str
    columns: list[str] = field(default_factory=list)
    rows: list[BackgroundRow] = field(default_factory=list)
    error: str | None = None
    """What would stop every question while the table is in the folder."""
    warnings: list[str] = field(default_factory=list)


class BackgroundFolder:
    store: Store

    def background_names(self) -> list[str]:
        """The tables and Prolog files that every question loads."""
        folder = self.store.folder / FOLDER
        return [path.relative_to(folder).as_posix() for path in background_files(self.store.folder)]

    def background_table(self, name: str, content: bytes | None = None) -> BackgroundTable:
        """A table's rows, with the facts and problems of each. With `content`, that is checked, and nothing is kept."""
        if Path(name).suffix.lower() not in TABLE_SUFFIXES:
            raise MineradorError(f"{name} is no table; its name must end in {', '.join(TABLE_SUFFIXES)}")
        if content is None:
            return self._checked(name, self._held(name))
        with _draft(name, content) as path:
            return self._checked(name, path)

    def add_background(self, name: str, content: bytes, *, replace: bool = False, program: bool = False) -> None:
        """Keep a table, unless it has an error. A Prolog file runs with your rights, so it needs `program=True`."""
        is_program = Path(name).suffix.lower() in PROLOG_SUFFIXES
        if not (is_program and program) and (error := self.background_table(name, content).error):
            raise MineradorError(error)
        path = self.store.folder / FOLDER / _file_name(name)
        if path.exists() and not replace:
            raise MineradorError(f"there is a background file {name} already; remove or replace it")
        try:
            path.parent.mkdir(exist_ok=True)
            with _draft(name, content, self.store.folder) as draft:
                draft.replace(path)  # No question meets half a file.
        except OSError as failure:
            raise MineradorError(f"cannot write {path}: {failure.strerror}") from failure

    def remove_background(self, name: str) -> None:
        try:
            self._held(name).unlink()
        except OSError as error:
            raise MineradorError(f"cannot remove {name}: {error.strerror}") from error

    def _held(self, name: str) -> Path:
        if name not in (names := self.background_names()):
            raise MineradorError(f"there is no background file {name!r}; there are: {', '.join(names) or 'none'}")
        return self.store.folder / FOLDER / name

    def _checked(self, name: str, path: Path) -> BackgroundTable:
        from minerador.knowledge.table_facts import TableFacts
        from minerador.knowledge.user_table import UserTable

        shards.refresh(self.store, cache := cache_path(self.store, "prolog"))
        with closing(shards.Snapshot(cache)) as snapshot:
            try:
                facts = TableFacts(table := UserTable(path, snapshot)).by_line
            except MineradorError as error:
                return BackgroundTable(name, error=str(error).replace(str(path), name))
        rows = [
            BackgroundRow(row.number, row.cells, facts[row.number], table.problems[row.number]) for row in table.rows
        ]
        first, *warnings = (text.replace(str(path), name) for text in (table.error or "", *table.warnings))
        return BackgroundTable(name, table.header, rows, first or None, warnings)


@contextmanager
def _draft(name: str, content: bytes, parent: Path | None = None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=parent) as folder:
        path = Path(folder, _file_name(name))
        path.write_bytes(content)
        yield path


def _file_name(name: str) -> str:
    if any(sign in name for sign in "/\\:") or not name.isprintable() or not is_loaded(Path(name)):
        raise MineradorError(f"{name!r} is no name for a background file; give one such as freight.csv")
    return name
