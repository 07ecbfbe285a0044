"""The pages of one site that are known and not yet read, and the order in which the budget goes to them."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from yarl import URL

from minerador.page.dom import Element
from minerador.page.page import Page
from minerador.sources.crawler.forwarding import forwarding_address
from minerador.sources.crawler.kinds import CATALOGUE_KINDS, Focus, Kind, kind_of_url, words_of
from minerador.sources.crawler.links import MAX_LINKS_PER_PAGE, kind_of_link, label_of, links_of
from minerador.sources.crawler.traps import Traps, is_never_asked_for, without_noise
from minerador.sources.crawler.urls import PageKey, Scope, http_url, page_key
from minerador.sources.media import is_pdf_path

MAX_KNOWN_URLS = 20_000

_NOT_PAGES = ("#", "mailto:", "tel:", "javascript:", "data:")
_URGENT = (Kind.PART, Kind.FOCUS, Kind.FEED)
_URGENT_ONCE = (Kind.CONTACT, Kind.ABOUT, Kind.DELIVERY, Kind.HOURS, Kind.PRICES, Kind.PRICE_LIST, Kind.CATALOGUE)
_NEVER_FOCUSED = (Kind.DULL, Kind.CONTACT, Kind.ABOUT, Kind.PRICE_LIST, Kind.FEED, Kind.PART)


class _Worth(NamedTuple):
    """Each page of a kind is worth less than the one before, so that 200 branches leave room for the catalogue."""

    first: int
    step: int
    least: int


_WORTH = {
    Kind.PART: _Worth(110, 4, 40),
    Kind.CONTACT: _Worth(100, 22, 35),
    Kind.FOCUS: _Worth(95, 0, 95),
    Kind.FEED: _Worth(92, 4, 66),
    Kind.ABOUT: _Worth(90, 35, 35),
    Kind.CATALOGUE: _Worth(88, 7, 45),
    Kind.PRICES: _Worth(86, 8, 46),
    Kind.PRICE_LIST: _Worth(85, 10, 43),
    Kind.DELIVERY: _Worth(82, 40, 38),
    Kind.NEXT: _Worth(80, 2, 50),
    Kind.HOURS: _Worth(75, 40, 38),
    Kind.SERVICES: _Worth(70, 15, 41),
    Kind.ITEM: _Worth(60, 3, 44),
    Kind.TEAM: _Worth(58, 25, 35),
    Kind.OTHER: _Worth(40, 0, 40),
    Kind.DULL: _Worth(10, 0, 10),
}
# One page of a feed holds as much as a hundred of these, so they wait for it.
_BEHIND_A_FEED = CATALOGUE_KINDS - {Kind.FEED, Kind.FOCUS}


class Lead(NamedTuple):
    url: URL
    kind: Kind
    link: Element | None = None


class Frontier:
    def __init__(self, scope: Scope, focus: Focus, wanted: frozenset[Kind]) -> None:
        self._scope = scope
        self._focus = focus
        self.wanted = wanted
        self._traps = Traps()
        self.origin: URL | None = None
        """Where the first page was served from."""
        self.notes: dict[str, str] = {}
        """For each limit that bit, the first case."""
        self._queues: dict[Kind, list[tuple[int, int, int, Lead]]] = {}
        self._expected: dict[PageKey, Lead] = {}
        self._passed_over: list[Lead] = []
        self.taken: Counter[Kind] = Counter()
        self._known: set[PageKey] = set()
        self._asked: set[PageKey] = set()
        self._hrefs: set[tuple[str | None, str]] = set()

    def claim(self, url: URL) -> bool:
        """Notes that the page is being asked for. False if it was before."""
        key = page_key(without_noise(url))
        is_new = key not in self._asked
        self._asked.add(key)
        self._expected.pop(key, None)
        self._known.add(key)
        return is_new

    def was_asked(self, url: URL) -> bool:
        return page_key(without_noise(url)) in self._asked

    def best_kind(self) -> Kind | None:
        return max((kind for kind in self._queues if kind in self.wanted), key=self._worth, default=None)

    def expect(self, stored: Iterable[Lead]) -> None:
        """The budget is saved for these, linked or not, since only asking can tell whether they still hold."""
        self._expected = {page_key(without_noise(lead.url)): lead for lead in stored}

    def pop(self, budget: int) -> Lead | None:
        while kind := self.best_kind():
            lead = heapq.heappop(self._queues[kind])[-1]
            if not self._queues[kind]:
                del self._queues[kind]
            if not (budget > len(self._expected) or page_key(lead.url) in self._expected or self._is_urgent(kind)):
                self._passed_over.append(lead)
            elif self.claim(lead.url):
                self.taken[kind] += 1
                return lead
        unlinked = next(iter(self._expected.values()), None)
        return unlinked if unlinked and self.claim(unlinked.url) else None

    def _is_urgent(self, kind: Kind) -> bool:
        return kind in _URGENT or (kind in _URGENT_ONCE and not self.taken[kind])

    def left(self) -> Iterator[Lead]:
        waiting = (entry[-1] for queue in self._queues.values() for entry in queue)
        return (lead for lead in (*waiting, *self._passed_over) if page_key(lead.url) not in self._asked)

    def add(self, url: URL | None, kind: Kind | None = None) -> None:
        """Adds a URL that no link describes. Without a kind, its own words decide."""
        if (url := self._unknown(url)) and (kind := kind or kind_of_url(url)):
            self._push(Lead(url, kind))

    def add_links(self, page: Page, kind: Kind) -> None:
        if len(page.links) > MAX_LINKS_PER_PAGE:
            self.notes.setdefault("links", f"only the first {MAX_LINKS_PER_PAGE:,} links of {page.url} were considered")
        for frame in islice(page.root.iter("frame", "iframe"), MAX_LINKS_PER_PAGE):
            if (source := frame.get("src", "")) and not is_pdf_path(source):
                self.add(http_url(page.resolve(source)), Kind.PART)
        self.add(forwarding_address(page), Kind.PART)
        for url, link in self._new_links(page):
            if found := kind_of_link(url, link, page, kind):
                self._push(Lead(url, found, link))

    def _new_links(self, page: Page) -> Iterator[tuple[URL, Element]]:
        root, folder = page.resolve("/"), page.resolve(".")
        for href, link in links_of(page):
            # Menus repeat on every page, and resolving a link is the costliest step here.
            base = root if href.startswith(("/", "http:", "https:")) else page.url if href[:1] == "?" else folder
            # A PDF is judged at each link, since one may say "download" and the next "prices".
            if not href.startswith(_NOT_PAGES) and ((base, href) not in self._hrefs or is_pdf_path(href)):
                self._hrefs.add((base, href))
                if url := self._unknown(http_url(page.resolve(href))):
                    yield url, link

    def _unknown(self, url: URL | None) -> URL | None:
        if url is None or not (self._scope.covers(url) or (is_pdf_path(url.raw_path) and self._scope.has_file(url))):
            return None
        url = without_noise(url)
        return None if page_key(url) in self._known else self._as_served(url)

    def _as_served(self, url: URL) -> URL:
        """Old links name another scheme or `www.`, which would cost a robots.txt and a redirect each."""
        if self.origin is None or url.origin() == self.origin or not self._scope.is_own(url):
            return url
        return URL(f"{self.origin}{url.raw_path_qs}", encoded=True)

    def _push(self, lead: Lead) -> None:
        url = lead.url
        if len(self._known) >= MAX_KNOWN_URLS:
            self.notes.setdefault("urls", f"only the site's first {MAX_KNOWN_URLS:,} links were considered")
            return
        self._known.add(page_key(url))
        if lead.kind not in (Kind.FEED, Kind.PRICE_LIST) and not self._admits(lead):
            return
        matches = self._matches(lead)
        if matches and lead.kind not in _NEVER_FOCUSED:
            lead = lead._replace(kind=Kind.FOCUS)
        depth = url.raw_path.rstrip("/").count("/") + url.raw_query_string.count("=")
        heapq.heappush(self._queues.setdefault(lead.kind, []), (-matches, depth, len(self._known), lead))

    def _admits(self, lead: Lead) -> bool:
        if is_never_asked_for(lead.url):
            return False
        is_admitted = self._traps.admits(lead.url)
        if not is_admitted and lead.kind not in (Kind.OTHER, Kind.DULL):
            self.notes.setdefault("traps", f"links that look endless were left, such as {lead.url.raw_path_qs}")
        return is_admitted

    def _matches(self, lead: Lead) -> int:
        if not self._focus:
            return 0
        label = "" if lead.link is None else label_of(lead.link)
        return self._focus.matches(words_of(lead.url.path_qs) + words_of(label))

    def _worth(self, kind: Kind) -> int:
        first, step, least = _WORTH[kind]
        worth = max(first - step * self.taken[kind], least)
        if kind in _BEHIND_A_FEED and Kind.FEED in self._queues:
            return min(worth, _WORTH[Kind.FEED].least - 1)
        return worth
