"""The walk through one site, from its first page until the links, the budget or the time run out."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from yarl import URL

from minerador.page.page import Page
from minerador.page.site import Site, Status
from minerador.sources.assembly import assemble
from minerador.sources.crawler.entry import enter
from minerador.sources.crawler.failures import Cause, FetchError
from minerador.sources.crawler.fetching import Fetcher
from minerador.sources.crawler.frontier import Frontier, Lead
from minerador.sources.crawler.kinds import CATALOGUE_KINDS, Focus, Kind
from minerador.sources.crawler.sitemaps import read_sitemaps
from minerador.sources.crawler.traps import without_noise
from minerador.sources.crawler.urls import Scope, http_url, page_key
from minerador.sources.limits import MAX_SITE_BYTES
from minerador.sources.names import site_name
from minerador.sources.options import CrawlOptions
from minerador.sources.stand_ins import flaw_of
from minerador.sources.target import Target

_MAX_FAILURES_IN_A_ROW = 3
_LINKS_CHECKED = 300

Render = Callable[[Page, Fetcher], Awaitable[Page]]


class _Stop(Exception):
    """Ends the walk early. What was read is kept, and the message becomes the site's reason."""


class Walk:
    def __init__(self, target: Target, fetcher: Fetcher, options: CrawlOptions, render: Render | None) -> None:
        self._name = target.name
        self._already_read = target.already_read
        self._fetcher = fetcher
        self._options = options
        self._render = render
        self._focus = Focus(options.focus)
        self._set_scope(target.name)
        self._moved_to: str | None = None
        self._pages: dict[bytes, Page] = {}
        self._budget = options.max_pages
        self._bytes = 0
        self._failures: list[str] = []
        self._failures_in_a_row = 0
        self._unread: set[Lead] = set()
        """The pages that were asked for and are not known to be gone, but have not arrived."""

    async def run(self, address: str) -> Site:
        """Raises FetchError if there is no first page."""
        stopped = None
        try:
            async with asyncio.timeout(self._options.site_seconds):
                await self._walk(address)
        except TimeoutError:
            stopped = f"the site's {self._options.site_seconds:g} seconds ran out"
            if not self._pages:
                raise FetchError(stopped, Cause.SLOW, temporary=True) from None
        except _Stop as stop:
            stopped = str(stop)
        return self._site(stopped)

    async def _walk(self, address: str) -> None:
        first = await enter(self._fetcher, address, self._scope)
        self._fetcher.held_hosts = None
        self._budget -= 1
        if self._is_page_taken_for_folder(first):
            self._set_scope(self._name.partition("/")[0])
        home = self._settle_at(URL(first.url))
        flaw = await self._take(first, Kind.PART)
        if flaw in (Status.PARKED, Status.BLOCKED) or (flaw is None and self._moved_to in self._already_read):
            return
        sitemaps_wanted = flaw is None
        while self._budget > 0:
            if sitemaps_wanted and self._is_time_for_sitemaps():
                sitemaps_wanted = False
                with suppress(FetchError):
                    for url in await read_sitemaps(self._fetcher, home, self._scope):
                        self._frontier.add(url)
            lead = self._frontier.pop()
            if lead is None:
                return
            await self._follow(lead)

    def _is_page_taken_for_folder(self, first: Page) -> bool:
        """`localhost:8000/start` may be either. A folder redirects to `start/`, or has links into itself."""
        if "/" not in self._name or site_name(first.url) != self._name.partition("/")[0]:
            return False
        links = (http_url(first.resolve(link.href)) for link in first.links[:_LINKS_CHECKED])
        url = URL(first.url)
        return self._scope.is_own(url) and not any(
            link and self._scope.is_own(link) and page_key(link) != page_key(url) for link in links
        )

    def _set_scope(self, name: str) -> None:
        self._scope = Scope(name)
        self._frontier = Frontier(self._scope, self._focus)

    def _settle_at(self, first: URL) -> URL:
        """Makes the site the one that the first page lies in, and gives its home page."""
        if not self._scope.is_own(first):
            self._moved_to = site_name(str(first))
            if self._moved_to is None:
                raise FetchError("it leads to a malformed address", Cause.RULE)
            self._set_scope(self._moved_to)
        self._frontier.origin = first.origin()
        self._frontier.claim(first)
        home = self._scope.home(first)
        if self._fetcher.was_answered_for(home):
            self._frontier.claim(home)
        self._frontier.add(home, Kind.PART)
        return home

    def _is_time_for_sitemaps(self) -> bool:
        """They cost requests, so they wait until the links offer nothing better than any other page."""
        best = self._frontier.best_kind()
        if self._focus and best not in (Kind.PART, Kind.CONTACT, Kind.FOCUS):
            return True
        return best in (None, Kind.OTHER, Kind.DULL)

    async def _follow(self, lead: Lead, *, again: bool = False) -> None:
        if not await self._is_allowed(lead.url):
            await asyncio.sleep(0)  # Thousands of forbidden links must not hold up other sites, or the deadline.
            return
        self._budget -= 1
        self._unread.add(lead)
        try:
            page = await self._fetcher.page(lead.url, self._check_redirect, retry=False)
        except FetchError as error:
            await self._after_failure(lead, error, may_retry=not again and self._budget > 0)
            return
        if await self._take(page, lead.kind) == Status.BLOCKED:
            await self._do_without(lead, "a bot wall")
        else:
            self._unread.discard(lead)
            self._failures_in_a_row = 0

    async def _after_failure(self, lead: Lead, error: FetchError, *, may_retry: bool) -> None:
        if error.cause == Cause.NO_TIME:
            raise _Stop(error.reason) from error
        if error.temporary and error.cause != Cause.SLOW and may_retry:
            await self._follow(lead, again=True)
        elif error.temporary or error.status == Status.BLOCKED:
            await self._do_without(lead, error.reason)
        else:
            self._unread.discard(lead)

    async def _do_without(self, lead: Lead, reason: str) -> None:
        """The stored copy stands in, so that a passing failure does not look like a change."""
        self._failures.append(f"{lead.url.raw_path_qs}: {reason}")
        if stored := self._fetcher.stored_page(lead.url):
            self._unread.discard(lead)
            await self._take(stored, lead.kind)
        self._failures_in_a_row += 1
        if self._failures_in_a_row >= _MAX_FAILURES_IN_A_ROW:
            raise _Stop(f"{self._failures_in_a_row} pages in a row failed")

    def _check_redirect(self, source: URL, url: URL) -> None:
        if (
            page_key(without_noise(url)) == page_key(without_noise(source))
            and url != source
            and self._scope.covers(url)
        ):
            return  # Another spelling of the same page.
        if not self._scope.covers(url) or self._budget <= 0 or not self._frontier.claim(url):
            raise FetchError("the redirect is not followed", Cause.RULE)
        self._budget -= 1

    async def _take(self, page: Page, kind: Kind) -> Status | None:
        """Keeps the page and learns its links. Gives the status of its flaw, if it has one."""
        flaw = flaw_of(page)
        if flaw and flaw.status == Status.NEEDS_JAVASCRIPT and self._render:
            page = await self._render(page, self._fetcher)
            flaw = flaw_of(page)
        if page.body not in self._pages:
            self._pages[page.body] = page
            self._bytes += len(page.body)
            if flaw is None or flaw.status not in (Status.PARKED, Status.BLOCKED):
                self._frontier.add_links(page, kind)
        if self._bytes > MAX_SITE_BYTES:
            raise _Stop(f"the site is larger than {MAX_SITE_BYTES // 1_000_000} MB")
        return flaw.status if flaw else None

    async def _is_allowed(self, url: URL) -> bool:
        try:
            return (await self._fetcher.robots(url)).allows(url)
        except FetchError:
            return False

    def _site(self, stopped: str | None) -> Site:
        pages = list(self._pages.values())
        if stopped:
            pages += self._fetcher.stored_pages_not_answered_for()
        site = assemble(self._name, pages)
        if site.status == Status.NEEDS_JAVASCRIPT and self._render:
            site = replace(site, reason="the page is still empty after its scripts ran")
        if site.status != Status.OK:
            return site
        notes = [
            self._moved_to and f"moved to {self._moved_to}",
            stopped and f"stopped early: {stopped}",
            self._failures and f"{len(self._failures)} not read, such as {self._failures[0]}",
        ]
        return replace(
            site,
            status=Status.MOVED if self._moved_to else Status.OK,
            reason="; ".join(str(note) for note in notes if note) or None,
            aliases=(self._moved_to,) if self._moved_to else (),
            catalogue_cut=any(lead.kind in CATALOGUE_KINDS for lead in self._unread)
            or any(
                self._fetcher.may_be_allowed(url) and not (stopped and self._fetcher.stored_page(url))
                for url in islice(self._frontier.catalogue_left(), _LINKS_CHECKED)
            ),
        )
