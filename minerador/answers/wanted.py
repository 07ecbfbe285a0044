"""What a buyer's words ask for: the words that a product must have, the one that names the thing, and its size."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from minerador.answers.synonyms import Spellings, Thesaurus, forms
from minerador.errors import MineradorError
from minerador.measures.mentions import Measure, counts_in, measures_in
from minerador.measures.units import any_of, units
from minerador.naming.lexicon import NOUNS, SHORTEST_PART, Role, speakers
from minerador.naming.name import LONGEST_NAME, Name, Term, read_name
from minerador.naming.tokens import Phrase, plain, tokens
from minerador.text import fold
from minerador.words import COMPOUNDING

MOST_WORDS = 30

Compounds = Callable[[str], Iterable[str]]
"""Gives the words of the catalogue that end with a word."""

_TYRE_SIZE = re.compile(r"\b(?:p|lt)?([0-9]{3})[ /-]([0-9]{2})[ /-]*(?:z?r|aro|(?<=[ /-]))[ -]?([0-9]{2})c?\b")
_RIM_SIGNS = ("r", "zr", "aro")
_INCHES = ("inch", "inches", "in", "pol", "polegadas", "zoll", "pouces", "pulgadas", "pollici")
_POSSESSIVE = re.compile(r"['’]s\b")
_LONGEST_KIND_NAME = 4
_SHORTEST_UNKNOWN_PART = 5


@dataclass
class Need:
    """One word or code. A product must have one of its spellings."""

    spellings: Spellings
    term: Term | None = None
    """None for a code, such as `M8x40`."""

    @property
    def phrases(self) -> set[Phrase]:
        return self.spellings.same | self.spellings.looser


class Wanted:
    def __init__(self, words: str, thesaurus: Thesaurus, compounds: Compounds = lambda _: ()) -> None:
        if len(words) > LONGEST_NAME or len(words.split()) > MOST_WORDS:
            raise MineradorError(f"a search takes at most {MOST_WORDS} words and {LONGEST_NAME} characters")
        text = _POSSESSIVE.sub("", fold(words))
        self.sizes = measures_in(text)
        count = next(counts_in(text, self.sizes), None)
        self.count = count.number if count else None
        spans = [(size.start, size.end) for size in self.sizes] + ([(count.start, count.end)] if count else [])
        rest = _without(text, spans)
        codes, rest = _codes(plain(rest))
        self.name = read_name(rest)
        self.needs = [*_word_needs(self.name, thesaurus), *codes]
        if not self.needs:
            self.needs = [*map(_size_need, self.sizes)] or _codes(plain(text))[0]
        self.has_code = any(need.term is None for need in self.needs)
        self.head = _head(self.name, self.needs)
        """The need that names the thing. None if the words hold neither letters nor digits."""
        self.role = self.head.term.role if self.head and self.head.term else None
        self.compounds: dict[str, str] = {}
        """The first part of each compound word that ends with a need: `voll` for `vollmilch`."""
        for need in self.needs:
            self._add_compounds(need, compounds)

    def _add_compounds(self, need: Need, compounds: Compounds) -> None:
        if need.term is None or need.term.role not in (None, *NOUNS, Role.PACKAGING):
            return
        codes = speakers().get((need.term.text,))
        if COMPOUNDING.intersection(codes) if codes else len(need.term.text) >= _SHORTEST_UNKNOWN_PART:
            ends = (form for (form,) in forms((need.term.text,)) if len(form) >= SHORTEST_PART)
            found = {word: word.removesuffix(end) for end in sorted(ends, key=len) for word in compounds(end)}
            own = {word: start for word, start in found.items() if _is_compound(word, start, need)}
            self.compounds |= own
            need.spellings.same |= {(word,) for word in own}


def _is_compound(word: str, start: str, need: Need) -> bool:
    """`vollmilch` is one, and `pineapple`, which is known to be English, is not."""
    may_compound = COMPOUNDING.intersection(speakers().get((word,), COMPOUNDING))
    return len(start) >= SHORTEST_PART and bool(may_compound) and (word,) not in need.phrases


def _without(text: str, spans: list[tuple[int, int]]) -> str:
    return "".join(" " if any(start <= at < end for start, end in spans) else sign for at, sign in enumerate(text))


def _codes(text: str) -> tuple[list[Need], str]:
    """A need for each size, model or code, and the rest of the text."""
    needs: list[Need] = []
    for width, ratio, rim in _TYRE_SIZE.findall(text):
        needs += Need(Spellings({(width, ratio)})), Need(Spellings({(sign, rim) for sign in (ratio, *_RIM_SIGNS)}))
    text = re.sub(r"(?<=[0-9]) ?[x×] ?(?=[0-9])", "x", _TYRE_SIZE.sub(" ", text))
    text = re.sub(rf"(?<=[0-9])[ -]?(?:{'|'.join(_INCHES)})\b(?![ -]?[0-9])", " ", text)
    text = re.sub(rf"(?<=[0-9]) (?={any_of('power')}\b)", "", text)
    code = re.compile(r"(?<!\S)\S*[0-9]\S*")
    needs += [Need(Spellings(_code_spellings(tokens(each)))) for each in code.findall(text)]
    return needs, code.sub(" ", text)


def _code_spellings(code: Phrase) -> set[Phrase]:
    """`60w` is also `60 watts`."""
    return {code} | {(*code[:-1], *unit) for unit in Thesaurus().spellings(code[-1:]).same if code[-1].isalpha()}


def _size_need(size: Measure) -> Need:
    """With no word to look for, a size is looked for as it is written in each unit."""
    amounts = ((size.each.amount / unit.size.amount, name) for name, unit in units().items() if _alike(unit.size, size))
    return Need(Spellings({tokens(f"{round(amount, 3).normalize():f} {name}") for amount, name in amounts}))


def _alike(unit: tuple[Decimal, str], size: Measure) -> bool:
    return unit[1] == size.each.unit


def _word_needs(name: Name, thesaurus: Thesaurus) -> Iterator[Need]:
    """Each word is a need of its own, which a synonym of the phrase that it stands in meets too."""
    words = name.tokens
    needs = {
        at: Need(thesaurus.spellings(words[at : at + 1]), term)
        for term in name.terms
        for at in range(term.start, term.end)
        if term.role is not Role.LINK and not (term.start < at < term.end - 1 and len(words[at]) <= SHORTEST_PART)
    }
    for start in needs:
        for end in range(start + 2, min(start + _LONGEST_KIND_NAME, len(words)) + 1):
            whole = thesaurus.spellings(words[start:end])
            for at in needs.keys() & range(start, end):
                needs[at].spellings.add(whole)
    for first, second in pairwise(needs):
        for at in (first, second):
            needs[at].spellings.same |= forms((words[first] + words[second],))
    return iter(needs.values())


def _head(name: Name, needs: list[Need]) -> Need | None:
    """A known noun; else a word that may be one; else a code; else whatever there is."""
    things = NOUNS if name.head_first else NOUNS | {Role.PACKAGING, Role.FORM}
    main = [(need, need.term) for need in needs if need.term and not need.term.under]
    for found in (
        [need for need, term in main if term.role in things],
        [need for need, term in main if term.is_unknown or term.role is Role.PACKAGING],
        [need for need in needs if not need.term],
        needs,
    ):
        if found:
            return found[0 if name.head_first else -1]
    return None
