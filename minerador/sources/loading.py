"""From a target to its site. Whatever goes wrong with one site becomes its status."""

from collections.abc import Callable, Collection, Iterator, Sequence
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
        return _saved_site(target)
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


def _saved_site(target: Target) -> Site:
    notes: list[str] = []
    pages, is_whole = _within_limits(_saved_pages(target, notes.append))
    if not is_whole:
        notes.append(f"stopped early: more than {MAX_SAVED_PAGES:,} pages or {MAX_SITE_BYTES // 1_000_000} MB")
    if target.cut_pages:
        notes.append(f"{len(target.cut_pages)} cut short in the archive, such as {target.cut_pages[0]}")
    site = assemble(target.name, pages)
    is_cut = not is_whole or bool(target.cut_pages)
    return replace(site, notes=(*notes, *site.notes), catalogue_cut=is_cut, temporary=False)


def _saved_pages(target: Target, note: Callable[[str], None]) -> Iterator[Page]:
    if target.folder:
        folders = (target.folder, *target.other_folders)
        return (page for folder in folders for page in read_folder(target.name, folder, note))
    from minerador.sources.warc.records import read_page

    return map(read_page, target.records)


def _within_limits(pages: Iterator[Page]) -> tuple[list[Page], bool]:
    """The first pages, and whether they are all."""
    taken: list[Page] = []
    size = 0
    for page in pages:
        size += len(page.body)
        if len(taken) == MAX_SAVED_PAGES or size > MAX_SITE_BYTES:
            return taken, False
        taken.append(page)
    return taken, True
