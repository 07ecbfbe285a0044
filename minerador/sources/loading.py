"""From a target to its site. Whatever goes wrong with one site becomes its status."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from minerador.errors import MineradorError
from minerador.page.page import Page
from minerador.page.site import Site, Status
from minerador.sources.assembly import assemble
from minerador.sources.browser import find_chromium
from minerador.sources.crawler.failures import HostNotHeld
from minerador.sources.folders import read_folder
from minerador.sources.limits import MAX_SAVED_PAGES, MAX_SITE_BYTES
from minerador.sources.options import CrawlOptions
from minerador.sources.outage import NetworkDown
from minerador.sources.target import Target

if TYPE_CHECKING:
    from minerador.sources.crawler.crawling import Crawler

__all__ = ["HostNotHeld", "NetworkDown", "SiteLoader", "load_saved"]


def load_saved(target: Target) -> Site:
    """The site of a target that needs no network."""
    if target.refusal:
        return Site(target.name, status=target.refusal[0], reason=target.refusal[1])
    try:
        return _within_limits(target.name, _saved_pages(target))
    except OSError as error:
        return Site(target.name, status=Status.UNREACHABLE, reason=f"cannot be read: {error}", temporary=True)
    except Exception as error:
        return _failed(target, error)


class SiteLoader:
    """Loads any number of sites at once, on one event loop."""

    def __init__(self, options: CrawlOptions) -> None:
        self._options = options
        self._crawler: Crawler | None = None
        if options.render:
            find_chromium()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._crawler:
            await self._crawler.aclose()

    async def load(self, target: Target, previous: Sequence[Page] = (), held: Collection[str] | None = None) -> Site:
        """`previous` are the site's stored pages, which are asked for only if they have changed.

        `held` are the hosts that no other process is crawling. If the way to the first page leaves them, this raises
        HostNotHeld. Otherwise it raises only for a fault that would spoil every site: NetworkDown, or no browser.
        """
        if target.url is None:
            return load_saved(target)
        if self._crawler is None:
            from minerador.sources.crawler.crawling import Crawler

            self._crawler = Crawler(self._options)
        try:
            return await self._crawler.site(target, target.url, previous, held)
        except (MineradorError, HostNotHeld):
            raise
        except Exception as error:
            return _failed(target, error)


def _failed(target: Target, error: Exception) -> Site:
    return Site(target.name, status=Status.FAILED, reason=f"{type(error).__name__}: {error}")


def _saved_pages(target: Target) -> Iterator[Page]:
    if target.folder:
        return (page for folder in (target.folder, *target.other_folders) for page in read_folder(target.name, folder))
    from minerador.sources.warc.records import read_page

    return filter(None, map(read_page, target.records))


def _within_limits(name: str, pages: Iterator[Page]) -> Site:
    taken: list[Page] = []
    size = 0
    for page in pages:
        size += len(page.body)
        if len(taken) == MAX_SAVED_PAGES or size > MAX_SITE_BYTES:
            limits = f"{MAX_SAVED_PAGES:,} pages or {MAX_SITE_BYTES // 1_000_000} MB"
            site = assemble(name, taken)
            return replace(site, reason=site.reason or f"stopped early: more than {limits}", catalogue_cut=True)
        taken.append(page)
    return assemble(name, taken)
