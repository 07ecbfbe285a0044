"""Rows of a list that name no site. Each is kept under its place in the list, which is no lasting name."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from minerador.page.site import Status
from minerador.sources.target import Target
from minerador.store.store import Store


def placed(store: Store, targets: Iterable[Target]) -> list[Target]:
    """The targets, each unusable row under a name that no other list's has. A list given again loses its old ones."""
    targets = list(targets)
    lists: dict[Path, list[Target]] = defaultdict(list)
    for target in targets:
        if target.listed_in:
            lists[target.listed_in].append(target)
    with store.database.transaction():
        for path, rows in lists.items():
            _drop_earlier(store, path, rows)
        names: dict[tuple[Path | None, str], str] = {}
        return [_stored(store, target, names) if _is_unusable(target) else target for target in targets]


def _is_unusable(target: Target) -> bool:
    return bool(target.listed_in and target.refusal and target.refusal[0] is Status.INVALID)


def _drop_earlier(store: Store, path: Path, rows: list[Target]) -> None:
    """Drop the unusable rows that this list gave before, from this path or another."""
    given = {(_text(row.name, path), row.columns) for row in rows if _is_unusable(row)}
    earlier: dict[str, dict[int, bool]] = defaultdict(dict)
    for row in store.database.execute("SELECT id, name, columns, listed_in FROM sites WHERE listed_in IS NOT NULL"):
        if f"({path.name}" in row["name"]:
            cells = tuple(map(tuple, json.loads(row["columns"])))
            earlier[row["listed_in"]][row["id"]] = (_text(row["name"], path), cells) in given
    sites = [row.name for row in rows if not _is_unusable(row)]
    # A file with none of the sites that we know is another list, even if it was saved over the first.
    is_known = not sites or any(map(store.find_row, sites))
    if own := earlier.get(str(path)):
        same = own if is_known or all(own.values()) else {}
    else:
        same = next((held for held in earlier.values() if is_known and all(held.values())), {})
    for site_id in same:
        store.database.execute("DELETE FROM sites WHERE id = ?", site_id)
    store.database.execute("UPDATE sites SET listed_in = ?1 || ' (earlier)' WHERE listed_in = ?1", str(path))


def _text(name: str, path: Path) -> str:
    return name.rpartition(f"({path.name}")[0]


def _stored(store: Store, target: Target, names: dict[tuple[Path | None, str], str]) -> Target:
    key = target.listed_in, target.name
    if key not in names:
        names[key] = next(name for name in _names(target.name) if not store.find_row(name))
        store.database.execute(
            "INSERT INTO sites (name, landing, status, reason, columns, listed_in) VALUES (?1, ?1, ?2, ?3, ?4, ?5)",
            *(names[key], *(target.refusal or ()), json.dumps(target.columns), str(target.listed_in)),
        )
    return replace(target, name=names[key])


def _names(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name} [{number}]" for number in count(2))
