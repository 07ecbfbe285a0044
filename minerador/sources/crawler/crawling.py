"""What the sites being crawled on one event loop share: the pace, the name look-ups, the trust and the browser."""

import asyncio
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, asynccontextmanager
from weakref import WeakValueDictionary

from yarl import URL

from minerador.errors import MineradorError
from minerador.page.page import Page
from minerador.page.site import Site
from minerador.sources.browser import find_chromium
from minerador.sources.crawler.connection import Connection
from minerador.sources.crawler.entry import enter, spellings
from minerador.sources.crawler.failures import Cause, FetchError
from minerador.sources.crawler.fetching import Fetcher
from minerador.sources.crawler.pacing import Pacer
from minerador.sources.crawler.refreshing import Refresh
from minerador.sources.crawler.rendering import Renderer
from minerador.sources.crawler.resolving import MAX_LOOKUPS_AT_ONCE
from minerador.sources.crawler.trust import Trust
from minerador.sources.crawler.walk import walk_site
from minerador.sources.options import CrawlOptions
from minerador.sources.outage import OutageWatch
from minerador.sources.target import Target


class Crawler:
    def __init__(self, options: CrawlOptions) -> None:
        self._options = options
        self._pacer = Pacer()
        self._lookups = ThreadPoolExecutor(MAX_LOOKUPS_AT_ONCE, thread_name_prefix="lookup")
        self._renderer = Renderer() if options.render else None
        self._render = self._renderer.render if self._renderer else None
        self._trust = Trust()
        self._outage = OutageWatch(self._still_answers)
        self._host_queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def aclose(self) -> None:
        self._lookups.shutdown(wait=False, cancel_futures=True)
        if self._renderer:
            await self._renderer.close()

    async def site(self, target: Target, address: str, previous: Sequence[Page], held: Collection[str] | None) -> Site:
        # The sites of a shared host go one after another, or each would spend its time waiting for the others.
        queue = self._host_queues.setdefault(target.host, asyncio.Lock())
        async with queue, self._connection(address) as connection:
            refresh = Refresh(previous)
            fetcher = Fetcher(connection, self._pacer, self._options, refresh)
            fetcher.held_hosts = held
            try:
                site = await walk_site(target, address, fetcher, refresh, self._options, self._render)
            except FetchError as error:
                site = Site(
                    target.name,
                    (),
                    error.status,
                    error.reason,
                    temporary=error.temporary,
                    retry_after=error.retry_after,
                )
                if connection.last_answered is None and not self._options.proxy:
                    await self._outage.silent(without_network=error.cause == Cause.OUR_NETWORK)
            if connection.last_answered:
                self._outage.answered(str(connection.last_answered.with_path("/robots.txt")))
            return site

    async def page(self, label: str, address: str) -> Page:
        async with self._connection(address) as connection:
            fetcher = Fetcher(connection, self._pacer, self._options, Refresh())
            try:
                async with asyncio.timeout(self._options.site_seconds):
                    return await enter(fetcher, address, None, self._render)
            except FetchError as error:
                raise MineradorError(f"cannot fetch {label}: {error.reason}") from error
            except TimeoutError as error:
                raise MineradorError(f"cannot fetch {label}: it takes too long") from error

    async def _still_answers(self, address: str) -> bool:
        url = URL(address)
        async with self._connection(address) as connection:
            try:
                async with self._pacer.turn(url, self._options.delay, float("inf")):
                    await connection.get(url, 0, lambda _: False, None)
            except FetchError:
                return False
        return True

    @asynccontextmanager
    async def _connection(self, address: str) -> AsyncIterator[Connection]:
        connection = Connection(next(spellings(address)).raw_host or "", self._options, self._lookups, self._trust)
        try:
            yield connection
        finally:
            await connection.close()


def fetch_pages(addresses: Mapping[str, str], options: CrawlOptions) -> dict[str, Page]:
    """The page at each address, under the same key. Works whether or not this thread runs an event loop."""

    if options.render:
        find_chromium()

    async def fetch_all() -> dict[str, Page]:
        async with aclosing(Crawler(options)) as crawler:
            return {key: await crawler.page(key, address) for key, address in addresses.items()}

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, fetch_all()).result()
    return asyncio.run(fetch_all())
