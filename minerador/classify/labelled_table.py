"""Reads users' tables of texts or sites, with or without labels, and says what is doubtful in them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

from minerador.errors import MineradorError
from minerador.tables.reading import Table, read_table
from minerador.text import fold, tidy

TINY_CLASS = 5
MAX_TEXT_CHARACTERS = 1_000_000

_HEADERS = {
    "text": ("text", "texts", "texto", "description", "descrição", "content"),
    "label": ("label", "labels", "rótulo", "rótulos", "category", "categoria", "class", "classe"),
    "site": ("site", "website", "url", "domain"),
    "company": ("company", "empresa"),
    "id": ("id",),
}
_LABEL_SEPARATOR = re.compile(r"[;|\n]")

Warn = Callable[[str], None]


@dataclass(frozen=True, slots=True)
class Entry:
    """A row. It stands for its text or, if it has none, for the stored pages of its site."""

    line: int
    id: str
    text: str
    site: str
    company: str
    labels: tuple[str, ...] = ()


def read_entries(path: Path, warn: Warn, text_column: str | None = None) -> Iterator[Entry]:
    """Rows to be labelled. Without an `id` column, a row's id is its site or its position."""
    return (entry for entry, _ in _rows(path, {"text": text_column}, warn, labelled=False))


def read_labelled(
    path: Path, warn: Warn, text_column: str | None = None, label_column: str | None = None
) -> list[Entry]:
    """Rows to learn from, less those that are incomplete or repeat another."""
    rows = list(_rows(path, {"text": text_column, "label": label_column}, warn, labelled=True))
    labels = _labels_by_cell(Counter(cell for _, cell in rows), warn)
    entries = [replace(entry, labels=labels[cell]) for entry, cell in rows]
    warn_of([entry.line for entry in entries if not entry.labels], "left out for having no label", warn)
    entries = [entry for entry in entries if entry.labels]
    warn_of([entry.line for entry in entries if not (entry.text or entry.site)], "left out for having no text", warn)
    entries = _without_duplicates([entry for entry in entries if entry.text or entry.site], warn)
    if not entries:
        raise MineradorError(f"{path} has no row with both a label and a text or site")
    sizes = Counter(label for entry in entries for label in entry.labels)
    if tiny := sorted(f"{label} ({size})" for label, size in sizes.items() if size < TINY_CLASS):
        warn(f"tiny classes, with fewer than {TINY_CLASS} rows to learn from: {_some(tiny)}")
    return entries


def warn_of(lines: Sequence[int], cause: str, warn: Warn) -> None:
    if lines:
        plural = "s" * (len(lines) > 1)
        warn(f"{len(lines):,} row{plural} {cause}: line{plural} {_some(list(map(str, lines)))}")


def _some(items: Sequence[str], most: int = 8) -> str:
    return ", ".join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def _rows(path: Path, chosen: dict[str, str | None], warn: Warn, *, labelled: bool) -> Iterator[tuple[Entry, str]]:
    names = _HEADERS | {role: (name,) for role, name in chosen.items() if name}
    table = read_table(path, [name for role in ("text", "label", "site", "id") for name in names[role]])
    columns = {role: table.column(*names[role]) for role in names}
    if columns["text"] is None and (chosen["text"] or columns["site"] is None):
        raise _missing(path, table, repr(chosen["text"]) if chosen["text"] else "'text' or 'site'", "text")
    if labelled and columns["label"] is None:
        raise _missing(path, table, repr(names["label"][0]), "label")
    named = max(index for index, name in enumerate(table.columns, 1) if name)
    overfull = []
    for position, row in enumerate(table.rows, 1):
        cells = {role: "" if column is None else row.cells[column] for role, column in columns.items()}
        if any(row.cells[named:]):
            overfull.append(row.number)
        if len(cells["text"]) > MAX_TEXT_CHARACTERS:
            raise MineradorError(
                f"{path}, line {row.number}: the text is longer than {MAX_TEXT_CHARACTERS:,} characters"
            )
        name = cells["id"] if columns["id"] is not None else cells["site"] or str(position)
        yield Entry(row.number, name, cells["text"], cells["site"], cells["company"] or cells["site"]), cells["label"]
    warn_of(overfull, "with more cells than the header has names, as when a quote is missing", warn)


def _missing(path: Path, table: Table, wanted: str, role: str) -> MineradorError:
    found = _some([repr(name[:40]) for name in table.columns])
    return MineradorError(f"{path} has no column {wanted}, only {found}; name the right one with --{role}-column")


def _labels_by_cell(cells: Counter[str], warn: Warn) -> dict[str, tuple[str, ...]]:
    """Spellings that differ only in case or accents become the commonest of them."""
    parts = {cell: list(filter(None, map(tidy, _LABEL_SEPARATOR.split(cell)))) for cell in cells}
    alone = {fold(label) for labels in parts.values() for label in labels}
    parts = {cell: [piece for label in labels for piece in _comma_list(label, alone)] for cell, labels in parts.items()}
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for cell, labels in parts.items():
        for label in labels:
            spellings[fold(label)][label] += cells[cell]
    usual = {key: found.most_common(1)[0][0] for key, found in spellings.items()}
    if merged := [" = ".join(found) for found in spellings.values() if len(found) > 1]:
        warn(f"labels taken to be the same: {_some(merged)}")
    return {cell: tuple(sorted({usual[fold(label)] for label in labels})) for cell, labels in parts.items()}


def _comma_list(label: str, alone: set[str]) -> list[str]:
    # "Law, Government" may be one name. It is two only where each is also used by itself.
    pieces = [piece.strip() for piece in label.split(",")]
    return pieces if all(fold(piece) in alone for piece in pieces) else [label]


def _without_duplicates(entries: Sequence[Entry], warn: Warn) -> list[Entry]:
    twins: dict[bytes, list[Entry]] = defaultdict(list)
    kept, repeated = [], []
    for entry in entries:
        earlier = twins[sha256(tidy(entry.text or entry.site).lower().encode()).digest()]
        if any(other.labels == entry.labels for other in earlier):
            repeated.append(entry.line)
            continue
        earlier.append(entry)
        # Equal texts count as one company's, or one could be tested on the other.
        first = earlier[0]
        kept.append(replace(entry, company=fold(first.company) or f"line {first.line}"))
    warn_of(repeated, "left out as duplicates", warn)
    conflicts = sorted(entry.line for same in twins.values() if len(same) > 1 for entry in same)
    warn_of(conflicts, "in conflict, with the same text or site but other labels", warn)
    return kept
