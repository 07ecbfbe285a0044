"""Tells from a link's words what kind of page it leads to."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from itertools import pairwise

from yarl import URL

from minerador.page.dom import Element
from minerador.sources.media import is_pdf_path
from minerador.text import fold
from minerador.words import entries, section

_WORD = re.compile(r"[^\W\d_]+|\d+")
_PAGE_NUMBER = re.compile(
    r"(?:[?&](?:page|pagina|pag|paged|pg|seite|start|offset)=|/(?:page|pagina|seite)[-/_]?)\d", re.I
)
_ARROWS = ("›", "»", ">", ">>", "→")
_LONGEST_LABEL = 5


class Kind(Enum):
    PART = auto()
    """The home page, or a frame of a page that was read."""
    FOCUS = auto()
    CONTACT = auto()
    ABOUT = auto()
    DELIVERY = auto()
    HOURS = auto()
    TEAM = auto()
    PRICES = auto()
    PRICE_LIST = auto()
    """A PDF."""
    FEED = auto()
    CATALOGUE = auto()
    NEXT = auto()
    """A further page of a catalogue."""
    SERVICES = auto()
    ITEM = auto()
    """A page that was first seen on a catalogue page."""
    OTHER = auto()
    DULL = auto()


CATALOGUE_KINDS = frozenset({Kind.FOCUS, Kind.PRICES, Kind.PRICE_LIST, Kind.FEED, Kind.CATALOGUE, Kind.NEXT, Kind.ITEM})
_NARROW = (Kind.DELIVERY, Kind.HOURS, Kind.TEAM)
_BY_PRECEDENCE = (Kind.CONTACT, *_NARROW, Kind.DULL, Kind.PRICES, Kind.CATALOGUE, Kind.ABOUT, Kind.SERVICES)


class Focus:
    """The user's words. A plural matches its singular, and accents do not matter."""

    def __init__(self, words: str) -> None:
        self._stems = {_stem(word) for word in words_of(words) if len(word) > 2 or word.isdigit()}

    def __bool__(self) -> bool:
        return bool(self._stems)

    def matches(self, words: list[str]) -> int:
        return len(self._stems.intersection(map(_stem, words))) if self._stems else 0


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text[:300]))


def kinds_needed(fields: Sequence[str]) -> frozenset[Kind]:
    """The kinds of page that these fields are looked for on. No field means every field."""
    needs = section("links.needs")
    if not fields or not all(field in needs for field in fields):
        return frozenset(Kind)
    return frozenset({Kind.PART, Kind.FOCUS, *(Kind[kind.upper()] for field in fields for kind in needs[field])})


def kind_of(path_words: list[str], label_words: list[str]) -> Kind:
    in_path = _kinds_named(path_words)
    # A long label is a headline, whose words say little about the kind of page.
    in_label = _kinds_named(label_words) if len(label_words) <= _LONGEST_LABEL else set()
    if (whole := _kinds_by_word().get("".join(label_words))) in _NARROW:
        return Kind.CONTACT if Kind.CONTACT in in_path and whole == Kind.HOURS else whole
    is_in_catalogue = Kind.CATALOGUE in _kinds_named(path_words[:1])
    if Kind.DULL in in_path and not is_in_catalogue and in_label.isdisjoint((Kind.CONTACT, Kind.DELIVERY)):
        return Kind.DULL
    named = (in_path - {Kind.DULL}) | in_label
    if is_in_catalogue:
        named.difference_update(_NARROW)  # Shops sell shipping boxes and team shirts.
    return next((kind for kind in _BY_PRECEDENCE if kind in named), Kind.OTHER)


def kind_of_url(url: URL) -> Kind | None:
    """None for a PDF that promises no prices."""
    if is_pdf_path(url.raw_path):
        return Kind.PRICE_LIST if promises_prices(words_of(url.name), on_price_page=False) else None
    return kind_of(words_of(url.path_qs), [])


def promises_prices(words: list[str], *, on_price_page: bool) -> bool:
    named = _kinds_named(words)
    return Kind.PRICES in named or (on_price_page and Kind.DULL not in named)


def leads_to_next_page(url: URL, label: str, element: Element) -> bool:
    return (
        "next" in element.get("rel", "").lower().split()
        or label in _ARROWS
        or " ".join(words_of(label or element.get("aria-label", ""))) in _next_labels()
        or bool(_PAGE_NUMBER.search(url.raw_path_qs))
    )


def _kinds_named(words: list[str]) -> set[Kind]:
    kinds = _kinds_by_word()
    pairs = [first + second for first, second in pairwise(words)]
    triples = [pair + third for pair, third in zip(pairs, words[2:], strict=False)]
    return {kinds[phrase] for phrase in (*words, *pairs, *triples) if phrase in kinds}


def _stem(word: str) -> str:
    return word.removesuffix("s").removesuffix("e").removesuffix("i").removesuffix("y") if len(word) > 3 else word


@cache
def _kinds_by_word() -> dict[str, Kind]:
    return {
        phrase.replace(" ", ""): kind for kind in _BY_PRECEDENCE for phrase in entries(f"links.{kind.name.lower()}")
    }


@cache
def _next_labels() -> frozenset[str]:
    return frozenset(entries("links.next"))
