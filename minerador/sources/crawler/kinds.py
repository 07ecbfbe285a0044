"""Tells from a link's words what kind of page it leads to."""

import re
from enum import Enum, auto
from functools import cache
from itertools import pairwise

from yarl import URL

from minerador.page.dom import Element
from minerador.text import fold
from minerador.words import entries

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
    PRICES = auto()
    CATALOGUE = auto()
    NEXT = auto()
    """A further page of a catalogue."""
    SERVICES = auto()
    ITEM = auto()
    """A page that was first seen on a catalogue page."""
    OTHER = auto()
    DULL = auto()


CATALOGUE_KINDS = frozenset({Kind.FOCUS, Kind.PRICES, Kind.CATALOGUE, Kind.NEXT, Kind.ITEM})
_BY_PRECEDENCE = (Kind.CONTACT, Kind.DULL, Kind.PRICES, Kind.CATALOGUE, Kind.ABOUT, Kind.SERVICES)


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


def kind_of(path_words: list[str], label_words: list[str]) -> Kind:
    in_path = _kinds_named(path_words)
    # A long label is a headline, whose words say little about the kind of page.
    in_label = _kinds_named(label_words) if len(label_words) <= _LONGEST_LABEL else set()
    if Kind.DULL in in_path and Kind.CONTACT not in in_label and Kind.CATALOGUE not in _kinds_named(path_words[:1]):
        return Kind.DULL
    named = (in_path - {Kind.DULL}) | in_label
    return next((kind for kind in _BY_PRECEDENCE if kind in named), Kind.OTHER)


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
