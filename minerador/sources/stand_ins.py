"""Recognises pages that stand in for a site's own: bot walls, parked domains, not-found pages and script shells.

A false alarm costs a company its record, so each sign counts only on a page with little else to say.
"""

import re
from functools import cache
from typing import NamedTuple

from minerador.page.page import Page
from minerador.page.site import Status
from minerador.sources.names import without_www
from minerador.text import fold
from minerador.words import entries

_SHORT_TEXT = 2000
_BRIEF_TEXT = 600
_NEXT_TO_NO_TEXT = 80
_FEW_LINKS = 5

_TITLE_SEPARATOR = re.compile(r" [-–—·•»] |[|:!…]|\.(?: |\.\.|$)")
_ERROR_WORDS = re.compile(r"\b(?:404|error|erro|erreur|fehler|http|oops|ops|sorry)\b|[,()-]")
_WAY_TO_REACH = re.compile(r"\w@\w|\d{3}[ .-]?\d{4}|(?:\d\d[ .]){3}\d\d")
_SCRIPT_NOTICE = re.compile(r"javascript|^(?:loading|carregando|cargando|please wait|aguarde)\b", re.I)


class Flaw(NamedTuple):
    status: Status
    reason: str


def flaw_of(page: Page) -> Flaw | None:
    """Why the page holds no facts about its company, or None if it may."""
    if page.problem:
        return Flaw(Status.EMPTY, f"the page is {page.problem}")
    titles = _parts(page.title)
    if _is_not_found(page, titles):
        return Flaw(Status.UNREACHABLE, "the page says that it was not found")
    if len(page.text) > _SHORT_TEXT and not _is_titled("hosting", titles):
        return None
    text = fold(f"{page.title} {page.text}").replace("\n", " ").replace("’", "'")
    return _wall(page, titles, text) or _parked(page, titles, text) or _shell(page)


def needs_javascript(page: Page) -> bool:
    flaw = flaw_of(page)
    return flaw is not None and flaw.status is Status.NEEDS_JAVASCRIPT


def _wall(page: Page, titles: list[str], text: str) -> Flaw | None:
    if len(page.links) <= _FEW_LINKS and (
        _is_titled("wall", titles)
        or (_says("wall", text) and not _gives_contact(page))
        or (len(page.text) < _NEXT_TO_NO_TEXT and _has_marker("wall", page))
    ):
        return Flaw(Status.BLOCKED, "a bot wall answered in place of the site")
    return None


def _parked(page: Page, titles: list[str], text: str) -> Flaw | None:
    host = without_www(page.url.partition("//")[2].partition("/")[0])
    if _says("for_sale", text.replace(host, "@") if host else text) or (
        len(page.text) < _BRIEF_TEXT and _has_marker("for_sale", page)
    ):
        return Flaw(Status.PARKED, "the domain is parked or for sale")
    if _says("hosting", text) or _is_titled("hosting", titles or _parts(page.text)):
        return Flaw(Status.PARKED, "the hosting company's page stands in for the site")
    is_bare = len(page.text) < 2 * _NEXT_TO_NO_TEXT and not page.links
    if is_bare and _says("unfinished", text) and not _gives_contact(page):
        return Flaw(Status.PARKED, "the site is under construction")
    return None


def _shell(page: Page) -> Flaw | None:
    if len(page.text) > _BRIEF_TEXT or _gives_contact(page):
        return None
    said = sum(len(line.text) for line in page.lines if not _SCRIPT_NOTICE.search(line.text))
    if said < _NEXT_TO_NO_TEXT and _has_program(page) and (not said or _has_empty_mount(page)):
        return Flaw(Status.NEEDS_JAVASCRIPT, "the page is empty until its scripts run; try --render")
    if not page.text and not page.title and not page.items and not page.meta.get("description"):
        return Flaw(Status.EMPTY, "the page has no text")
    return None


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
    return any("json" not in script.get("type", "") for script in page.elements("script"))


def _has_empty_mount(page: Page) -> bool:
    """Whether there is an element that a script is meant to fill."""
    return any(
        len(element) == 0 and (element.get("id") or element.tag == "app-root") and not (element.text or "").strip()
        for element in page.root.iter("div", "main", "app-root")
    )


def _gives_contact(page: Page) -> bool:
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
