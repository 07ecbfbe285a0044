"""Polite requests for one site: robots.txt first, then each in its turn, and once more after a passing failure."""

import asyncio
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from http import HTTPStatus

from yarl import URL

from minerador.page.page import MAX_PAGE_BYTES, Page
from minerador.page.site import Status
from minerador.sources.crawler.connection import Answer, Connection
from minerador.sources.crawler.failures import Cause, FetchError, HostNotHeld
from minerador.sources.crawler.pacing import Pacer, retry_after
from minerador.sources.crawler.robots import MAX_ROBOTS_BYTES, MAX_ROBOTS_REDIRECTS, Robots
from minerador.sources.crawler.urls import PageKey, http_url, page_key
from minerador.sources.limits import MAX_REDIRECTS
from minerador.sources.media import is_page, may_be_page
from minerador.sources.names import is_parking_service, is_platform, site_name
from minerador.sources.options import CrawlOptions
from minerador.sources.stand_ins import flaw_of

_PAUSE_AFTER_FAILURE = 0.5
_PAUSE_AFTER_TOO_MANY = 5.0
_MAX_KEPT_BYTES = 20_000_000
_PASSING = (408, 429, 500, 502, 503, 504, *range(520, 525))
_BLOCKING = (401, 403, 406, 418, 429, 451, 999)

Hop = Callable[[URL, URL], None]
"""Told of each redirect before it is followed. It refuses by raising FetchError."""


class Fetcher:
    def __init__(
        self, connection: Connection, pacer: Pacer, options: CrawlOptions, previous: Sequence[Page] = ()
    ) -> None:
        self._connection = connection
        self._pacer = pacer
        self._delay = options.delay
        self._previous = {page.url: page for page in previous}
        self._robots: dict[URL, Robots | FetchError] = {}
        self._has_asked = False
        self._answered: set[PageKey] = set()
        self._browser_files: dict[URL, Answer] = {}
        self._browser_turn = asyncio.Lock()
        self._deadline = time.monotonic() + options.site_seconds
        self.held_hosts: Collection[str] | None = None
        """While this is set, a request to any other host raises HostNotHeld."""

    def stored_page(self, url: URL) -> Page | None:
        return self._previous.get(str(url))

    def stored_pages_not_answered_for(self) -> list[Page]:
        return [page for url, page in self._previous.items() if not self.was_answered_for(URL(url))]

    def was_answered_for(self, url: URL) -> bool:
        return page_key(url) in self._answered

    def may_be_allowed(self, url: URL) -> bool:
        """Judges by the robots.txt files read so far."""
        robots = self._robots.get(url.origin())
        return not isinstance(robots, Robots) or robots.allows(url)

    async def page(self, url: URL, hop: Hop, *, retry: bool) -> Page:
        for _ in range(MAX_REDIRECTS + 1):
            stored = self.stored_page(url)
            delay = await self._permission(url)
            answer = await self._ask(url, delay, MAX_PAGE_BYTES, may_be_page, _conditions(stored), retry=retry)
            if answer.status not in _BLOCKING:
                self._answered.add(page_key(url))
            if answer.status == HTTPStatus.NOT_MODIFIED and stored:
                return replace(stored, fetched_at=_now())
            if not answer.location:
                return _page_of(answer)
            url = _next_hop(answer, hop)
        raise FetchError(f"more than {MAX_REDIRECTS} redirects", Cause.RULE)

    async def file(self, url: URL, hop: Hop, *, for_browser: bool = False) -> Answer:
        """Anything that is not a page. What a browser needs for one page waits for Crawl-delay alone."""
        for _ in range(MAX_REDIRECTS + 1):
            delay = await self._permission(url)
            if for_browser:
                delay = (await self.robots(url)).delay
            answer = await self._ask(url, delay, MAX_PAGE_BYTES, retry=False)
            if not answer.location:
                return answer
            url = _next_hop(answer, hop)
        raise FetchError(f"more than {MAX_REDIRECTS} redirects", Cause.RULE)

    async def browser_file(self, url: URL) -> Answer:
        """The pages of a site share their scripts, so each is fetched once."""
        async with self._browser_turn:
            if url in self._browser_files:
                return self._browser_files[url]
            answer = await self.file(url, lambda *_: None, for_browser=True)
            if sum(len(kept.body) for kept in self._browser_files.values()) < _MAX_KEPT_BYTES:
                self._browser_files[url] = answer
            return answer

    async def robots(self, url: URL) -> Robots:
        origin = url.origin()
        if origin not in self._robots:
            try:
                self._robots[origin] = await self._read_robots(origin.with_path("/robots.txt"))
            except FetchError as error:
                self._robots[origin] = error
        if isinstance(found := self._robots[origin], FetchError):
            raise found
        return found

    async def _permission(self, url: URL) -> float:
        """The pause to keep before this URL, if robots.txt allows it at all."""
        robots = await self.robots(url)
        if not robots.allows(url):
            raise FetchError(f"robots.txt of {url.host} forbids {url.raw_path}", Cause.RULE, Status.REFUSED)
        is_first, self._has_asked = not self._has_asked, True
        if is_first and robots.delay > (self._deadline - time.monotonic()) / 2:
            return self._delay  # Crawl-delay stands between pages, so however long it is, one page is allowed.
        return max(self._delay, robots.delay)

    async def _read_robots(self, url: URL) -> Robots:
        for _ in range(MAX_ROBOTS_REDIRECTS + 1):
            try:
                answer = await self._ask(url, self._delay, MAX_ROBOTS_BYTES, retry=True)
            except FetchError as error:
                raise _without_robots(error) from error
            if answer.status >= 500:
                raise _without_robots(_failure_of(answer))
            onward = http_url(answer.location, url)
            if not answer.location:
                robots = Robots(answer.body if answer.status < 300 else b"")
                if url.raw_path == "/robots.txt":
                    self._robots[url.origin()] = robots
                return robots
            if onward is None or is_platform(onward.raw_host or "") or is_parking_service(onward.raw_host or ""):
                break
            url = onward
        return Robots()

    async def _ask(
        self,
        url: URL,
        delay: float,
        limit: int,
        wanted: Callable[[str], bool] | None = None,
        headers: Mapping[str, str] | None = None,
        *,
        retry: bool,
    ) -> Answer:
        if self.held_hosts is not None and (host := site_name(str(url.origin()))) and host not in self.held_hosts:
            raise HostNotHeld(host)
        try:
            async with self._pacer.turn(url, delay, self._deadline):
                answer = await self._connection.get(url, limit, wanted, headers)
            if answer.status in _PASSING:
                raise await self._after_backing_off(answer)
        except FetchError as error:
            if retry and error.temporary and error.cause in (Cause.ANSWER, Cause.BROKEN):
                return await self._ask(url, delay, limit, wanted, headers, retry=False)
            raise
        return answer

    async def _after_backing_off(self, answer: Answer) -> FetchError:
        """Waits here and not before the next request, since that may come from another process."""
        failure = _failure_of(answer)
        asked = retry_after(answer.header("Retry-After"))
        usual = _PAUSE_AFTER_TOO_MANY if answer.status == HTTPStatus.TOO_MANY_REQUESTS else _PAUSE_AFTER_FAILURE
        pause = usual if asked is None else asked
        self._pacer.hold_off(answer.url, pause)
        if time.monotonic() + pause < self._deadline:
            await asyncio.sleep(pause)
        elif asked:
            return FetchError(
                f"{failure.reason}; it asks us to wait {asked:.0f} seconds", Cause.NO_TIME, failure.status
            )
        return failure


def _next_hop(answer: Answer, hop: Hop) -> URL:
    url = http_url(answer.location, answer.url)
    if url is None:
        raise FetchError("it redirects to something that is not a web address", Cause.RULE)
    hop(answer.url, url)
    return url


def _conditions(stored: Page | None) -> dict[str, str] | None:
    if stored is None:
        return None
    conditions = {"If-None-Match": stored.etag, "If-Modified-Since": stored.last_modified}
    return {name: value for name, value in conditions.items() if value}


def _page_of(answer: Answer) -> Page:
    if answer.status >= 300:
        raise _failure_of(answer)
    if len(answer.body) > MAX_PAGE_BYTES:
        raise FetchError(f"the page is larger than {MAX_PAGE_BYTES // 1_000_000} MB", Cause.RULE, Status.EMPTY)
    if not is_page(answer.content_type, answer.body):
        raise FetchError(f"it is {answer.content_type.partition(';')[0]}, not a web page", Cause.RULE, Status.EMPTY)
    return Page(
        str(answer.url), answer.body, answer.content_type, _now(), answer.header("ETag"), answer.header("Last-Modified")
    )


def _failure_of(answer: Answer) -> FetchError:
    reason = f"HTTP {answer.status}"
    if answer.status in (403, 503):
        flaw = flaw_of(Page(str(answer.url), answer.body, answer.content_type))
        if "cf-mitigated" in answer.headers or (answer.status == 503 and flaw and flaw.status == Status.BLOCKED):
            return FetchError(f"{reason} from a bot wall", Cause.ANSWER, Status.BLOCKED)
    status = Status.BLOCKED if answer.status in _BLOCKING else Status.UNREACHABLE
    return FetchError(reason, Cause.ANSWER, status, temporary=answer.status in _PASSING)


def _without_robots(error: FetchError) -> FetchError:
    if error.cause == Cause.ANSWER and error.status == Status.UNREACHABLE:
        reason = f"robots.txt could not be read ({error.reason}), which forbids all pages"
        return FetchError(reason, Cause.ANSWER, Status.REFUSED, temporary=error.temporary)
    return error


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
