"""Redirects that stand in a page and not in its headers: a refresh, a one-line script, a lone frame."""

import re

from yarl import URL

from minerador.page.page import Page
from minerador.sources.crawler.urls import http_url
from minerador.sources.stand_ins import flaw_of

_MAX_TEXT = 300
_MAX_SCRIPT = 300
_REFRESH = re.compile(r"""\s*\d{1,2}(?:\.\d+)?\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.I)
_SCRIPT = re.compile(r"""\blocation(?:\.href)? ?(?:=|\.replace\(|\.assign\() ?["']([^"']+)["'] ?(?:[;)}\n]|$)""")
_CONDITION = re.compile(r"\bif\b|\bfunction \w|click")


def forwarding_address(page: Page) -> URL | None:
    """Where a page with nothing to say sends its reader."""
    if len(page.text) > _MAX_TEXT:
        return None
    href = _refresh(page) or _script(page) or _lone_frame(page)
    url = http_url(page.resolve(href)) if href else None
    return None if str(url) == page.url else url


def refresh_address(page: Page, header: str | None) -> URL | None:
    """Where a Refresh header sends the reader of a page with nothing to say. A wall's is not followed."""
    found = _REFRESH.match(header) if header else None
    if found is None or len(page.text) > _MAX_TEXT or ((flaw := flaw_of(page)) and flaw.replaces_site):
        return None
    url = http_url(page.resolve(found[1]))
    return None if str(url) == page.url else url


def _refresh(page: Page) -> str | None:
    for meta in page.elements("meta"):
        is_refresh = meta.get("http-equiv", "").lower() == "refresh"
        if is_refresh and next(meta.iterancestors("noscript"), None) is None:
            found = _REFRESH.match(meta.get("content", "")[:2000])
            return found[1] if found else None
    return None


def _script(page: Page) -> str | None:
    for script in page.elements("script"):
        code = script.text or ""
        is_plain = len(code) <= _MAX_SCRIPT and not _CONDITION.search(code)
        if is_plain and (found := _SCRIPT.search(code)):
            return found[1]
    return None


def _lone_frame(page: Page) -> str | None:
    """Registrars forward a domain by framing the real site."""
    sources = [source for frame in page.elements("frame") if (source := frame.get("src", "").strip())]
    return sources[0] if len(sources) == 1 else None
