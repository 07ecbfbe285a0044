"""Verifies the caches, and rebuilds one that is damaged."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from minerador.knowledge.caches import cache_path
from minerador.knowledge.prolog import shards
from minerador.knowledge.rdf import versions
from minerador.store.store import Store


def check_caches(store: Store) -> list[str]:
    """A sentence for each fault that was mended. A cache that is missing or behind is no fault."""
    mended = []
    if fault := mend_prolog(store):
        mended.append(f"the Prolog cache was damaged ({fault}), and is rebuilt")
    if fault := versions.fault_in(folder := cache_path(store, "rdf")):
        shutil.rmtree(folder, ignore_errors=True)
        versions.current_version(store)
        mended.append(f"the RDF cache was damaged ({fault}), and is rebuilt")
    for index in sorted(folder.parent.glob("search/*.sqlite")):  # The workbench's.
        if fault := _fault_in(index):
            shutil.rmtree(index.parent, ignore_errors=True)
            mended.append(f"the {index.parent.name} cache was damaged ({fault}); the next question rebuilds it")
    return mended


def mend_prolog(store: Store) -> str | None:
    """What was wrong with the facts, if anything."""
    if fault := shards.fault_in(folder := cache_path(store, "prolog")):
        shutil.rmtree(folder, ignore_errors=True)
        shards.refresh(store, cache_path(store, "prolog"))
    return fault


def _fault_in(index: Path) -> str | None:
    try:
        with closing(sqlite3.connect(index)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        return str(error)
    return None if verdict == "ok" else " ".join(verdict.split())
