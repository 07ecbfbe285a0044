"""The pages of one site that are known and not yet read, and the order in which the budget goes to them."""

import heapq
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from yarl import URL

from minerador.page.dom import Element
from minerador.page.page import Page
from minerador.sources.crawler.forwarding import forwarding_address
from minerador.sources.crawler.kinds import CATALOGUE_KINDS, Focus, Kind, kind_of, leads_to_next_page, words_of
from minerador.sources.crawler.traps import Traps, without_noise
from minerador.sources.crawler.urls import PageKey, Scope, http_url, page_key
from minerador.text import tidy

MAX_LINKS_PER_PAGE = 3000
MAX_KNOWN_URLS = 20_000

_NOT_PAGES = ("#", "mailto:", "tel:", "javascript:", "data:")
_PRICE = re.compile(r"[$€£] ?\d|\d ?€")


class _Worth(NamedTuple):
    """Each page of a kind is worth less than the one before, so that 200 branches leave room for the catalogue."""

    first: int
    step: int
    least: int


_WORTH = {
    Kind.PART: _Worth(110, 4, 40),
    Kind.CONTACT: _Worth(100, 22, 35),
    Kind.FOCUS: _Worth(95, 0, 95),
    Kind.ABOUT: _Worth(90, 35, 35),
    Kind.PRICES: _Worth(86, 8, 46),
    Kind.CATALOGUE: _Worth(88, 7, 45),
    Kind.NEXT: _Worth(80, 2, 50),
    Kind.SERVICES: _Worth(70, 15, 41),
    Kind.ITEM: _Worth(60, 3, 44),
    Kind.OTHER: _Worth(40, 0, 40),
    Kind.DULL: _Worth(10, 0, 10),
}


class Lead(NamedTuple):
    url: URL
    kind: Kind


class Frontier:
    def __init__(self, scope: Scope, focus: Focus) -> None:
        self._scope = scope
        self._focus = focus
        self._traps = Traps()
        self.origin: URL | None = None
        """Where the first page was served from."""
        self._queues: dict[Kind, list[tuple[int, int, int, URL]]] = {}
        self._taken: Counter[Kind] = Counter()
        self._known: set[PageKey] = set()
        self._asked: set[PageKey] = set()
        self._hrefs: set[tuple[str | None, str]] = set()

    def claim(self, url: URL) -> bool:
        """Notes that the page is being asked for. False if it was before."""
        key = page_key(without_noise(url))
        is_new = key not in self._asked
        self._asked.add(key)
        self._known.add(key)
        return is_new

    def best_kind(self) -> Kind | None:
        return max(self._queues, key=self._worth, default=None)

    def pop(self) -> Lead | None:
        while kind := self.best_kind():
            url = heapq.heappop(self._queues[kind])[-1]
            if not self._queues[kind]:
                del self._queues[kind]
            if self.claim(url):
                self._taken[kind] += 1
                return Lead(url, kind)
        return None

    def catalogue_left(self) -> Iterator[URL]:
        for kind in CATALOGUE_KINDS.intersection(self._queues):
            yield from (url for *_, url in self._queues[kind] if page_key(url) not in self._asked)

    def add(self, url: URL | None, kind: Kind | None = None) -> None:
        """Adds a URL that no link describes. Without a kind, its own words decide."""
        if url := self._new(url):
            words = words_of(url.path_qs)
            matches = self._focus.matches(words)
            self._push(url, kind or self._focused(kind_of(words, []), matches), matches)

    def add_links(self, page: Page, kind: Kind) -> None:
        for frame in islice(page.root.iter("frame", "iframe"), MAX_LINKS_PER_PAGE):
            self.add(http_url(page.resolve(frame.get("src", ""))), Kind.PART)
        self.add(forwarding_address(page), Kind.PART)
        for url, element in self._new_links(page):
            label = _label(element)
            path_words, label_words = words_of(url.path_qs), words_of(label)
            matches = self._focus.matches(path_words + label_words)
            found = kind_of(path_words, label_words)
            if found not in (Kind.CONTACT, Kind.DULL) and leads_to_next_page(url, label, element):
                found = _kind_of_next_page(page, kind, found)
            elif found == Kind.OTHER and kind in CATALOGUE_KINDS:
                found = Kind.ITEM
            self._push(url, self._focused(found, matches), matches)

    def _new_links(self, page: Page) -> Iterator[tuple[URL, Element]]:
        links = [(link.href, link.element) for link in page.links[:MAX_LINKS_PER_PAGE]]
        links += [(tag.get("href", ""), tag) for tag in page.root.iter("link") if tag.get("rel") == "next"]
        root, folder = page.resolve("/"), page.resolve(".")
        for href, element in links:
            if href.startswith(_NOT_PAGES) or len(self._known) >= MAX_KNOWN_URLS:
                continue
            # Menus repeat on every page, and resolving a link is the costliest step here.
            base = root if href.startswith(("/", "http:", "https:")) else page.url if href[:1] == "?" else folder
            if (base, href) not in self._hrefs:
                self._hrefs.add((base, href))
                if url := self._new(http_url(page.resolve(href))):
                    yield url, element

    def _new(self, url: URL | None) -> URL | None:
        if url is None or not self._scope.covers(url) or len(self._known) >= MAX_KNOWN_URLS:
            return None
        url = without_noise(url)
        key = page_key(url)
        if key in self._known:
            return None
        self._known.add(key)
        return self._as_served(url) if self._traps.admits(url) else None

    def _as_served(self, url: URL) -> URL:
        """Old links name another scheme or `www.`, which would cost a robots.txt and a redirect each."""
        if self.origin is None or url.origin() == self.origin or not self._scope.is_own(url):
            return url
        return URL(f"{self.origin}{url.raw_path_qs}", encoded=True)

    def _push(self, url: URL, kind: Kind, matches: int) -> None:
        depth = url.raw_path.rstrip("/").count("/") + url.raw_query_string.count("=")
        heapq.heappush(self._queues.setdefault(kind, []), (-matches, depth, len(self._known), url))

    @staticmethod
    def _focused(kind: Kind, matches: int) -> Kind:
        return Kind.FOCUS if matches and kind not in (Kind.DULL, Kind.CONTACT, Kind.ABOUT) else kind

    def _worth(self, kind: Kind) -> int:
        worth = _WORTH[kind]
        return max(worth.first - worth.step * self._taken[kind], worth.least)


def _kind_of_next_page(page: Page, page_kind: Kind, by_its_words: Kind) -> Kind:
    if page_kind in (Kind.FOCUS, Kind.DULL):
        return page_kind
    return Kind.NEXT if page_kind in CATALOGUE_KINDS or _PRICE.search(page.text) else by_its_words


def _label(link: Element) -> str:
    """Only the start of the text: an unclosed link can hold the rest of the page."""
    text = tidy(" ".join(piece[:200] for piece in islice(link.itertext(), 12)))
    return text or link.get("title") or next((image.get("alt", "") for image in link.iter("img", "area")), "")
