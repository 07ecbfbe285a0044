"""What the Prolog and RDF caches share: where they lie, and when they must start again."""

import hashlib
import logging
import secrets
import shutil
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from minerador.errors import MineradorError
from minerador.resources import cache_folder, resource

if TYPE_CHECKING:  # The engine's process imports this, and starts sooner without the store.
    from minerador.store.store import Store

FORMAT_VERSION = 8
"""Raise it whenever a record would give other facts or triples."""
DRAFT = "draft-"
"""How the name of a folder starts while it is being written."""

T = TypeVar("T")

_WORTH_A_NOTE = 2000
_ABANDONED_SECONDS = 24 * 3600


def cache_path(store: "Store", name: str) -> Path:
    """A folder in the knowledge base's cache, or in the user's if the knowledge base is read-only."""
    root = _spare_root(store) if store.read_only else store.folder / "cache"
    (root / name).mkdir(parents=True, exist_ok=True)
    return (root / name).resolve()


def clear_caches(store: "Store", keep: str | None = None) -> None:
    """Remove the caches, so that no text of a forgotten site stays on the disk. Questions build them again."""
    doomed = [_spare_root(store)]
    for folder in [path for path in store.folder.glob("cache/*") if path.name != keep]:
        try:  # All are moved aside first, so that no question meets half a cache.
            doomed.append(folder.rename(folder.with_name(DRAFT + secrets.token_hex(4))))
        except OSError:
            doomed.append(folder)
    for folder in doomed:
        shutil.rmtree(folder, ignore_errors=True)


def despite_clearing(store: "Store", work: Callable[[], T]) -> T:
    """Starts the work again if it fails after the caches were cleared under it."""
    while True:
        before = _made_at(mark := cache_path(store, "mark"))
        try:
            return work()
        except (MineradorError, OSError, sqlite3.Error):
            if before and _made_at(mark) == before:
                raise


def _made_at(empty_folder: Path) -> int | None:
    with suppress(FileNotFoundError):
        return empty_folder.stat().st_mtime_ns
    return None


def _spare_root(store: "Store") -> Path:
    return cache_folder() / "knowledge" / store.identity


def fingerprint(store: "Store") -> str:
    """Changes with anything but the records that the facts depend on."""
    return digest(f"{FORMAT_VERSION} {_shipped()} {store.identity} {store.extensions_digest()}".encode())


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def remove_abandoned(folder: Path) -> None:
    """Remove the drafts that killed processes left."""
    for path in folder.glob(f"{DRAFT}*"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(path)


def announce(count: int, form: str) -> None:
    if count >= _WORTH_A_NOTE:
        logging.getLogger(__name__).info(f"Turning {count:,} records into {form}; later questions will reuse them.")


@cache
def _shipped() -> str:
    names = ("company.ttl", "industries.ttl", "products/kinds.tsv")
    return digest(b"".join(resource("ontology", name).read_bytes() for name in names))
