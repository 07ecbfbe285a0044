"""Recognises pages that stand in for a site's own: bot walls, parked domains, error pages and script shells.

A false alarm costs a company its record, so each sign counts only on a page with little else to say.
"""

import re
from functools import cache
from typing import NamedTuple

from minerador.page.data import objects_in
from minerador.page.frame import is_frame_only
from minerador.page.page import Page
from minerador.page.site import Status
from minerador.sources.feeds import entries_of, is_feed
from minerador.sources.names import without_www
from minerador.text import fold
from minerador.words import entries

SHORT_TEXT = 2000
BRIEF_TEXT = 600
_NEXT_TO_NO_TEXT = 80
_FEW_LINKS = 5

_TITLE_SEPARATOR = re.compile(r" [-–—·•»] |[|:!…]|\.(?: |\.\.|$)")
_ERROR_WORDS = re.compile(r"\b(?:404|error|erro|erreur|fehler|http|oops|ops|sorry)\b|[,()-]")
_WAY_TO_REACH = re.compile(r"\w@\w|\d{3}[ .-]?\d{4}|(?:\d\d[ .]){3}\d\d")
_SCRIPT_NOTICE = re.compile(r"javascript|^(?:loading|carregando|cargando|please wait|aguarde)\b", re.I)
_DIGIT = re.compile(r"[1-9]")
_NAME_KEY = re.compile(r"name|title", re.I)
_FACT_KEY = re.compile(r"price|address|street|phone", re.I)


class Flaw(NamedTuple):
    status: Status
    reason: str
    temporary: bool = False

    @property
    def replaces_site(self) -> bool:
        """Whether the page is somebody else's, so that its links mean nothing."""
        return self.status in (Status.PARKED, Status.BLOCKED)


NOT_FOUND = Flaw(Status.UNREACHABLE, "the page says that it was not found")
HOSTS_PAGE = Flaw(Status.PARKED, "the hosting company's page stands in for the site")


def flaw_of(page: Page) -> Flaw | None:
    """Why the page holds no facts about its company, or None if it may."""
    if page.problem:
        return Flaw(Status.EMPTY, f"the page is {page.problem}")
    if page.is_pdf or (is_feed(page.url) and entries_of(page)):
        return None
    titles = _parts(page.title)
    if _is_not_found(page, titles):
        return NOT_FOUND
    if len(page.text) > SHORT_TEXT and not _is_titled("hosting", titles):
        return None
    text = _folded(page)
    return _wall(page, titles, text) or _parked(page, titles, text) or _down(page, titles, text) or _shell(page)


def needs_javascript(page: Page) -> bool:
    flaw = flaw_of(page)
    return flaw is not None and flaw.status is Status.NEEDS_JAVASCRIPT


def is_shell(page: Page) -> bool:
    """Whether running its scripts would show more, even if its embedded data can be read without."""
    if flaw := flaw_of(page):
        return flaw.status is Status.NEEDS_JAVASCRIPT
    return _awaits_scripts(page) or is_frame_only(page)


def speaks_of_outage(page: Page) -> bool:
    """Alone this proves nothing, since a banner may do so."""
    return _is_titled("down", _parts(page.title)) or _says("down", _folded(page))


def _folded(page: Page) -> str:
    return fold(f"{page.title} {page.text}").replace("\n", " ").replace("’", "'")


def _wall(page: Page, titles: list[str], text: str) -> Flaw | None:
    if len(page.links) <= _FEW_LINKS and (
        _is_titled("wall", titles)
        or (_says("wall", text) and not gives_contact(page))
        or (len(page.text) < _NEXT_TO_NO_TEXT and _has_marker("wall", page))
    ):
        return Flaw(Status.BLOCKED, "a bot wall answered in place of the site")
    return None


def _parked(page: Page, titles: list[str], text: str) -> Flaw | None:
    host = without_www(page.url.partition("//")[2].partition("/")[0])
    if _says("for_sale", text.replace(host, "@") if host else text) or (
        len(page.text) < BRIEF_TEXT and _has_marker("for_sale", page)
    ):
        return Flaw(Status.PARKED, "the domain is parked or for sale")
    if _says("hosting", text) or _is_titled("hosting", titles or _parts(page.text)):
        return HOSTS_PAGE
    if _has_marker("closed", page):
        return Flaw(Status.PARKED, "the shop is closed behind a password")
    is_bare = len(page.text) < 2 * _NEXT_TO_NO_TEXT and not page.links
    if is_bare and _says("unfinished", text) and not gives_contact(page):
        return Flaw(Status.PARKED, "the site is under construction")
    return None


def _down(page: Page, titles: list[str], text: str) -> Flaw | None:
    """A firm may sell maintenance, or announce some in a banner, so the page must be without the site's menu."""
    is_bare = len(page.text) <= BRIEF_TEXT and len(page.links) <= _FEW_LINKS
    if is_bare and (_says("down", text) or (_is_titled("down", titles) and not page.links)):
        return Flaw(Status.UNREACHABLE, "the page says that the site is down for now", temporary=True)
    return None


def _shell(page: Page) -> Flaw | None:
    if _awaits_scripts(page):
        reason = "the page is empty until its scripts run; try --render"
        return None if _embeds_facts(page) else Flaw(Status.NEEDS_JAVASCRIPT, reason)
    if not page.text and not page.title and not page.items and not page.meta.get("description"):
        return Flaw(Status.EMPTY, "the page has no text")
    return None


def _awaits_scripts(page: Page) -> bool:
    if len(page.text) > BRIEF_TEXT or gives_contact(page):
        return False
    said = sum(len(line.text) for line in page.lines if not _SCRIPT_NOTICE.search(line.text))
    return said < _NEXT_TO_NO_TEXT and _has_program(page) and (not said or _has_empty_mount(page))


def _embeds_facts(page: Page) -> bool:
    """Whether something has a name and a price, address or phone. Settings and translations have no digits."""
    return any(
        any(map(_NAME_KEY.search, thing))
        and any(_FACT_KEY.search(key) and _DIGIT.search(str(value)) for key, value in thing.items())
        for document in page.data_with(_FACT_KEY)
        for thing in objects_in(document)
    )


def _is_not_found(page: Page, titles: list[str]) -> bool:
    headings = [line.text for line in page.lines[:200] if line.element.tag == "h1"][:1]
    for parts in (titles, *map(_parts, headings)):
        if parts == ["404"] or any(_is_not_found_title(part) for part in parts):
            return True
    return False


def _is_not_found_title(part: str) -> bool:
    rest = " ".join(_ERROR_WORDS.sub(" ", part).split())
    return rest in _titles("not_found") or (not rest and "404" in part and "err" in part)


def _has_program(page: Page) -> bool:
    return any("ld+json" not in script.get("type", "") for script in page.elements("script"))


def _has_empty_mount(page: Page) -> bool:
    """Whether there is an element that a script is meant to fill."""
    return any(
        len(element) == 0 and (element.get("id") or element.tag == "app-root") and not (element.text or "").strip()
        for element in page.root.iter("div", "main", "app-root")
    )


def gives_contact(page: Page) -> bool:
    return bool(_WAY_TO_REACH.search(page.text)) or any(
        link.href.startswith(("tel:", "mailto:")) for link in page.links
    )


def _parts(title: str) -> list[str]:
    parts = _TITLE_SEPARATOR.split(fold(title[:200]).replace("’", "'"))
    return [stripped for part in parts if (stripped := part.strip())]


def _is_titled(kind: str, parts: list[str]) -> bool:
    return bool(parts) and parts[0] in _titles(kind)


def _says(kind: str, text: str) -> bool:
    return any(phrase in text for phrase in entries(f"stand_ins.{kind}.phrases"))


def _has_marker(kind: str, page: Page) -> bool:
    return any(marker in page.source for marker in entries(f"stand_ins.{kind}.markers"))


@cache
def _titles(kind: str) -> frozenset[str]:
    return frozenset(entries(f"stand_ins.{kind}.titles"))
