"""What every source gives: the pages of one site, or the reason why there are none."""

from dataclasses import dataclass
from enum import StrEnum

from minerador.page.page import Page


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
