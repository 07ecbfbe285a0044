"""The walk through one site, from its first page until the links, the budget or the time run out."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace

from yarl import URL

from minerador.page.page import Page
from minerador.page.site import Site, Status
from minerador.sources.crawler.entry import Render, enter, settle
from minerador.sources.crawler.failures import Cause, FetchError
from minerador.sources.crawler.fetching import Fetcher, Hop
from minerador.sources.crawler.frontier import Frontier, Lead
from minerador.sources.crawler.harvest import Harvest
from minerador.sources.crawler.kinds import CATALOGUE_KINDS, Focus, Kind, kinds_needed
from minerador.sources.crawler.refreshing import Refresh
from minerador.sources.crawler.sitemaps import read_sitemaps
from minerador.sources.crawler.traps import without_noise
from minerador.sources.crawler.urls import Scope, page_key
from minerador.sources.limits import MAX_SITE_BYTES
from minerador.sources.media import Wanted, is_pdf_path
from minerador.sources.options import CrawlOptions
from minerador.sources.stand_ins import Flaw, flaw_of, is_shell
from minerador.sources.target import Target

_MAX_FAILURES_IN_A_ROW = 3
_WANTED = {Kind.FEED: Wanted.JSON, Kind.PRICE_LIST: Wanted.HTML | Wanted.PDF, Kind.PRICES: Wanted.HTML | Wanted.PDF}


class _Stop(Exception):
    """Ends the walk early. What was read is kept, and the message becomes a note."""


async def walk_site(
    target: Target, address: str, fetcher: Fetcher, refresh: Refresh, options: CrawlOptions, render: Render | None
) -> Site:
    """Raises FetchError if there is no first page."""
    walk = None
    try:
        async with asyncio.timeout(options.site_seconds):
            first = await enter(fetcher, address, Scope(target.name), render)
            fetcher.held_hosts = None
            scope, moved_to = settle(target.name, first)
            if moved_to and refresh.is_led_astray(first, scope):
                reason = f"for now it leads to {moved_to}, which is unlike it; if it has moved, `forget` it first"
                raise FetchError(reason, Cause.STAND_IN, temporary=True)
            walk = _Walk(scope, fetcher, refresh, options, render)
            await walk.start_at(first, goes_on=moved_to not in target.already_read)
    except (TimeoutError, _Stop) as stop:
        reason = str(stop) or f"the site's {options.site_seconds:g} seconds ran out"
        if walk is None:
            raise FetchError(reason, Cause.SLOW, temporary=True) from None
        fetcher.notes.append(f"stopped early: {reason}")
    return walk.site(target.name, moved_to)


class _Walk:
    def __init__(
        self, scope: Scope, fetcher: Fetcher, refresh: Refresh, options: CrawlOptions, render: Render | None
    ) -> None:
        self._scope = scope
        self._fetcher = fetcher
        self._refresh = refresh
        self._render = render
        self._focus = Focus(options.focus)
        self._frontier = Frontier(scope, self._focus, kinds_needed(options.only))
        self._harvest = Harvest(scope, self._frontier, refresh)
        self._budget = options.max_pages - 1
        self._failures: list[str] = []
        self._failures_in_a_row = 0
        self._unread: set[Lead] = set()
        """The pages that were asked for and are not known to be gone, but have not arrived."""

    async def start_at(self, first: Page, *, goes_on: bool) -> None:
        url = URL(first.url, encoded=True)
        home = self._scope.home(url)
        self._frontier.origin = url.origin()
        for asked in (url, *filter(self._refresh.was_redirected, [home])):
            self._frontier.claim(asked)
        self._frontier.add(home, Kind.PART)
        self._frontier.expect(self._harvest.stored_leads()[: self._budget])
        flaw = self._take(first, Kind.PART)
        if (flaw and flaw.replaces_site) or (flaw is None and not goes_on):
            return
        sitemaps_wanted = flaw is None
        while self._budget > 0:
            if sitemaps_wanted and self._is_time_for_sitemaps():
                sitemaps_wanted = False
                for listed in await read_sitemaps(self._fetcher, home, self._scope):
                    self._frontier.add(listed)
            if (lead := self._frontier.pop(self._budget)) is None:
                return
            await self._follow(lead)

    def _is_time_for_sitemaps(self) -> bool:
        """They cost requests, so they wait until the links offer nothing better than any other page."""
        best = self._frontier.best_kind()
        if self._focus and best not in (Kind.PART, Kind.CONTACT, Kind.FOCUS):
            return True
        if Kind.OTHER not in self._frontier.wanted:
            return best is None and not self._frontier.taken[Kind.CONTACT]
        return best in (None, Kind.OTHER, Kind.DULL)

    async def _follow(self, lead: Lead) -> None:
        self._unread.add(lead)
        if lead.link is not None:
            self._refresh.linked(lead.url)
        try:
            is_allowed = (await self._fetcher.robots(lead.url)).allows(lead.url)
            if lead.kind == Kind.FEED and not is_allowed:
                self._fetcher.notes.append("robots.txt forbids the shop's feed")
        except FetchError as error:
            self._failures.append(f"{lead.url.host}: {error.reason}")
            is_allowed = False
        if is_allowed:
            await self._fetch(lead, may_retry=True)
        else:
            await asyncio.sleep(0)  # Thousands of forbidden links must not hold up other sites, or the deadline.

    async def _fetch(self, lead: Lead, *, may_retry: bool) -> None:
        self._budget -= 1
        try:
            page = await self._fetcher.page(lead.url, self._hop(lead), _WANTED.get(lead.kind, Wanted.HTML), retry=False)
            await self._accept(lead, page)
        except FetchError as error:
            if error.cause == Cause.NO_TIME:
                raise _Stop(error.reason) from error
            if error.temporary and error.cause != Cause.SLOW and may_retry and self._budget > 0:
                await self._fetch(lead, may_retry=False)
            else:
                self._do_without(lead, error)
        else:
            self._unread.discard(lead)
            self._failures_in_a_row = 0
        if self._harvest.bytes > MAX_SITE_BYTES:
            raise _Stop(f"the site is larger than {MAX_SITE_BYTES // 1_000_000} MB")

    async def _accept(self, lead: Lead, page: Page) -> None:
        if lead.kind == Kind.FEED:
            if not self._harvest.take_feed(page):
                raise FetchError("it is not the feed's next page", Cause.ANSWER)
            return
        if self._render and is_shell(page):
            page = await self._render(page, self._fetcher)
        flaw = self._take(page, lead.kind)
        if flaw and (flaw.status == Status.BLOCKED or flaw.temporary):
            raise FetchError(flaw.reason, Cause.STAND_IN, flaw.status)

    def _take(self, page: Page, kind: Kind) -> Flaw | None:
        flaw = flaw_of(page)
        self._harvest.take(page, kind, flaw, self._fetcher.platform_of(URL(page.url, encoded=True)))
        return flaw

    def _do_without(self, lead: Lead, error: FetchError) -> None:
        is_switched_off = self._harvest.catalogue.is_guess(lead) and not error.temporary and error.cause != Cause.LIMIT
        if error.cause in (Cause.GONE, Cause.RULE) or is_switched_off:
            self._unread.discard(lead)
            return
        self._failures.append(f"{lead.url.raw_path_qs}: {error.reason}")
        if error.temporary or error.status == Status.BLOCKED or error.cause == Cause.STAND_IN:
            self._failures_in_a_row += 1
        if self._failures_in_a_row >= _MAX_FAILURES_IN_A_ROW:
            raise _Stop(f"{self._failures_in_a_row} pages in a row failed")

    def _hop(self, lead: Lead) -> Hop:
        """A redirect is free if it leads to another spelling of the page, or once back to it, as cookie checks do."""
        visited = [lead.url]

        def check(source: URL, url: URL) -> None:
            is_file = lead.kind == Kind.PRICE_LIST or (lead.kind == Kind.PRICES and is_pdf_path(url.raw_path))
            is_same = page_key(without_noise(url)) in map(page_key, map(without_noise, (source, lead.url)))
            visited.append(url)
            if not (is_file or self._scope.covers(url)) or visited.count(url) > 2:
                raise FetchError("the redirect is not followed", Cause.RULE)
            if not (is_same or is_file):
                if self._budget <= 0 or not self._frontier.claim(url):
                    raise FetchError("the redirect is not followed", Cause.RULE)
                self._budget -= 1

        return check

    def site(self, name: str, moved_to: str | None) -> Site:
        site = self._harvest.site(name, has_moved=moved_to is not None)
        if site.status == Status.NEEDS_JAVASCRIPT and self._render:
            site = replace(site, reason="the page is still empty after its scripts ran")
        if site.status != Status.OK:
            return replace(site, notes=tuple(dict.fromkeys(self._fetcher.notes)))
        return replace(
            site,
            status=Status.MOVED if moved_to else Status.OK,
            reason=moved_to and f"moved to {moved_to}",
            aliases=(moved_to,) if moved_to else (),
            catalogue_cut=self._harvest.catalogue.is_cut(self._catalogue_left()),
            notes=tuple(dict.fromkeys((*self._notes(), *site.notes))),
        )

    def _catalogue_left(self) -> Iterator[Lead]:
        for lead in (*self._unread, *self._frontier.left()):
            is_catalogue = lead.kind in CATALOGUE_KINDS
            if is_catalogue and not self._refresh.stored(lead.url) and self._fetcher.may_be_allowed(lead.url):
                yield lead

    def _notes(self) -> Iterator[str]:
        yield from self._fetcher.notes
        if self._failures:
            yield f"{len(self._failures)} not read, such as {self._failures[0]}"
        yield from self._frontier.notes.values()
