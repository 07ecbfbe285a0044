"""The Oxigraph store in the knowledge base's cache.

Oxigraph allows no reader beside a writer. So a folder is never written once it has its name: a new version starts as
a copy of the last, made of hard links, takes the changed records, and is then renamed into place.
"""

import os
import shutil
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from minerador.errors import MineradorError
from minerador.knowledge.caches import DRAFT, cache_path, fingerprint, remove_abandoned
from minerador.store.store import Store


def current_version(store: Store) -> Path:
    """The folder of a store that holds the records as they are now."""
    root, kind, revision = cache_path(store, "rdf"), fingerprint(store), store.revision()
    wanted = root / f"{kind}-{revision}"
    if not wanted.is_dir():
        started = time.time()
        earlier = [number for path in root.glob(f"{kind}-*") if (number := int(path.name.split("-")[1])) < revision]
        try:
            _build(store, wanted, max(earlier, default=None))
        except (OSError, RuntimeError) as error:
            raise MineradorError(f"cannot write the cache in {root}, which is safe to delete: {error}") from error
        _remove_older(root, wanted, started)
        remove_abandoned(root)
    return wanted


def _build(store: Store, wanted: Path, since: int | None) -> None:
    from minerador.knowledge.rdf.loading import load_changes

    with tempfile.TemporaryDirectory(prefix=DRAFT, dir=wanted.parent) as scratch:
        draft = Path(scratch, "store")
        if since is not None and not _copied(wanted.with_name(f"{wanted.name.split('-')[0]}-{since}"), draft):
            since = None
        load_changes(store, draft, since)
        try:
            draft.rename(wanted)
        except OSError:
            if not wanted.is_dir():  # Otherwise another process has just made the same.
                raise


def _copied(source: Path, draft: Path) -> bool:
    """False if another process removed the source meanwhile."""
    with suppress(OSError):
        shutil.copytree(source, draft, copy_function=_link_or_copy)
    if source.is_dir() and draft.is_dir() and len(list(source.iterdir())) == len(list(draft.iterdir())):
        return True
    shutil.rmtree(draft, ignore_errors=True)
    return False


def _link_or_copy(source: str, target: str) -> None:
    if source.endswith(".sst"):  # These hold nearly all the data, and never change.
        with suppress(OSError):
            return os.link(source, target)
    shutil.copy(source, target)
    return None


def _remove_older(root: Path, kept: Path, started: float) -> None:
    for path in list(root.iterdir()):
        with suppress(OSError):
            if path != kept and not path.name.startswith(DRAFT) and path.stat().st_mtime < started:
                # Renamed first, so that nobody takes half a store for a whole one.
                shutil.rmtree(path.rename(root / f"{DRAFT}{path.name}"))
