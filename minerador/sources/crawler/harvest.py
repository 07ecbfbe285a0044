"""What a walk has gathered, and the site that it makes together with the stored pages."""

from collections.abc import Iterator
from dataclasses import replace

from yarl import URL

from minerador.page.page import Page
from minerador.page.site import Site, Status
from minerador.sources.assembly import assemble
from minerador.sources.crawler.catalogue import Catalogue
from minerador.sources.crawler.frontier import Frontier, Lead
from minerador.sources.crawler.kinds import Kind, kind_of_url
from minerador.sources.crawler.refreshing import Refresh
from minerador.sources.crawler.urls import Scope
from minerador.sources.feeds import ends_before, is_feed
from minerador.sources.stand_ins import NOT_FOUND, Flaw


class Harvest:
    def __init__(self, scope: Scope, frontier: Frontier, refresh: Refresh) -> None:
        self._scope = scope
        self._frontier = frontier
        self._refresh = refresh
        self.catalogue = Catalogue(frontier)
        self._pages: dict[bytes, Page] = {}
        self.bytes = 0

    def take(self, page: Page, kind: Kind, flaw: Flaw | None, platform: str | None) -> None:
        """Keeps the page and learns its links."""
        if flaw is None:
            self._refresh.read(page)
        elif flaw == NOT_FOUND:
            self._refresh.gone(URL(page.url, encoded=True))
        if self._keep(page) and not page.is_pdf and not (flaw and flaw.replaces_site):
            self._frontier.add_links(page, kind)
            self.catalogue.look_for_feed(page, platform)

    def take_feed(self, page: Page) -> bool:
        """Whether it is a page of a feed."""
        entries = self.catalogue.take_feed(page)
        if entries is None:
            return False
        self._refresh.read(page)
        if entries:
            self._keep(page)
        for url, stored in self._refresh.pages.items():
            if ends_before(page, entries, stored.url):
                self._refresh.gone(url)
                self._frontier.claim(url)
        return True

    def _keep(self, page: Page) -> bool:
        is_new = self._pages.setdefault(page.body, page) is page
        self.bytes += len(page.body) * is_new
        return is_new

    def site(self, name: str, *, has_moved: bool) -> Site:
        struck = {page.body for page in self._refresh.strike_stand_ins()}
        site = assemble(name, (page for page in self._pages.values() if page.body not in struck))
        if struck and not site.pages:
            reason = "the site seems to be down: its pages have turned short and alike"
            return Site(name, status=Status.UNREACHABLE, reason=reason, temporary=True)
        left_over = self._refresh.left_over(self._scope).items()
        kept = {url: page for url, page in left_over if self._scope.has_file(url) or (page.is_pdf and not has_moved)}
        return self._with_stored(site, kept) if site.pages and kept else site

    def _with_stored(self, site: Site, kept: dict[URL, Page]) -> Site:
        wanted = self._frontier.wanted
        missed = [url for url in kept if self._frontier.was_asked(url) or _stored_kind(url, kept[url]) in wanted]
        for url, page in kept.items():  # Their links tell whether the catalogue is whole.
            if is_feed(page.url):
                self.catalogue.take_feed(page)
            elif not page.is_pdf:
                self._frontier.add_links(page, _stored_kind(url, page))
        notes = (*site.notes, *_kept_note(missed))
        pages = assemble(site.name, (*site.pages, *kept.values())).pages
        return replace(site, pages=pages, notes=notes, carried_over=len(missed))

    def stored_leads(self) -> list[Lead]:
        """The stored pages that have not been asked for, the oldest first."""
        pages = sorted(self._refresh.pages.items(), key=lambda item: item[1].fetched_at or "")
        leads = (Lead(url, _stored_kind(url, page)) for url, page in pages if self._scope.has_file(url))
        return [lead for lead in leads if lead.kind in self._frontier.wanted and not self._frontier.was_asked(lead.url)]


def _stored_kind(url: URL, page: Page) -> Kind:
    if is_feed(page.url):
        return Kind.FEED
    return Kind.PRICE_LIST if page.is_pdf else kind_of_url(url) or Kind.OTHER


def _kept_note(urls: list[URL]) -> Iterator[str]:
    if len(urls) == 1:
        yield f"{urls[0].raw_path_qs} is kept from an earlier crawl"
    elif urls:
        yield f"{len(urls)} pages are kept from an earlier crawl, such as {urls[0].raw_path_qs}"
