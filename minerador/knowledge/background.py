"""The user's own knowledge: Prolog files as they are, and tables as facts."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from minerador.errors import MineradorError
from minerador.knowledge.prolog.library import Predicate, documented_in
from minerador.knowledge.prolog.shards import Snapshot
from minerador.tables.decoding import read_text

FOLDER = "background"
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".jsonl")
PROLOG_SUFFIXES = (".pl", ".pro", ".prolog")

_SCRIPT_LINE = re.compile(r"\A#!.*")


@dataclass(frozen=True)
class Background:
    kind: str
    """`program` or `table`."""
    path: Path
    text: str
    """In Prolog, with each clause on the line of the file that it came from."""
    predicates: Sequence[Predicate] = ()
    warnings: Sequence[str] = ()


def is_loaded(path: Path) -> bool:
    """Editors and spreadsheets leave lock files beside the one that is open."""
    return path.suffix.lower() in TABLE_SUFFIXES + PROLOG_SUFFIXES and not path.name.startswith((".", "~$"))


def background_files(folder: Path) -> list[Path]:
    return [path for path in sorted((folder / FOLDER).rglob("*")) if is_loaded(path) and path.is_file()]


def files_to_load(folder: Path, consulted: Iterable[Path | str]) -> list[Path]:
    """Those in the knowledge base's background folder, by name, and then the consulted ones. Each comes once."""
    kept = background_files(folder)
    for path in map(Path, consulted):
        if not path.is_file():
            raise MineradorError(f"cannot consult {path}: there is no such file")
        kept.append(path)
    return list(dict.fromkeys(path.resolve() for path in kept))


def file_states(paths: Iterable[Path]) -> tuple[tuple[Path, int, int], ...]:
    """Changes when one of the files is written or removed."""
    states = []
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            states.append((path, status.st_mtime_ns, status.st_size))
    return tuple(states)


def read_background(path: Path, snapshot: Snapshot) -> Background:
    if path.suffix.lower() in TABLE_SUFFIXES:
        from minerador.knowledge.table_facts import TableFacts
        from minerador.knowledge.user_table import UserTable

        facts = TableFacts(table := UserTable(path, snapshot))
        if table.error:
            raise MineradorError(table.error)
        return Background("table", path, facts.text(), facts.predicates, table.warnings)
    text = _SCRIPT_LINE.sub("", read_text(path)).rstrip("\x1a\0")
    return Background("program", path, text, list(documented_in(text, path.name)))
