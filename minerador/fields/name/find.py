"""Proposes the company's name and legal name. A claim's confidence is the weight of its source."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from minerador.fields.address.text.grammar import any_of
from minerador.fields.claim import Reading
from minerador.fields.name.text import (
    COPYRIGHT,
    copyright_holders,
    is_plausible,
    names_with_legal_form,
    phrase_spelling,
    title_parts,
    trim,
    without_logo_words,
)
from minerador.fields.name.value import has_legal_form, likeness, squash
from minerador.fields.scanning import (
    Repeats,
    domain_labels,
    lines_matching,
    own_organizations,
    speaks_of_company,
    squashed_text,
)
from minerador.fields.unsigned import Claim
from minerador.page.dom import Element
from minerador.page.lines import Line
from minerador.page.markup import Item
from minerador.page.page import Page
from minerador.words import cues

WEIGHTS = {
    "markup": 0.9,
    "site name": 0.7,
    "copyright": 0.7,
    "logo": 0.5,
    "title": 0.5,
    "legal form": 0.35,
    "heading": 0.25,
    "domain": 0.2,
}
MAX_PAGES = 12
"""A name that the first pages do not give is not on the later ones."""
PAGES_READ_WHOLE = 3
"""Of later pages only the titles and markup are read, unless they are about the company."""
MAX_LEGAL_LINES = 12
MAX_NAMES_PER_SOURCE = 6
PAGES_WITH_LOGO = 2
FIRST_IMAGES = 4
LIKE_DOMAIN = 0.55

_MIXED_CASE_FORMS = ("GmbH", "GbR", "S.p.A", "S.r.l")
_LOWER_CASE_FORMS = ("inc", "ltd", "ltda", "srl", "llc")


def find(reading: Reading) -> Iterable[Claim]:
    labels = domain_labels(reading)
    read: dict[tuple[str, str], list[str]] = {}
    repeats = Repeats()
    for index, page in enumerate(reading.pages[:MAX_PAGES]):
        own = own_organizations(page, reading.site)[:MAX_NAMES_PER_SOURCE]
        yield from _markup_claims(page, own)
        for method, text, line in _sources(page, own, reading, labels, index):
            if repeats.is_spent((method, text), page):
                continue
            if (method, text) not in read:
                read[method, text] = [name for name in _names_in(text, method, labels) if is_plausible(name)]
            for name in read[method, text]:
                yield Claim("name", name, page, text, method, WEIGHTS[method], line)
                if method in ("copyright", "legal form") and has_legal_form(name):
                    yield Claim("legal_name", name, page, text, method, WEIGHTS[method], line)


def _markup_claims(page: Page, own: list[Item]) -> Iterator[Claim]:
    """Markup is taken as it stands, whatever characters it holds."""
    for position, organization in enumerate(own):
        for name in filter(is_plausible, organization.texts("name")[:1]):
            yield Claim("name", name, page, f"name: {name}", "markup", WEIGHTS["markup"] - 0.1 * bool(position))
            if has_legal_form(name):
                yield Claim("legal_name", name, page, f"name: {name}", "markup", 0.7)
        for name in filter(is_plausible, organization.texts("legalName")):
            yield Claim("legal_name", name, page, f"legalName: {name}", "markup", 0.95)
            yield Claim("name", name, page, f"legalName: {name}", "legal form", WEIGHTS["legal form"])


def _sources(
    page: Page, own: list[Item], reading: Reading, labels: tuple[str, ...], index: int
) -> Iterator[tuple[str, str, Line | None]]:
    """The texts that may hold the name, each with the kind of source that it is."""
    declared = [page.meta.get(name) for name in ("og:site_name", "application-name", "apple-mobile-web-app-title")]
    declared += [item.text("name") for item in page.items if "WebSite" in item.types][:1]
    declared += [name for item in own for name in item.texts("name")[:1] if len(title_parts(name)) > 1]
    for text in filter(None, declared):
        yield "site name", text, None
    for text in filter(None, (page.title, page.meta.get("og:title") if index == 0 else None)):
        yield "title", text, None
    if index < PAGES_READ_WHOLE or speaks_of_company(page, reading):
        for line in list(lines_matching(page, COPYRIGHT))[-3:]:
            yield "copyright", line.text, line
        for line in islice(lines_matching(page, _legal_form_sign()), MAX_LEGAL_LINES):
            yield "legal form", line.text, line
    for text in _logo_texts(page) if index < PAGES_WITH_LOGO else ():
        yield "logo", text, None
    if index == 0:
        for line in page.lines[:80]:
            if (line.element.tag == "h1" or line.text.startswith(_greetings())) and len(line.text) < 120:
                yield "heading", line.text, line
        yield from _lines_spelling(page, reading.site, labels)


def _names_in(text: str, method: str, labels: tuple[str, ...]) -> Iterable[str]:
    if method == "copyright":
        return copyright_holders(text)
    if method == "legal form":
        return islice(names_with_legal_form(text), MAX_NAMES_PER_SOURCE)
    if method == "domain":
        return [phrase for label in labels if (phrase := phrase_spelling(text, label))]
    parts = title_parts(without_logo_words(text) if method == "logo" else text, labels)
    return dict.fromkeys([*parts, *(short for part in parts for short in _shorter(part, labels))])


def _shorter(part: str, labels: tuple[str, ...]) -> Iterator[str]:
    """The thesis's trimming: the name stands at one end of a longer text."""
    pieces = re.split(r", (?![A-Z][\w.]{1,4}$)| \(| (?:is|in|em|at|from|by|@|é) |\. (?=[A-Z][a-z]+ )", part)
    if len(pieces) > 1:
        ends = [trim(pieces[0]), trim(pieces[-1])]
        if part.count(", ") > 1:
            # A list of keywords shares a word with the domain as often as a name does.
            yield from (end for end in ends if likeness(end, labels) > LIKE_DOMAIN)
        else:
            yield from (end for end in ends if likeness(end, labels) > 0.4 or (end is ends[0] and len(end.split()) > 1))


def _logo_texts(page: Page) -> Iterator[str]:
    for position, image in enumerate(page.images[:FIRST_IMAGES]):
        element = image.element
        caption = element.get("alt") or element.get("title")
        if caption and len(caption) < 150 and image.line < 40 and _is_logo(element, first=position == 0):
            yield caption
            break
    for link in page.links[:8]:
        if _is_brand(link.element) and 1 < len(text := link.text or link.element.get("title", "")) < 100:
            yield text
            break


def _is_logo(image: Element, *, first: bool) -> bool:
    if "logo" in f"{image.get('src', '')[-80:]} {image.get('alt')}".lower() or _is_brand(image):
        return True
    link = next(islice(image.iterancestors("a"), 1), None)
    leads_home = link is not None and re.fullmatch(r"(?:https?://[^/]+)?[./]*(?:index\.\w+)?", link.get("href", "#"))
    return bool(leads_home) or (first and link is not None and _is_brand(link))


def _is_brand(element: Element) -> bool:
    names = " ".join(
        f"{e.get('class', '')} {e.get('id', '')}"
        for e in (element, *islice(element.iterancestors(), 2))
        if e.tag != "body"
    )
    return bool(re.search(r"logo|brand\b|site-?(?:title|name)", names, re.I))


def _lines_spelling(page: Page, site: str, labels: tuple[str, ...]) -> Iterator[tuple[str, str, Line | None]]:
    texts = [
        page.title,
        page.meta.get("description", ""),
        *(image.element.get("alt", "") for image in page.images[:10]),
    ]
    wanted = [label.encode() for label in labels]
    for text in texts:
        if any(label in squash(text) for label in wanted):
            yield "domain", text, None
    rows = zip(page.lines, squashed_text(page, site).split(b"\n"), strict=False)
    for line in islice((line for line, row in rows for label in wanted if label in row), 4):
        yield "domain", line.text[:1000], line


@cache
def _greetings() -> tuple[str, ...]:
    phrases = cues("name.greeting").written
    return tuple({form for phrase in phrases for form in (phrase.capitalize(), phrase.title(), phrase.upper())})


@cache
def _legal_form_sign() -> re.Pattern[str]:
    """The first word of each legal form, as it is written after a name."""
    firsts = {form.split()[0].rstrip(".") for form in cues("name.legal_forms", "name.endings").written} - {"private"}
    capitals = {spelling for form in firsts for spelling in (form.upper(), form.title())} | set(_MIXED_CASE_FORMS)
    lower = {form for form in firsts if ("." in form and form[0] in "ls") or form in _LOWER_CASE_FORMS}
    return re.compile(rf" (?=[A-Z]|[ils][.ntrl]){any_of(capitals | lower)}\b")
