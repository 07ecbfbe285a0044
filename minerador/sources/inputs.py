"""Turns the user's sources (addresses, lists, folders, archives) into one target per site."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from minerador.errors import MineradorError
from minerador.sources.folders import mirrored_hosts, read_saved_page
from minerador.sources.names import site_name, without_www
from minerador.sources.target import Target, address_target
from minerador.sources.warc.files import ARCHIVE_SUFFIXES, archives_at
from minerador.text import xml_safe

__all__ = ["Target", "read_sources"]

_PAGE_SUFFIXES = (".html", ".htm", ".mhtml", ".mht", ".pdf")
_LIST_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".jsonl", ".json")
_FILE_SUFFIXES = (".gz", ".xml", *_LIST_SUFFIXES, *ARCHIVE_SUFFIXES, *_PAGE_SUFFIXES)


def read_sources(
    sources: Sequence[str],
    *,
    sites_in: Sequence[Path] = (),
    url_column: str | None = None,
    domains: Sequence[str] = (),
    warn: Callable[[str], None],
) -> Iterator[Target]:
    """Every source is checked before the first target comes. A site given twice comes twice.

    `domains` chooses among the sites in archives.
    """
    groups: list[Iterable[Target]] = []
    archives: list[Path] = []
    for source in sources:
        path = Path(source)
        if not os.path.exists(source):  # noqa: PTH110 - Path.exists raises on a URL too long for a file's name.
            groups.append([_argument_target(source)])
        elif found := archives_at(path):
            archives += found
        else:
            groups.append(_path_targets(path, url_column, warn))
    groups.extend(_subfolder_targets(parent) for parent in sites_in)
    if archives:
        from minerador.sources.warc.index import read_archives

        groups.append(read_archives(archives, domains, warn))
    elif domains:
        raise MineradorError("a domain filter chooses among the sites in WARC files, and no source is one")
    return _noting_namesakes(chain.from_iterable(groups), warn)


def _noting_namesakes(targets: Iterable[Target], warn: Callable[[str], None]) -> Iterator[Target]:
    """`acme/html` and `bolt/html` would both be the site `html`."""
    folders: dict[str, Path] = {}
    for target in targets:
        if target.folder and not site_name(target.name):
            first = folders.setdefault(target.name, target.folder)
            if first != target.folder:
                warn(f"{target.folder} is not read, because {first} has the same name; name each after its site")
        yield target


def _argument_target(source: str) -> Target:
    if "/" not in source and source.lower().endswith(_FILE_SUFFIXES):
        raise MineradorError(f"there is no file {source}")
    if target := address_target(source):
        return target
    raise MineradorError(f"{source!r} is neither a web address nor a file or folder that exists")


def _path_targets(path: Path, url_column: str | None, warn: Callable[[str], None]) -> Iterable[Target]:
    if path.is_dir():
        target = _folder_target(path)
        if len(hosts := mirrored_hosts(path)) > 1 and target.name not in hosts:
            some = ", ".join(hosts[:3])
            warn(f"{path} is taken as one site, but holds {len(hosts)}, such as {some}; --sites-in takes each")
        return [target]
    if path.suffix.lower() == ".xml":
        raise MineradorError(f"{path} is XML, not a list of sites; `minerador import` adds XML records")
    if path.name.lower().endswith(_PAGE_SUFFIXES):
        _, origin = read_saved_page(path)
        return [Target((origin and site_name(origin.url)) or xml_safe(path.stem), folder=path.absolute())]
    from minerador.sources.lists import read_list

    return read_list(path, url_column, warn)


def _folder_target(folder: Path) -> Target:
    folder = folder.resolve() if folder.name in ("", "..") else folder.absolute()
    return Target(without_www(xml_safe(folder.name)), folder=folder)


def _subfolder_targets(parent: Path) -> Iterator[Target]:
    try:
        names = sorted(path.name for path in parent.iterdir() if path.is_dir())
    except OSError as error:
        raise MineradorError(f"cannot read the folder {parent}: {error.strerror}") from error
    names = [name for name in names if not name.startswith(".") and name not in ("__MACOSX", "hts-cache")]
    if not names:
        raise MineradorError(f"{parent} has no subfolders; to mine it as one site, leave out --sites-in")
    return (_folder_target(parent / name) for name in names)
