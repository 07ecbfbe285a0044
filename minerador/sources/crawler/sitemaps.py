"""The pages that a site lists in its sitemaps, which may be XML, RSS, Atom or plain text."""

import html
import re
from collections import Counter
from http import HTTPStatus
from itertools import islice

from yarl import URL

from minerador.page.page import MAX_PAGE_BYTES
from minerador.sources.crawler.failures import Cause, FetchError
from minerador.sources.crawler.fetching import Fetcher
from minerador.sources.crawler.kinds import Kind, kind_of, words_of
from minerador.sources.crawler.urls import Scope, http_url

MAX_SITEMAPS = 6
MAX_SITEMAP_URLS = 5000

# No XML parser: sitemaps are often malformed or cut at our limit, and entities must never be expanded.
_LOCATION = re.compile(rb"""<(?:loc|link)>\s*+(?:<!\[CDATA\[)?([^<]*+)|<link [^<>]*?href=["']([^"'<]*+)""")
_PLAIN_LINE = re.compile(rb"^[ \t]*(https?://\S+)", re.M)
_LANGUAGE_FOLDER = re.compile(r"/[a-z]{2}(?:-[a-z]{2})?(?=/)", re.I)


async def read_sitemaps(fetcher: Fetcher, home: URL, scope: Scope) -> list[URL]:
    """Reads those that robots.txt names, on any host, or else `sitemap.xml`. One that fails is noted."""
    try:
        named = (await fetcher.robots(home)).sitemaps
    except FetchError:
        return []
    waiting = _urls(named, home) or [home / "sitemap.xml"]
    read: list[URL] = []
    pages: list[URL] = []
    while waiting and len(read) < MAX_SITEMAPS:
        read.append(sitemap := _most_promising(waiting, read))
        body = await _fetch(fetcher, sitemap)
        urls = _urls(_locations(body), sitemap)
        if len(urls) > MAX_SITEMAP_URLS or len(body) > MAX_PAGE_BYTES:
            fetcher.notes.append(f"only the first {len(urls[:MAX_SITEMAP_URLS]):,} URLs of {sitemap.path} were read")
        if b"<sitemapindex" in body:
            waiting += [url for url in urls[:MAX_SITEMAP_URLS] if scope.covers(url) or url.host == sitemap.host]
        else:
            pages += urls[:MAX_SITEMAP_URLS]
        seen = set(map(_untranslated, read))
        waiting = [url for url in waiting if _untranslated(url) not in seen]
    if any(_kind(url) != Kind.DULL for url in waiting):
        fetcher.notes.append(f"only {MAX_SITEMAPS} of {len(read) + len(waiting):,} sitemaps were read")
    return pages


async def _fetch(fetcher: Fetcher, sitemap: URL) -> bytes:
    try:
        answer = await fetcher.file(sitemap)
    except FetchError as error:
        if error.cause != Cause.RULE:
            fetcher.notes.append(f"the sitemap {sitemap.path} was not read: {error.reason}")
        return b""
    return answer.body if answer.status == HTTPStatus.OK else b""


def _locations(body: bytes) -> list[str]:
    if b"<html" in body[:1000].lower():
        return []
    matches = (_LOCATION if b"<" in body[:1000] else _PLAIN_LINE).finditer(body.removeprefix(b"\xef\xbb\xbf"))
    found = (match[match.lastindex or 0] for match in islice(matches, MAX_SITEMAP_URLS + 1))
    texts = (text.partition(b"]]>")[0].decode("utf-8", "surrogateescape").strip() for text in found)
    # html.unescape would take the `&copy=` of a bare query for an entity.
    return [html.unescape(text) if "&amp;" in text or "&#" in text else text for text in texts]


def _urls(texts: list[str], base: URL) -> list[URL]:
    return [url for text in texts if (url := http_url(text, base))]


def _most_promising(waiting: list[URL], read: list[URL]) -> URL:
    """One of each series before the second of any: pages, then the catalogue, then the rest."""
    times_read = Counter(map(_series, read))

    def order(url: URL) -> tuple[bool, int, bool, bool, int]:
        series, kind = _series(url), _kind(url)
        is_pages = "page" in series or "pages" in series
        return kind == Kind.DULL, times_read[series], not is_pages, kind != Kind.CATALOGUE, len(url.parts)

    return min(waiting, key=order)


def _series(sitemap: URL) -> tuple[str, ...]:
    return tuple(word for word in words_of(sitemap.name) if not word.isdigit())


def _kind(sitemap: URL) -> Kind:
    words = [word.removesuffix("s") for word in _series(sitemap)]
    return kind_of([], words[-5:])


def _untranslated(sitemap: URL) -> tuple[str | None, str]:
    """A shop repeats its sitemaps for each language."""
    folder = _LANGUAGE_FOLDER.match(sitemap.raw_path_qs)
    return sitemap.raw_host, sitemap.raw_path_qs[folder.end() if folder else 0 :]
