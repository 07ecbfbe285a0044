"""The pages in a folder, or in one saved file, with the URLs that they stand for."""

import os
import re
import stat
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from minerador.page.page import MAX_PAGE_BYTES, Page
from minerador.page.pdf.reading import is_pdf
from minerador.sources.compression import UnpackingError, unpack
from minerador.sources.media import is_asset_path, looks_like_html
from minerador.sources.mirrors import Origin, is_asset_folder, is_mirror_furniture, stated_origin, unpack_mhtml
from minerador.sources.names import site_name, without_www
from minerador.text import xml_safe

_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml", ".pdf")
_MHTML_SUFFIXES = (".mhtml", ".mht")
_NOT_THE_SITE = ("__MACOSX", "node_modules")
_UNREADABLE = (OSError, UnpackingError, RecursionError)
_SNIFFED_BYTES = 4096
_DOCUMENT_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)", re.I)
_INDEX_FILE = re.compile(r"(?<![^/])index\.html?(?=$|\?)")


def read_folder(name: str, folder: Path, note: Callable[[str], None]) -> Iterator[Page]:
    """Shallow pages come first. A file that cannot be read costs only itself."""
    if stat.S_ISREG(folder.stat().st_mode):
        root, paths = folder.parent, [PurePosixPath(folder.name)]
    else:
        root, paths = _own_files(name, folder)
    unread = []
    for path in paths:
        try:
            body, origin = _read_file(root / path)
        except _UNREADABLE:
            unread.append(path)
            continue
        if body is not None and not is_mirror_furniture(body):
            url, fetched_at = origin if origin and _is_credible(origin, name) else Origin(_url(name, path))
            yield Page(url, body, "application/pdf" if is_pdf(body) else "", fetched_at)
    if unread:
        note(f"{len(unread)} not read, such as {xml_safe(str(unread[0]))}")


def read_saved_page(path: Path) -> tuple[bytes | None, Origin | None]:
    try:
        return _read_file(path)
    except _UNREADABLE:
        return None, None


def _read_file(path: Path) -> tuple[bytes | None, Origin | None]:
    """No bytes for a file that is neither a page nor a PDF, which its content decides unless its name says so."""
    name = path.name.lower()
    if not path.is_file():
        return None, None
    with path.open("rb") as file:
        body = file.read(_SNIFFED_BYTES)
        if name.endswith(_MHTML_SUFFIXES):
            return unpack_mhtml(body + file.read(MAX_PAGE_BYTES))
        if not (name.removesuffix(".gz").endswith(_PAGE_SUFFIXES) or is_pdf(body) or _is_html(name, body)):
            return None, None
        body = unpack(body + file.read(MAX_PAGE_BYTES), "", MAX_PAGE_BYTES)
    return body, stated_origin(body)


def mirrored_hosts(folder: Path) -> list[str]:
    """The sites whose home pages lie in subfolders named after them."""
    return sorted({name for page in folder.glob("*/index.htm*") if (name := site_name(page.parent.name))})


def _is_html(name: str, start: bytes) -> bool:
    if is_asset_path(name.partition("?")[0]) or name.endswith(".md"):
        return bool(_DOCUMENT_START.match(start))
    return looks_like_html(start)


def _own_files(name: str, folder: Path) -> tuple[Path, list[PurePosixPath]]:
    """A mirror keeps each host in a folder of its own. Only the site's is read, and it is the root of the URLs."""
    paths = sorted(_files(folder), key=lambda path: (len(path.parts), path))
    in_folders = Counter(path.parts[0] for path in paths if len(path.parts) > 1 and not is_asset_path(path.name))
    hosts = [host for host, _ in in_folders.most_common() if "." in host and site_name(host.partition("_")[0])]
    own = [host for host in hosts if without_www(host) == name]
    is_httrack = (folder / "hts-cache").is_dir() or (folder / "hts-log.txt").exists()
    has_own_pages = any(len(path.parts) == 1 and not is_asset_path(path.name) for path in paths)
    is_mirror = hosts and (is_httrack or (not has_own_pages and (own or len(hosts) == len(in_folders))))
    if not is_mirror or (not is_httrack and not own and site_name(name)):
        return folder, paths
    host = (own or hosts)[0]
    return folder / host, [path.relative_to(host) for path in paths if path.parts[0] == host]


def _files(folder: Path) -> Iterator[PurePosixPath]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [
            name
            for name in folders
            if not name.startswith(".") and name not in _NOT_THE_SITE and not is_asset_folder(name, files)
        ]
        relative = PurePosixPath(Path(parent).relative_to(folder).as_posix())
        yield from (relative / name for name in files if not name.startswith("."))


def _is_credible(origin: Origin, name: str) -> bool:
    """Sites are often built on a page saved from another site, note and all."""
    return site_name(name) is None or site_name(origin.url) == site_name(name)


def _url(name: str, path: PurePosixPath) -> str:
    # wget keeps a page's query in its file name.
    relative = quote(_INDEX_FILE.sub("", str(path)), safe="/?=&,;:@+~", errors="surrogateescape")
    return f"http://{name}/{relative}"
