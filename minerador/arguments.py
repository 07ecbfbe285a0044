"""Lets the Python API take one path or URL wherever it takes several."""

from collections.abc import Iterable
from os import PathLike, fspath

StrPath = str | PathLike[str]
Paths = StrPath | Iterable[StrPath]


def each(paths: Paths) -> list[str]:
    return [fspath(paths)] if isinstance(paths, str | PathLike) else [fspath(path) for path in paths]
