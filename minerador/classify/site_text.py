"""A site's pages as weighted passages: each line once, and more weight where a company says what it is."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from urllib.parse import unquote

from minerador.classify.document import Document, Passage
from minerador.classify.tokens import UNKNOWN_LANGUAGE, detect_language, split_words
from minerador.page.page import Page
from minerador.page.site import path_of
from minerador.words import any_pattern

SCHEMA_PREFIX = "schema_"
"""Makes a word of a schema.org type, as in `schema_dentist`."""
CART_LINK = "cart_link"
MAX_HOME_CHARACTERS, MAX_PAGE_CHARACTERS = 8000, 1200
"""Beyond this a page is a catalogue or an essay, and would drown the others."""
MAX_PAGES = 100
MIN_LANGUAGE_SHARE = 0.2
"""A language with less of a site's text than this is a template's leftover, not a translation."""

_BODY, _HEADING, _TITLE, _HOME_TITLE, _SCHEMA_TYPE = 1.0, 2.0, 3.0, 6.0, 6.0
_HEADINGS = frozenset(("h1", "h2", "h3"))


def site_documents(pages: Sequence[Page]) -> list[Document]:
    """One document for each language that the site is written in, the main one first. The home page comes first."""
    seen: set[str] = set()
    by_language: dict[str, list[Passage]] = defaultdict(list)
    for number, page in enumerate(pages[:MAX_PAGES]):
        if number and _pattern("small_print").search(_file_name(page.url)):
            continue
        passages = _passages(page, seen, home=not number)
        by_language[detect_language(chain.from_iterable(words for words, _ in passages))] += passages
    unplaced = by_language.pop(UNKNOWN_LANGUAGE, [])
    sizes = {language: sum(len(words) for words, _ in passages) for language, passages in by_language.items()}
    total = sum(sizes.values()) + sum(len(words) for words, _ in unplaced)
    languages = [
        name for name in sorted(sizes, key=lambda name: -sizes[name]) if sizes[name] >= MIN_LANGUAGE_SHARE * total
    ]
    if not languages:
        everything = (*unplaced, *chain.from_iterable(by_language.values()))
        return [Document(everything, detect_language(chain.from_iterable(words for words, _ in everything)))]
    by_language[languages[0]] += unplaced
    return [Document(tuple(by_language[language]), language) for language in languages]


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(any_pattern(f"site_text.{name}"), re.IGNORECASE)


def _file_name(url: str) -> str:
    return unquote(path_of(url.partition("?")[0]).rstrip("/").rpartition("/")[2])


def _passages(page: Page, seen: set[str], *, home: bool) -> list[Passage]:
    texts: dict[float, list[str]] = defaultdict(list)
    room = MAX_HOME_CHARACTERS if home else MAX_PAGE_CHARACTERS
    for text, weight in _weighted_texts(page, seen, home=home):
        if text not in seen:
            seen.add(text)
            texts[weight].append(text[:room])
            if (room := room - len(text)) <= 0:
                break
    return [Passage(split_words("\n".join(lines)), weight) for weight, lines in texts.items()]


def _weighted_texts(page: Page, seen: set[str], *, home: bool) -> Iterator[tuple[str, float]]:
    title = _HOME_TITLE if home else _TITLE
    yield page.title[:300], title
    yield (page.meta.get("description") or page.meta.get("og:description", ""))[:500], title
    yield page.meta.get("keywords", "")[:500], _HEADING
    for item in page.items:
        if item.parent is None or item.role in ("publisher", "provider", "about", "mainEntity"):
            yield from ((SCHEMA_PREFIX + name, _SCHEMA_TYPE) for name in item.types)
    # A cart is often an icon without a word.
    if home and _pattern("cart").search(" ".join([link.href for link in page.links])):
        yield CART_LINK, _BODY
    for line in page.lines:
        if line.text not in seen:  # Most lines of an inner page are the template's.
            yield line.text, _HEADING if line.element.tag in _HEADINGS else _BODY
    for image in page.images:
        yield image.element.get("alt", ""), _BODY
