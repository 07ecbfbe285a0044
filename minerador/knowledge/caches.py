"""What the Prolog and RDF caches share: where they lie, and when they must start again."""

import hashlib
import logging
import os
from functools import cache
from pathlib import Path

from minerador.resources import cache_folder, resource
from minerador.store.store import Store

FORMAT_VERSION = 1
"""Raise it whenever a record would give other facts or triples."""

_WORTH_A_NOTE = 2000


def cache_path(store: Store, name: str) -> Path:
    """A folder in the knowledge base's cache, or in the user's if the knowledge base is read-only."""
    writable = os.access(store.folder, os.W_OK)
    root = store.folder / "cache" if writable else cache_folder() / "knowledge" / store.identity
    (root / name).mkdir(parents=True, exist_ok=True)
    return (root / name).resolve()


def fingerprint(store: Store) -> str:
    """Changes with anything but the records that the facts depend on."""
    return digest(f"{FORMAT_VERSION} {_shipped()} {store.identity} {store.extensions_digest()}".encode())


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def announce(count: int, form: str) -> None:
    if count >= _WORTH_A_NOTE:
        logging.getLogger(__name__).info(f"Turning {count:,} records into {form}; later questions will reuse them.")


@cache
def _shipped() -> str:
    names = ("company.ttl", "industries.ttl", "products/kinds.tsv")
    return digest(b"".join(resource("ontology", name).read_bytes() for name in names))
