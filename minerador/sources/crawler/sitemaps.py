"""The pages that a site lists in its sitemaps."""

import html
import re
from itertools import islice

from yarl import URL

from minerador.sources.crawler.failures import Cause, FetchError
from minerador.sources.crawler.fetching import Fetcher
from minerador.sources.crawler.kinds import Kind, kind_of, words_of
from minerador.sources.crawler.urls import Scope, http_url

MAX_SITEMAPS = 4
MAX_SITEMAP_URLS = 5000

# No XML parser: sitemaps are often malformed or cut at our limit, and entities must never be expanded.
_LOCATION = re.compile(rb"<loc>\s{0,200}(?:<!\[CDATA\[)?([^<\]\s]{1,2000})")
_PLAIN_LINE = re.compile(rb"^(https?://\S{1,2000})", re.M)


async def read_sitemaps(fetcher: Fetcher, home: URL, scope: Scope) -> list[URL]:
    """Reads those that robots.txt names, or else `sitemap.xml`. A sitemap that fails is left out."""

    def stay_on_site(_: URL, url: URL) -> None:
        if not scope.covers(url):
            raise FetchError("it redirects to another site", Cause.RULE)

    def own(texts: list[str]) -> list[URL]:
        return [url for text in texts if (url := http_url(text, home)) and scope.covers(url)]

    waiting = own((await fetcher.robots(home)).sitemaps) or [home / "sitemap.xml"]
    read: set[URL] = set()
    pages: list[URL] = []
    while waiting and len(read) < MAX_SITEMAPS:
        read.add(sitemap := min(waiting, key=_dullness))
        try:
            answer = await fetcher.file(sitemap, stay_on_site)
            body = answer.body if answer.status == 200 else b""
        except FetchError:
            body = b""
        (waiting if b"<sitemapindex" in body[:2000] else pages).extend(own(_locations(body)))
        waiting = [url for url in waiting if url not in read]
    return pages


def _locations(body: bytes) -> list[str]:
    pattern = _PLAIN_LINE if body.startswith(b"http") else _LOCATION
    texts = (found[1].decode("utf-8", "replace") for found in islice(pattern.finditer(body), MAX_SITEMAP_URLS))
    return [html.unescape(text) if "&amp;" in text else text for text in texts]


def _dullness(sitemap: URL) -> int:
    words = words_of(sitemap.path)
    if "page" in words or "pages" in words:
        return 0
    return {Kind.CATALOGUE: 1, Kind.DULL: 3}.get(kind_of([], words[-5:]), 2)
