"""The Oxigraph store in the knowledge base's cache.

Oxigraph allows no reader beside a writer. So a folder is never written once it has its name: a new version starts as
a copy of the last, made of hard links, takes the changed records, and is then renamed into place. Whoever makes
one removes the older ones, so a reader may lose its version at any moment, and then takes the current one.
"""

import math
import os
import secrets
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from minerador.errors import MineradorError
from minerador.knowledge.caches import DRAFT, cache_path, fingerprint, remove_abandoned

if TYPE_CHECKING:  # The process that answers SPARQL starts sooner without the store.
    import pyoxigraph

    from minerador.store.store import Store


VOCABULARY = "vocabulary.json"
"""In each version: the terms that the ontology gives, whether or not a record uses them."""

T = TypeVar("T")


class UnreadableError(Exception):
    """A version could not be opened or read: it is gone, or damaged."""


def open_version(folder: Path) -> "pyoxigraph.Store":
    import pyoxigraph

    try:
        return pyoxigraph.Store.read_only(str(folder))
    except (OSError, RuntimeError) as error:
        raise UnreadableError(error) from error


def read_current(choose: Callable[[], Path], read: Callable[[Path], T]) -> T:
    """What `read` gives for the version that `choose` picks. A damaged version is made again, once."""
    rebuilt = False
    while True:
        folder = choose()
        try:
            return read(folder)
        except UnreadableError as error:
            if not folder.is_dir():
                continue
            if rebuilt:
                raise MineradorError(f"cannot read {folder}, which is safe to delete: {error}") from error
            _remove_older(folder.parent, math.inf)
            rebuilt = True


def current_version(store: "Store") -> Path:
    """The folder of a store that holds the records as they are now."""
    root, kind, state = cache_path(store, "rdf"), fingerprint(store), store.state()
    held = {_state_of(folder): folder for folder in root.glob(f"{kind}_*")}
    if state in held:
        return held[state]
    # No name is used twice, so a folder that is still there after a failed reading was there all along.
    wanted, started = root / f"{kind}_{state}_{secrets.token_hex(4)}", time.time()
    try:
        _build(store, wanted, list(held.values()))
    except (OSError, RuntimeError) as error:
        raise MineradorError(f"cannot write the cache in {root}, which is safe to delete: {error}") from error
    _remove_older(root, started, kept=wanted)
    remove_abandoned(root)
    return wanted


def fault_in(root: Path) -> str | None:
    """Reads every triple of every version, which makes RocksDB verify its checksums."""
    for folder in root.glob("*_*"):
        try:
            if not folder.name.startswith(DRAFT):
                sum(1 for _ in open_version(folder))
        except (UnreadableError, OSError, RuntimeError) as error:
            if folder.is_dir():
                return str(error)
    return None


def _state_of(folder: Path) -> str:
    return folder.name.partition("_")[2].rpartition("_")[0]


def _build(store: "Store", wanted: Path, earlier: list[Path]) -> None:
    from minerador.knowledge.rdf.loading import load_all

    with tempfile.TemporaryDirectory(prefix=DRAFT, dir=wanted.parent) as scratch:
        draft = Path(scratch, "store")
        if not any(_updated(store, source, draft) for source in earlier):
            load_all(store, draft)
        draft.rename(wanted)


def _updated(store: "Store", source: Path, draft: Path) -> bool:
    """False if the source is damaged, was removed meanwhile, or comes from a database that a backup has replaced."""
    from minerador.knowledge.rdf.loading import load_changes

    if (changed := store.changed_since(_state_of(source))) is None:
        return False
    with suppress(OSError, RuntimeError):
        shutil.copytree(source, draft, copy_function=_link_or_copy)
        if source.is_dir():
            load_changes(store, draft, changed)
            return True
    shutil.rmtree(draft, ignore_errors=True)
    return False


def _link_or_copy(source: str, target: str) -> None:
    if source.endswith(".sst"):  # These hold nearly all the data, and never change.
        with suppress(OSError):
            return os.link(source, target)
    shutil.copy(source, target)
    return None


def _remove_older(root: Path, started: float, kept: Path | None = None) -> None:
    for path in list(root.iterdir()):
        with suppress(OSError):
            if path != kept and not path.name.startswith(DRAFT) and path.stat().st_mtime < started:
                # Renamed first, so that nobody takes half a store for a whole one.
                shutil.rmtree(path.rename(root / f"{DRAFT}{path.name}"))
