"""What a server's answer means: a page, a redirect, or a failure that may or may not pass."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from http import HTTPStatus

from yarl import URL

from minerador.page.page import MAX_PAGE_BYTES, Page
from minerador.page.site import Status
from minerador.sources.crawler.failures import Cause, FetchError
from minerador.sources.media import Wanted, media_type
from minerador.sources.stand_ins import flaw_of
from minerador.words import entries, section

_REDIRECTS = (301, 302, 303, 307, 308)
_BLOCKING = (401, 403, 406, 418, 429, 430, 451, 999)
_GONE = (404, 410)
TOO_MANY = (429, 430)
"""Shopify has a number of its own."""
_PASSING = frozenset({408, 425, *TOO_MANY, *range(500, 600)} - {501, 505})
_MAX_RETRY_AFTER = 7 * 24 * 3600.0


@dataclass(frozen=True)
class Answer:
    url: URL
    status: int
    headers: Mapping[str, str]
    body: bytes
    """Unpacked. Empty if its type was not wanted; one byte longer than the limit if it was cut there."""

    @property
    def content_type(self) -> str:
        return self.header("Content-Type") or ""

    @property
    def location(self) -> str | None:
        return self.headers.get("Location") if self.status in _REDIRECTS else None

    @property
    def may_pass(self) -> bool:
        return self.status in _PASSING

    @property
    def is_wall(self) -> bool:
        """By its headers, or by its words where the status alone would say something else."""
        if any(name in self.headers for name in entries("stand_ins.wall.headers")):
            return True
        if self.status < HTTPStatus.MULTIPLE_CHOICES or self.status in (*_BLOCKING, *_GONE) or self.location:
            return False
        flaw = flaw_of(Page(str(self.url), self.body, self.content_type))
        return flaw is not None and flaw.status == Status.BLOCKED

    @property
    def platform(self) -> str | None:
        """The hosting platform that the headers name."""
        for platform, name, value in _platform_signs():
            if name in self.headers and value in self.headers[name].lower():
                return platform
        return None

    def header(self, name: str) -> str | None:
        """A header that is safe to store and to send back."""
        value = self.headers.get(name)
        return value if value and value.isascii() and value.isprintable() else None

    def page(self, wanted: Wanted) -> Page:
        if self.status >= HTTPStatus.MULTIPLE_CHOICES or self.is_wall:
            raise self.failure()
        if len(self.body) > MAX_PAGE_BYTES:
            raise FetchError(f"it is larger than {MAX_PAGE_BYTES // 1_000_000} MB", Cause.LIMIT, Status.EMPTY)
        if not wanted.holds(self.content_type, self.body):
            raise FetchError(f"it is {media_type(self.content_type)}, not a web page", Cause.RULE, Status.EMPTY)
        return Page(
            str(self.url), self.body, self.content_type, now(), self.header("ETag"), self.header("Last-Modified")
        )

    def failure(self) -> FetchError:
        reason = f"HTTP {self.status}"
        if self.is_wall:
            return FetchError(f"{reason} from a bot wall", Cause.ANSWER, Status.BLOCKED)
        if self.status in _GONE:
            return FetchError(reason, Cause.GONE)
        if self.status == HTTPStatus.PAYMENT_REQUIRED:
            return FetchError(f"{reason}: its host has closed the site", Cause.ANSWER, Status.PARKED)
        status = Status.BLOCKED if self.status in _BLOCKING else Status.UNREACHABLE
        wait = retry_after(self.header("Retry-After")) if self.may_pass else None
        return FetchError(reason, Cause.ANSWER, status, temporary=self.may_pass, retry_after=wait)


def retry_after(header: str | None) -> float | None:
    """The seconds that a Retry-After header asks for, given as a number or as a date. A week at most."""
    if not header:
        return None
    if header.replace(".", "", 1).isdecimal():
        return min(float(header), _MAX_RETRY_AFTER)
    try:
        moment = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    seconds = (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
    return min(max(0.0, seconds), _MAX_RETRY_AFTER)


@cache
def _platform_signs() -> list[tuple[str, str, str]]:
    signs = ((platform, sign) for platform, signs in section("hosts.hosting").items() for sign in signs)
    return [(platform, *sign.partition(": ")[::2]) for platform, sign in signs]


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
