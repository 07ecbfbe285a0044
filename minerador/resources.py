"""Finds the files that ship with Minerador, and the place for indexes built from them."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def resource(*parts: str) -> Path:
    """A path under `ontology`, `kb`, `training_data` or `examples`, in a checkout and in a wheel alike."""
    packaged = _PACKAGE / "data"
    return (packaged if packaged.is_dir() else _PACKAGE.parent).joinpath(*parts)


def cache_folder() -> Path:
    """The per-user folder for what can be rebuilt at any time. It may not exist yet."""
    if chosen := os.environ.get("MINERADOR_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "minerador"
