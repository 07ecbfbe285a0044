"""One site to mine, and where its pages are to be had."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from minerador.page.page import Page
from minerador.page.site import Status
from minerador.sources.names import is_numeric_or_local, is_platform, site_name, web_address

Columns = tuple[tuple[str, str], ...]


class RecordPlace(NamedTuple):
    path: str
    offset: int
    url: str
    fetched_at: str | None
    """A revisit gives the page at this place its own URL and date."""


@dataclass(frozen=True)
class HeldPage:
    """A page of a WARC that cannot be read from the middle. It waits on disk, and travels as the page itself."""

    read: Callable[[], Page]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.read().__reduce__()


Record = RecordPlace | HeldPage | Page


@dataclass(frozen=True)
class Target:
    """Exactly one of `url`, `folder`, `records` and `refusal` is set."""

    name: str
    columns: Columns = ()
    """The other cells of the user's row, each with its column's name."""
    url: str | None = None
    """Starts with `//` if the user gave no scheme."""
    folder: Path | None = None
    """Or a single saved page."""
    other_folders: tuple[Path, ...] = ()
    """A mirror may hold the same site twice, with `www.` and without."""
    records: tuple[Record, ...] = ()
    cut_pages: tuple[str, ...] = ()
    """The paths of those records that the archiver cut short."""
    refusal: tuple[Status, str] | None = None
    """The status and the reason of a row that names nothing to fetch."""
    already_read: tuple[str, ...] = ()
    """Sites that this run has read under another name. A crawl that lands on one ends with its first page."""
    listed_in: Path | None = None
    """The list that it is a row of."""

    @property
    def is_saved(self) -> bool:
        """Whether it loads without the network."""
        return self.url is None

    @property
    def host(self) -> str:
        """The same for all targets that one server answers for."""
        return self.name.partition("/")[0]

    def joined(self, repeat: "Target") -> "Target":
        """With what a second input for the same site adds: its cells, and its folder if the name is a domain."""
        others = self.other_folders
        if self.folder and repeat.folder and repeat.folder not in (self.folder, *others) and site_name(self.name):
            others += (repeat.folder,)
        return replace(self, columns=tuple(dict.fromkeys(self.columns + repeat.columns)), other_folders=others)


def address_target(text: str, columns: Columns = ()) -> Target | None:
    """The target for a URL or a domain, or None if the text is neither."""
    url = web_address(text)
    if url is None or (name := site_name(_as_folder(url))) is None:
        return None
    if "/" in name and is_platform(urlsplit(url).hostname or ""):
        return Target(name, columns, refusal=(Status.NOT_A_SITE, f"a page on {name.partition('/')[0]}"))
    return Target(name, columns, url=url)


def _as_folder(url: str) -> str:
    """People leave out the last slash of `localhost:8000/acme/`."""
    parts = urlsplit(url)
    is_bare_word = parts.path.count("/") == 1 and parts.path != "/" and "." not in parts.path and not parts.query
    return url + "/" if is_bare_word and is_numeric_or_local(parts.hostname or "") else url
