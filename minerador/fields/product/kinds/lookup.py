"""Finds the entries of the product list in text."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import regex

from minerador.errors import MineradorError
from minerador.fields.custom import TimedPattern
from minerador.fields.product.kinds import with_shipped
from minerador.fields.product.memory import remembered
from minerador.fields.product.wording import phrases
from minerador.ontology import ProductKind
from minerador.text import fold
from minerador.words import words_of

_RUN = re.compile(r"\d+|[^\W\d]+|[^\w\s]")
_CLAUSE_END = re.compile(r" [-–—|+] |[,(]")
_PLURALS = (("ao", "oes"), ("ao", "aes"), ("y", "ies"), ("m", "ns"), ("l", "is"), ("", "es"), ("", "s"))


class Mention(NamedTuple):
    """A kind's name among the words of a text, from word `start` up to word `end`."""

    kind: ProductKind
    start: int
    end: int
    ambiguous: bool


class Specialization(NamedTuple):
    kind: ProductKind
    text: str
    start: int
    end: int

    @property
    def tells_kind(self) -> bool:
        """Whether it is a code so particular, like `155/80R13`, that it needs no word beside it."""
        return len(self.text) > 6 and len(_RUN.findall(self.text)) > 3 and any(map(str.isdigit, self.text))


class Lookup:
    def __init__(self, additions: tuple[ProductKind, ...]) -> None:
        kinds = with_shipped(additions)
        self.own = frozenset(kind.name for kind in additions)
        """The names of the user's kinds."""
        self._terms: dict[tuple[str, ...], tuple[ProductKind, bool]] = {}
        for kind in kinds:
            for term in map(fold, (kind.name, *kind.synonyms)):
                ambiguous = term in phrases("ambiguous_kinds") and kind.name not in self.own
                self._terms.update(dict.fromkeys(_forms(words_of(term)), (kind, ambiguous)))
        self._longest: dict[str, int] = {}
        for words in self._terms:
            self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))
        specialized = (kind for kind in kinds if kind.pattern or kind.specializations)
        self.telling = [kind for kind in specialized if kind.name in self.own or "/" in (kind.pattern or "")]
        """The kinds that a specialization alone may tell: the user's, and those with sizes written with a slash."""
        for kind in self.telling:
            _pattern(kind)  # A faulty pattern is reported even if no page calls for it.

    def mentions(self, words: list[str]) -> list[Mention]:
        """The longest names among folded words, less those that only say what a service or an accessory is for."""
        if self._longest.keys().isdisjoint(words):
            return []
        found, end = [], 0
        for start in [index for index, word in enumerate(words) if word in self._longest]:
            for length in range(self._longest[words[start]] if start >= end else 0, 0, -1):
                if entry := self._terms.get(tuple(words[start : start + length])):
                    end = min(start + length, len(words))
                    if not _is_served(words, start, end):
                        found.append(Mention(entry[0], start, end, entry[1]))
                    break
        return found

    @remembered
    def kind_named(self, name: str, head_first: bool) -> ProductKind | None:
        """What a product's name says that it is. The head noun comes first in Portuguese, and last in English."""
        words = words_of(_CLAUSE_END.split(name, 1)[0])
        if not (mentions := self.mentions(words)):
            return None
        cut = next((index for index, word in enumerate(words) if index and word in phrases("qualifiers")), len(words))
        found = [mention for mention in mentions if mention.start < cut]
        own = [mention for mention in found if mention.kind.name in self.own]
        heads = own or [mention for mention in found if _is_head(mention, words[:cut], head_first)]
        return heads[0 if head_first else -1].kind if heads else None


class Specializer:
    """Finds specializations on one site, where each pattern has its share of time."""

    def __init__(self) -> None:
        self._patterns: dict[str, TimedPattern] = {}

    def find(self, kind: ProductKind, text: str) -> list[Specialization]:
        if not kind.pattern and not kind.specializations:
            return []
        if kind.name not in self._patterns:
            self._patterns[kind.name] = TimedPattern(_pattern(kind), f"the product kind {kind.name}")
        matches = self._patterns[kind.name].matches(text)
        return [Specialization(kind, _standard(kind, match[0]), *match.span()) for match in matches if match[0]]


@cache
def lookup_for(additions: tuple[ProductKind, ...]) -> Lookup:
    return Lookup(additions)


def _forms(words: list[str]) -> Iterator[tuple[str, ...]]:
    """A name and its plurals, formed on the last word as in English or on the first as in Portuguese."""
    if words:
        yield tuple(words)
        for index in {0, len(words) - 1}:
            word = words[index]
            for singular, plural in _PLURALS:
                if word.endswith(singular) and (plural != "es" or word.endswith(("s", "x", "z", "h", "r", "o"))):
                    yield (*words[:index], word.removesuffix(singular) + plural, *words[index + 1 :])


def _is_head(mention: Mention, words: list[str], head_first: bool) -> bool:
    """A tire gauge is no tire, and neither is a `calibrador de pneus`."""
    if mention.start == 0 and head_first:
        return True
    if head_first and (mention.ambiguous or words[mention.start - 1] in phrases("joiners")):
        return False
    return head_first or mention.end >= len(words) or (not mention.ambiguous and not words[mention.end].isalpha())


def _is_served(words: list[str], start: int, end: int) -> bool:
    serving = phrases("serving")
    if end < len(words) and words[end] in serving:
        return True
    return start > 1 and words[start - 1] in phrases("joiners") and words[start - 2] in serving


@cache
def _pattern(kind: ProductKind) -> regex.Pattern[str]:
    listed = [regex.escape(each) for each in sorted(kind.specializations, key=len, reverse=True)]
    either = "|".join([*listed, *([f"(?:{kind.pattern})"] if kind.pattern else [])])
    try:
        return regex.compile(rf"(?<![^\W_])(?:{either})(?![^\W_])", regex.IGNORECASE)
    except regex.error as error:
        raise MineradorError(f"the pattern of the product kind {kind.name!r} is not valid: {error}") from error


def _standard(kind: ProductKind, text: str) -> str:
    """A listed specialization as the list spells it; a code without spaces, so that `155/80 r13` is `155/80R13`."""
    listed = next((each for each in kind.specializations if each.lower() == text.lower()), None)
    is_code = any(map(str.isdigit, text)) and not re.search(r"[^\W\d]{3}", text)
    return listed or (text.replace(" ", "").upper() if is_code else text)
