"""Turns the user's sources (addresses, lists, folders, archives) into one target per site."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from minerador.errors import MineradorError
from minerador.sources.lists import read_list
from minerador.sources.names import without_www
from minerador.sources.target import Target, address_target

__all__ = ["Target", "read_sources"]

_FILE_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods", ".jsonl", ".warc", ".gz", ".html", ".htm")


def read_sources(
    sources: Sequence[str],
    *,
    sites_in: Sequence[Path] = (),
    url_column: str | None = None,
    domains: Sequence[str] = (),
    warn: Callable[[str], None],
) -> Iterator[Target]:
    """Every source is checked before the first target comes. A site given twice comes twice."""
    groups: list[Iterable[Target]] = []
    for source in sources:
        path = Path(source)
        if source and path.is_dir():
            groups.append([_folder_target(path)])
        elif source and path.exists():
            groups.append(read_list(path, url_column))
        else:
            groups.append([_argument_target(source)])
    groups.extend(_subfolder_targets(parent) for parent in sites_in)
    return chain.from_iterable(groups)


def _argument_target(source: str) -> Target:
    if "://" not in source and "/" not in source and source.lower().endswith(_FILE_SUFFIXES):
        raise MineradorError(f"there is no file {source}")
    if target := address_target(source):
        return target
    raise MineradorError(f"{source!r} is neither a web address nor a file or folder that exists")


def _folder_target(folder: Path) -> Target:
    folder = folder.resolve() if folder.name in ("", "..") else folder.absolute()
    return Target(without_www(folder.name), folder=folder)


def _subfolder_targets(parent: Path) -> Iterator[Target]:
    try:
        names = sorted(path.name for path in parent.iterdir() if path.is_dir() and not path.name.startswith("."))
    except OSError as error:
        raise MineradorError(f"cannot read the folder {parent}: {error.strerror}") from error
    if not names:
        raise MineradorError(f"{parent} has no subfolders; to mine it as one site, leave out --sites-in")
    return (_folder_target(parent / name) for name in names)
