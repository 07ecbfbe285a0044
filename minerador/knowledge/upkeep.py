"""Verifies the Prolog and RDF caches, and rebuilds one that is damaged."""

import shutil

from minerador.knowledge.caches import cache_path
from minerador.knowledge.prolog import shards
from minerador.knowledge.rdf import versions
from minerador.store.store import Store


def check_caches(store: Store) -> list[str]:
    """A sentence for each fault that was mended. A cache that is missing or behind is no fault."""
    mended = []
    if fault := shards.fault_in(folder := cache_path(store, "prolog")):
        shutil.rmtree(folder, ignore_errors=True)
        shards.refresh(store, cache_path(store, "prolog"))
        mended.append(f"the Prolog cache was damaged ({fault}), and is rebuilt")
    if fault := versions.fault_in(folder := cache_path(store, "rdf")):
        shutil.rmtree(folder, ignore_errors=True)
        versions.current_version(store)
        mended.append(f"the RDF cache was damaged ({fault}), and is rebuilt")
    return mended
