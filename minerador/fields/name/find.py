"""Proposes the company's name and legal name, each with the sign of the source that gives it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from minerador.fields.claim import Claim, Reading
from minerador.fields.email.value import is_placeholder
from minerador.fields.name import text as cut
from minerador.fields.name.domain import label_of, site_labels
from minerador.fields.name.value import has_legal_form, squash
from minerador.fields.own_markup import own_organizations
from minerador.fields.page_topics import company_pages
from minerador.fields.scanning import lines_matching, site_text
from minerador.fields.weights import Signs
from minerador.page.dom import Element
from minerador.page.lines import Line
from minerador.page.page import Page
from minerador.words import any_phrase, cues, entries

MAX_PAGES, PAGES_READ_WHOLE = 12, 3
"""A name that the first pages do not give is not on the later ones. Of most, only title and markup are read."""
MAX_TEXT = 60_000
MAX_PER_SOURCE, LAST_NOTICES = 6, 3
PAGES_WITH_LOGO, FIRST_IMAGES, FIRST_LINKS, TOP_LINES, MAX_CAPTION = 2, 4, 8, 80, 120

_SIGN_OF_METHOD = {
    "markup": "in_markup",
    "site name": "as_site_name",
    "copyright": "in_copyright",
    "logo": "in_logo",
    "title": "in_title",
    "legal form": "with_legal_form",
    "heading": "in_heading",
    "domain": "spells_domain",
}
_MAIL_DOMAIN = re.compile(r"@(?<=\w@)([\w-]{1,63}(?:\.[\w-]{1,63}){1,4})")
_BRAND = re.compile(r"logo|brand\b|site-?(?:title|name)", re.I)
_HOME_LINK = re.compile(r"(?:https?://[^/]+)?[./]*(?:index\.\w+)?")

Source = tuple[str, str, Page, Line | None]
"""A method, and a text that may hold the name, with its place."""


def find(reading: Reading) -> Iterator[Claim]:
    seen = set()
    for method, text, page, line in _sources(reading) if reading.pages else ():
        if (method, text) in seen:
            continue
        seen.add((method, text))
        for name in _names_in(text, method, reading.once(name_labels)):
            signs = Signs("name", **{_SIGN_OF_METHOD[method]: True})
            yield Claim("name", name.removeprefix("www."), page, text, method, signs, line, cut.why_no_name(name))
            if method in ("markup", "copyright", "legal form") and has_legal_form(name) and not cut.why_no_name(name):
                signs = Signs("legal_name", in_markup=method == "markup", in_copyright=method == "copyright")
                yield Claim("legal_name", name, page, text, method, signs, line)
    for page, own in reading.once(own_organizations).items():
        for name in (name for item in own[:MAX_PER_SOURCE] for name in item.texts("legalName")):
            place, refusal = (name, page, f"legalName: {name}"), cut.why_no_name(name)
            yield Claim("legal_name", *place, "markup", Signs("legal_name", declared_as_such=True), None, refusal)
            yield Claim("name", *place, "legal form", Signs("name", with_legal_form=True), None, refusal)


def squashed_text(reading: Reading) -> str:
    """The site's first lines as a domain would spell them, line by line. Ask for it with `reading.once`."""
    return squash(reading.once(site_text).distinct[:MAX_TEXT])


def name_labels(reading: Reading) -> tuple[str, ...]:
    """The site's labels and, if it never spells them, that of its commonest e-mail domain. Ask with `reading.once`."""
    labels, text = reading.once(site_labels), squash(reading.pages[0].title) + reading.once(squashed_text)
    if any(label in text for label in labels):
        return labels
    for domain, _ in Counter(_MAIL_DOMAIN.findall(reading.once(site_text).distinct[:MAX_TEXT])).most_common(1):
        if (
            (label := label_of(domain))
            and label not in cues("email.public_domains")
            and not is_placeholder(f"info@{domain.lower()}")
        ):
            return (*labels, label)
    return labels


def _sources(reading: Reading) -> Iterator[Source]:
    home, first = reading.pages[0], reading.pages[:MAX_PAGES]
    for index, page in enumerate(first):
        own = [
            name
            for item in reading.once(own_organizations).get(page, [])[:MAX_PER_SOURCE]
            for name in item.texts("name")[:1]
        ]
        declared = [page.meta.get(name) for name in ("og:site_name", "application-name", "apple-mobile-web-app-title")]
        # Some builders declare each page's title as the site's name.
        declared = [name for name in declared if not index or name != page.title]
        declared += [item.text("name") for item in page.items if "WebSite" in item.types][:1]
        declared += [name for name in own if cut.SEPARATOR.search(name)]
        titles = [page.title, None if index else page.meta.get("og:title")]
        logos = _logo_texts(page) if index < PAGES_WITH_LOGO else ()
        for method, texts in (("markup", own), ("site name", declared), ("title", titles), ("logo", logos)):
            yield from ((method, text, page, None) for text in texts if text)
    for page in (page for at, page in enumerate(first) if at < PAGES_READ_WHOLE or page in reading.once(company_pages)):
        notices = [*lines_matching(page, cut.COPYRIGHT)][-LAST_NOTICES:]
        with_forms = islice(lines_matching(page, _legal_form_sign()), MAX_PER_SOURCE)
        for method, lines in (("copyright", notices), ("legal form", with_forms)):
            yield from ((method, line.text, page, line) for line in lines)
    for line in home.lines[:TOP_LINES]:
        if len(line.text) < MAX_CAPTION and (line.element.tag == "h1" or line.text.lower().startswith(_greetings())):
            yield "heading", line.text, home, line
    yield from (("domain", text, home, None) for text in _texts_spelling_domain(reading))


def _names_in(text: str, method: str, labels: tuple[str, ...]) -> Iterable[str]:
    match method:
        case "markup":
            return [text]
        case "copyright":
            return cut.copyright_holders(text)
        case "legal form":
            return islice(cut.names_with_legal_form(text), MAX_PER_SOURCE)
        case "domain":
            return [phrase for label in labels if (phrase := cut.phrase_spelling(text, label))]
    parts = cut.title_parts(cut.without_logo_words(text) if method == "logo" else text, labels)
    return dict.fromkeys([*parts, *(short for part in parts for short in cut.names_within(part, labels))])


def _logo_texts(page: Page) -> Iterator[str]:
    images = (image.element for image in page.images[:FIRST_IMAGES] if image.line < TOP_LINES / 2)
    captions = (text for image in images if (text := image.get("alt") or image.get("title")) and _is_logo(image))
    brands = (
        link.text or link.element.get("title", "") for link in page.links[:FIRST_LINKS] if _is_brand(link.element)
    )
    for texts in (captions, brands):
        yield from islice((text for text in texts if 1 < len(text) < MAX_CAPTION), 1)


def _is_logo(image: Element) -> bool:
    leads_home = any(_HOME_LINK.fullmatch(link.get("href", "#")) for link in islice(image.iterancestors("a"), 1))
    return "logo" in f"{image.get('src', '')[-80:]} {image.get('alt')}".lower() or leads_home or _is_brand(image)


def _is_brand(element: Element) -> bool:
    around = (each for each in (element, *islice(element.iterancestors(), 2)) if each.tag != "body")
    return any(_BRAND.search(f"{each.get('class', '')} {each.get('id', '')}") for each in around)


def _texts_spelling_domain(reading: Reading) -> Iterator[str]:
    home, labels = reading.pages[0], reading.once(name_labels)
    captions = [
        home.title,
        home.meta.get("description", ""),
        *(image.element.get("alt", "") for image in home.images[:10]),
    ]
    yield from (text for text in captions if any(label in squash(text) for label in labels))
    rows = zip(reading.once(site_text).distinct.split("\n"), reading.once(squashed_text).split("\n"), strict=False)
    yield from islice((text for text, row in rows for label in labels if label in row), MAX_PER_SOURCE)


@cache
def _greetings() -> tuple[str, ...]:
    return tuple(phrase.lower() for phrase in cues("name.greeting").written)


@cache
def _legal_form_sign() -> re.Pattern[str]:
    """The first word of each legal form, as it is written after a name."""
    firsts = {form.split()[0].rstrip(".") for form in cues("name.legal_forms", "name.endings").written} - {"private"}
    spellings = {spelling for form in firsts for spelling in (form.upper(), form.title())}
    return re.compile(rf" {any_phrase(spellings.union(entries('name.legal_form_spellings')))}\b")
