"""What every source gives: the pages of one site, or the reason why there are none."""

import re
from dataclasses import dataclass
from enum import StrEnum

from minerador.page.page import Page

_HOME_FILE = re.compile(r"(?<=/)(?:index|default|home)(?:\.\w{2,5})?$", re.I)
_NUMBER = re.compile(r"\d+")


class Status(StrEnum):
    OK = "ok"
    MOVED = "moved"
    UNREACHABLE = "unreachable"
    REFUSED = "refused by robots"
    BLOCKED = "blocked"
    PARKED = "parked"
    NEEDS_JAVASCRIPT = "needs JavaScript"
    NOT_A_SITE = "not a site of its own"
    EMPTY = "no readable page"
    INVALID = "not a web address"
    FAILED = "failed in our code"


@dataclass(frozen=True)
class Site:
    name: str
    """The key: the host without `www.`, with its port, and with its path on a shared host."""
    pages: tuple[Page, ...] = ()
    status: Status = Status.OK
    reason: str | None = None
    aliases: tuple[str, ...] = ()
    """The names that the first redirect led to."""
    catalogue_cut: bool = False
    """Whether catalogue pages were left unread when the budget ran out."""
    temporary: bool = False
    """Whether a failure may pass, so that another try is worth it."""
    notes: tuple[str, ...] = ()
    """What the user should know about the reading, such as each limit that bit. They are added to the reason."""
    retry_after: float | None = None
    """The seconds that a server which failed for a passing reason asked us to stay away."""
    carried_over: int = 0
    """How many of the pages are stored copies that stand for pages which could not be read again."""


def path_of(url: str) -> str:
    """All that follows the host and its slash."""
    return url.partition("//")[2].partition("/")[2]


def reading_order(url: str) -> tuple[int, str, str]:
    """Shallow pages first, and page 2 before page 10."""
    path = "/" + path_of(_HOME_FILE.sub("", url))
    depth = path.rstrip("/").count("/") + ("?" in path)
    return depth, _NUMBER.sub(lambda number: number[0].zfill(8), path), url
