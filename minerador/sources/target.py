"""One site to mine, and where its pages are to be had."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from minerador.page.page import Page
from minerador.page.site import Status
from minerador.sources.names import is_platform, site_name, web_address

Columns = tuple[tuple[str, str], ...]


class RecordPlace(NamedTuple):
    path: str
    offset: int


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
    records: tuple[Record, ...] = ()
    refusal: tuple[Status, str] | None = None
    """The status and the reason of a row that names nothing to fetch."""

    @property
    def is_saved(self) -> bool:
        """Whether it loads without the network."""
        return self.url is None

    @property
    def host(self) -> str:
        """The same for all targets that one server answers for."""
        return self.name.partition("/")[0]


def address_target(text: str, columns: Columns = ()) -> Target | None:
    """The target for a URL or a domain, or None if the text is neither."""
    url = web_address(text)
    if url is None or (name := site_name(url)) is None:
        return None
    if "/" in name and is_platform(urlsplit(url).hostname or ""):
        return Target(name, columns, refusal=(Status.NOT_A_SITE, f"a page on {name.partition('/')[0]}"))
    return Target(name, columns, url=url)
