"""Keeps the budget out of endless spaces: session ids, shop filters, calendars and paths that grow for ever."""

import re
from collections import Counter
from functools import cache

from yarl import URL

from minerador.sources.media import is_asset_path
from minerador.words import entries

MAX_PATH_DEPTH = 12
_MAX_REPEATS = 2
_MAX_DATED_PAGES = 3
_MAX_QUERY_FORMS = 8

_SESSION_IN_PATH = re.compile(r";(?:jsessionid|phpsessid|sid)=[^/]*|/\([A-Z]\([a-z0-9]{20,}\)\)", re.I)
_IDLE_PARAMETER = re.compile(
    r"(?:utm_\w*|fbclid|gclid|msclkid|srsltid|_ga|mc_[ce]id"
    r"|phpsessid|jsessionid|aspsessionid\w*|oscsid|zenid|cfid|cftoken|sess(?:ion)?_?(?:id)?"
    r"|sort\w*|order_?by|ordem|ordenar\w*|filt(?:er|ro)[^=]*|colou?r|cor|size|tamanho|(?:min|max)_price|variant)="
    r"|sid=[\w-]{8}|(?:order|dir)=(?:asc|desc)$|(?:view|mode)=(?:grid|list)$",
    re.I,
)
_ACTION = re.compile(
    r"(?:^|&)(?:add[-_]?to[-_]?\w+|replytocom|share|print|ical|remove\w*|delete\w*)="
    r"|(?:^|&)(?:action|acao|task)=(?:add|buy|del|remove|log|edit)",
    re.I,
)
_DATED = re.compile(
    r"(?<!\d)(?:19|20)\d\d[-/_](?:0?[1-9]|1[0-2])(?![\dA-Za-z])|[?&](?:month|date|day|week|mes|data|dia)="
    r"|(?:calendar|calendario|kalender|agenda)[^\d]{0,20}\d",
    re.I,
)


def without_noise(url: URL) -> URL:
    """The URL less session ids, tracking, sorting and filters, none of which leads to anything new."""
    path, query = url.raw_path, url.raw_query_string
    if not query and ";" not in path and "(" not in path:
        return url
    kept = "&".join(pair for pair in query.split("&") if pair and not _IDLE_PARAMETER.match(pair))
    return URL(f"{url.origin()}{_SESSION_IN_PATH.sub('', path)}{'?' if kept else ''}{kept}", encoded=True)


class Traps:
    """Judges each new URL of one site, once."""

    def __init__(self) -> None:
        self._dated_pages = 0
        self._query_forms: dict[str, set[tuple[str, ...]]] = {}

    def admits(self, url: URL) -> bool:
        path, query = url.raw_path, url.raw_query_string
        if _grows_for_ever(_segments(url)):
            return False
        if _DATED.search(url.raw_path_qs):
            self._dated_pages += 1
            return self._dated_pages <= _MAX_DATED_PAGES
        return not query or self._is_usual_query(path, query)

    def _is_usual_query(self, path: str, query: str) -> bool:
        """Filters that we have no name for show in the many ways that they combine."""
        form = tuple(sorted(pair.partition("=")[0] for pair in query.split("&") if "=" in pair))
        forms = self._query_forms.setdefault(path, set())
        if len(forms) < _MAX_QUERY_FORMS:
            forms.add(form)
        return form in forms


def _grows_for_ever(segments: list[str]) -> bool:
    if len(segments) <= _MAX_REPEATS:
        return False
    return len(segments) > MAX_PATH_DEPTH or max(Counter(segments).values()) > _MAX_REPEATS


def is_never_asked_for(url: URL) -> bool:
    """Pictures and downloads, and links that act or that need an account."""
    stems = (segment.partition(".")[0] for segment in _segments(url))
    return is_asset_path(url.raw_path) or not _actions().isdisjoint(stems) or bool(_ACTION.search(url.raw_query_string))


def _segments(url: URL) -> list[str]:
    return url.raw_path.lower().strip("/").split("/")


@cache
def _actions() -> frozenset[str]:
    return frozenset(entries("links.actions"))
