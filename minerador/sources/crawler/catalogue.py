"""Follows a shop's feed, and knows at the end whether the catalogue is whole."""

from collections.abc import Iterable
from typing import Any

from yarl import URL

from minerador.page.page import Page
from minerador.sources.crawler.frontier import Frontier, Lead
from minerador.sources.crawler.kinds import Kind
from minerador.sources.crawler.links import is_on_priced_card
from minerador.sources.crawler.urls import PageKey, http_url, page_key
from minerador.sources.feeds import entries_of, feed_of, further_pages

_SINGLE_PRODUCTS = (Kind.ITEM, Kind.CATALOGUE, Kind.FOCUS)


class Catalogue:
    def __init__(self, frontier: Frontier) -> None:
        self._frontier = frontier
        self._shop_hosts: set[str | None] = set()
        self._feed_bodies: set[bytes] = set()
        self._read: set[PageKey] = set()
        self._promised: set[PageKey] = set()

    def look_for_feed(self, page: Page, platform: str | None) -> None:
        host = URL(page.url, encoded=True).raw_host
        if host not in self._shop_hosts and (feed := http_url(feed_of(page, platform))):
            self._shop_hosts.add(host)
            self._frontier.add(feed, Kind.FEED)

    def take_feed(self, page: Page) -> list[dict[str, Any]] | None:
        """Its entries. None if it is no feed, or a page that was given before under another number."""
        entries = entries_of(page)
        if entries is None or page.body in self._feed_bodies:
            return None
        self._read.add(page_key(URL(page.url, encoded=True)))
        if entries:
            self._feed_bodies.add(page.body)
        for url in filter(None, map(http_url, further_pages(page, entries))):
            self._promised.add(page_key(url))
            self._frontier.add(url, Kind.FEED)
        return entries

    def is_guess(self, lead: Lead) -> bool:
        """Whether this is the first page of a feed, which many shops switch off."""
        return lead.kind == Kind.FEED and page_key(lead.url) not in self._promised

    def is_cut(self, unread: Iterable[Lead]) -> bool:
        """A feed that was read to its end has all products. Else an unread page may show a new one."""
        if self._feed_bodies:
            return not self._promised <= self._read
        return any(not _is_listed(lead) for lead in unread)


def _is_listed(lead: Lead) -> bool:
    return lead.kind in _SINGLE_PRODUCTS and lead.link is not None and is_on_priced_card(lead.link)
