"""Polite requests for one site: robots.txt first, then each in its turn, and once more after a passing failure."""

import asyncio
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from http import HTTPStatus

from yarl import URL

from minerador.page.page import MAX_PAGE_BYTES, Page
from minerador.page.site import Status
from minerador.sources.crawler.answers import TOO_MANY, Answer, now
from minerador.sources.crawler.connection import Connection
from minerador.sources.crawler.failures import Cause, FetchError, HostNotHeld
from minerador.sources.crawler.forwarding import refresh_address
from minerador.sources.crawler.pacing import Pacer
from minerador.sources.crawler.refreshing import Refresh
from minerador.sources.crawler.robots import MAX_ROBOTS_BYTES, MAX_ROBOTS_REDIRECTS, Robots
from minerador.sources.crawler.urls import http_url
from minerador.sources.limits import MAX_REDIRECTS
from minerador.sources.media import Wanted
from minerador.sources.names import is_parking_service, is_platform, site_name
from minerador.sources.options import CrawlOptions

_PAUSE_AFTER_FAILURE = 0.5
_PAUSE_AFTER_TOO_MANY = 5.0
_MAX_KEPT_BYTES = 20_000_000
_MOVED_FOR_GOOD = (HTTPStatus.MOVED_PERMANENTLY, HTTPStatus.PERMANENT_REDIRECT)

Hop = Callable[[URL, URL], None]
"""Told of each redirect before it is followed. It refuses by raising FetchError."""


class Fetcher:
    def __init__(self, connection: Connection, pacer: Pacer, options: CrawlOptions, refresh: Refresh) -> None:
        self._connection = connection
        self._pacer = pacer
        self._delay = options.delay
        self._refresh = refresh
        self._robots: dict[URL, Robots | FetchError] = {}
        self._has_asked = False
        self._browser_files: dict[URL, Answer] = {}
        self._browser_turn = asyncio.Lock()
        self._deadline = time.monotonic() + options.site_seconds
        self.held_hosts: Collection[str] | None = None
        """While this is set, a request to any other host raises HostNotHeld."""
        self.notes: list[str] = []
        """What the user should know about the fetching of this site."""

    def may_be_allowed(self, url: URL) -> bool:
        """Judges by the robots.txt files read so far."""
        robots = self._robots.get(url.origin())
        return not isinstance(robots, Robots) or robots.allows(url)

    @contextmanager
    def on_any_host(self) -> Iterator[None]:
        """For a page's scripts, which come from anywhere."""
        held, self.held_hosts = self.held_hosts, None
        try:
            yield
        finally:
            self.held_hosts = held

    def platform_of(self, url: URL) -> str | None:
        return self._pacer.platform_of(url)

    async def page(self, url: URL, hop: Hop, wanted: Wanted, *, retry: bool) -> Page:
        for _ in range(MAX_REDIRECTS + 1):
            stored = self._refresh.stored(url)
            delay = await self._permission(url)
            answer = await self._ask(url, delay, MAX_PAGE_BYTES, wanted.may_hold, _conditions(stored), retry=retry)
            if answer.status == HTTPStatus.NOT_MODIFIED and stored:
                return replace(stored, url=str(url), fetched_at=now())
            if answer.location:
                onward = _location(answer)
            else:
                page = self._page_of(answer, wanted)
                if (refreshed := refresh_address(page, answer.header("Refresh"))) is None:
                    return page
                onward = refreshed
            self._refresh.redirected(url, onward, for_good=answer.status in _MOVED_FOR_GOOD)
            hop(url, onward)
            url = onward
        raise FetchError(f"more than {MAX_REDIRECTS} redirects", Cause.LIMIT)

    def _page_of(self, answer: Answer, wanted: Wanted) -> Page:
        try:
            return answer.page(wanted)
        except FetchError as error:
            if error.cause == Cause.GONE:
                self._refresh.gone(answer.url)
            raise

    async def file(self, url: URL, script_headers: Mapping[str, str] | None = None) -> Answer:
        """Anything that is not a page. What a script asks for waits for Crawl-delay alone."""
        origin = url.origin()
        for _ in range(MAX_REDIRECTS + 1):
            delay = await self._permission(url)
            if script_headers is not None:
                delay = (await self.robots(url)).delay
            headers = script_headers if url.origin() == origin else None
            answer = await self._ask(url, delay, MAX_PAGE_BYTES, headers=headers, retry=False)
            if answer.is_wall:
                raise answer.failure()
            if not answer.location:
                return answer
            url = _location(answer)
        raise FetchError(f"more than {MAX_REDIRECTS} redirects", Cause.LIMIT)

    async def browser_file(self, url: URL, headers: Mapping[str, str]) -> Answer:
        """The pages of a site share their scripts, so each is fetched once."""
        async with self._browser_turn:
            if url in self._browser_files:
                return self._browser_files[url]
            answer = await self.file(url, headers)
            has_room = sum(len(kept.body) for kept in self._browser_files.values()) < _MAX_KEPT_BYTES
            if has_room and answer.status != HTTPStatus.UNAUTHORIZED:
                self._browser_files[url] = answer
            return answer

    async def robots(self, url: URL) -> Robots:
        origin = url.origin()
        if origin not in self._robots:
            try:
                self._robots[origin] = await self._read_robots(origin.with_path("/robots.txt"))
            except FetchError as error:
                self._robots[origin] = _without_robots(error)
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
            answer = await self._ask(url, self._delay, MAX_ROBOTS_BYTES, retry=True)
            if answer.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                raise answer.failure()
            if not answer.location:
                return self._robots_in(answer)
            onward = http_url(answer.location, url)
            if onward is None or is_platform(onward.raw_host or "") or is_parking_service(onward.raw_host or ""):
                break
            url = onward
        return Robots()

    def _robots_in(self, answer: Answer) -> Robots:
        body = answer.body if answer.status < HTTPStatus.MULTIPLE_CHOICES else b""
        if len(body) > MAX_ROBOTS_BYTES and not Wanted.HTML.holds("text/plain", body):
            self.notes.append(f"only the first {MAX_ROBOTS_BYTES // 1024} KiB of robots.txt were read")
        robots = Robots(body)
        if answer.url.raw_path == "/robots.txt":
            self._robots[answer.url.origin()] = robots
        return robots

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
            self._pacer.place(url, answer.platform, self._connection.server_of(url))
            if answer.may_pass:
                raise await self._after_backing_off(answer)
        except FetchError as error:
            if retry and error.temporary and error.cause in (Cause.ANSWER, Cause.BROKEN):
                return await self._ask(url, delay, limit, wanted, headers, retry=False)
            raise
        return answer

    async def _after_backing_off(self, answer: Answer) -> FetchError:
        """Waits here and not before the next request, since that may come from another process."""
        failure = answer.failure()
        asked = failure.retry_after
        usual = _PAUSE_AFTER_TOO_MANY if answer.status in TOO_MANY else _PAUSE_AFTER_FAILURE
        pause = usual if asked is None else asked
        self._pacer.hold_off(answer.url, pause)
        if answer.status in TOO_MANY:
            self._pacer.slow_platform(answer.url, pause)
        if time.monotonic() + pause < self._deadline:
            await asyncio.sleep(pause)
            failure.retry_after = None
        elif asked:
            reason = f"{failure.reason}; it asks us to wait {asked:.0f} seconds"
            return FetchError(reason, Cause.NO_TIME, failure.status, temporary=True, retry_after=asked)
        return failure


def _location(answer: Answer) -> URL:
    url = http_url(answer.location, answer.url)
    if url is None:
        raise FetchError("it redirects to something that is not a web address", Cause.RULE)
    return url


def _conditions(stored: Page | None) -> dict[str, str] | None:
    if stored is None:
        return None
    conditions = {"If-None-Match": stored.etag, "If-Modified-Since": stored.last_modified}
    return {name: value for name, value in conditions.items() if value}


def _without_robots(error: FetchError) -> FetchError:
    if error.cause == Cause.ANSWER and error.status == Status.UNREACHABLE:
        reason = f"robots.txt could not be read ({error.reason}), which forbids all pages"
        return FetchError(reason, Cause.ANSWER, Status.REFUSED, temporary=error.temporary)
    return error
