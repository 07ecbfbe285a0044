"""From a target to its site. Whatever goes wrong with one site becomes its status."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from minerador.errors import MineradorError
from minerador.page.page import Page
from minerador.page.site import Site, Status
from minerador.sources.folders import read_folder
from minerador.sources.options import CrawlOptions
from minerador.sources.target import Target

if TYPE_CHECKING:
    import aiohttp


class NetworkDown(MineradorError):
    """Our own network or proxy is down, so that no site can be judged."""


def load_saved(target: Target) -> Site:
    """The site of a target that needs no network."""
    if target.refusal:
        return Site(target.name, status=target.refusal[0], reason=target.refusal[1])
    assert target.folder
    return Site(target.name, tuple(read_folder(target.name, target.folder)))


class SiteLoader:
    """Loads any number of sites at once, on one event loop."""

    def __init__(self, options: CrawlOptions) -> None:
        self._options = options
        self._session: aiohttp.ClientSession | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._session:
            await self._session.close()

    async def load(self, target: Target, previous: Sequence[Page] = ()) -> Site:
        if target.url is None:
            return load_saved(target)
        import aiohttp

        self._session = self._session or aiohttp.ClientSession()
        urls = [target.url if target.url[0] != "/" else "http:" + target.url]
        pages = []
        for url in urls:
            try:
                async with self._session.get(url, proxy=self._options.proxy) as response:
                    page = Page(url, await response.read(), response.headers.get("Content-Type", ""))
            except aiohttp.ClientError as error:
                return Site(target.name, status=Status.UNREACHABLE, reason=str(error), temporary=True)
            pages.append(page)
            for link in page.links:
                found = page.resolve(link.href) or ""
                if found.startswith(urls[0]) and found not in urls and len(urls) < self._options.max_pages:
                    urls.append(found)
        return Site(target.name, tuple(pages))
