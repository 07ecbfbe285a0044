"""A product's name as terms, each with its role and its place in the name's grammar."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from minerador.naming.lexicon import (
    ENGLISH,
    HEAD_FIRST,
    NOUNS,
    SHORTEST_PART,
    SUBORDINATING,
    Role,
    languages,
    listed,
    phrase_starts,
    speakers,
)
from minerador.naming.tokens import TOKEN, Phrase, plain
from minerador.words import COMPOUNDING

LONGEST_NAME = 400
"""Characters. What a name says after these describes the product, and no longer names it."""

_LONGEST_TERM = 3
_BREAK = re.compile(r"[,;:|()\[\]–—•]|\s-|-\s|\s/\s")
_AND = re.compile(r"[&+]")
_SMALL_PACK = re.compile(r"[0-9] ?(?:ml|g|fl|oz)\b")
# Shops everywhere borrow English words, so one of those says less about a name's language.
_ENGLISH_VOTE = 0.7
_LEAD = 1.5
"""How much more the first word counts, and the likely language."""


class Term(NamedTuple):
    """A word, a number, or a listed phrase such as `ice cream`. `start` and `end` count the name's tokens."""

    text: str
    start: int
    end: int
    role: Role | None
    part: int
    """Commas, dashes and brackets cut a name into parts."""
    under: Role | None
    """The role of the word that this one is subordinate to, as `laptop` is in `bag for laptop`."""
    joined: bool
    """Whether `and` or its sign stands before it."""

    @property
    def is_unknown(self) -> bool:
        return self.role is None and self.text.isalpha() and len(self.text) > 2


@dataclass(frozen=True)
class Name:
    tokens: Phrase
    language: str
    terms: tuple[Term, ...]

    @property
    def head_first(self) -> bool:
        return self.language in HEAD_FIRST

    @property
    def head(self) -> Term | None:
        """The known noun that says what is sold."""
        nouns = [term for term in self.terms if term.role in NOUNS and not term.under]
        if not nouns or self.head_first:
            return next(iter(nouns), None)
        return [term for term in nouns if term.part == nouns[0].part][-1]

    def is_among(self, term: Term, list_name: str) -> bool:
        """Whether the term, or the end of it, is on one of the lexicon's further lists."""
        words, last = listed(list_name, self.language), self.tokens[term.end - 1]
        compound = self.language in COMPOUNDING and languages()[self.language].last_part(last) in words
        return compound or last in words or "".join(self.tokens[term.start : term.end]) in words


def read_name(text: str, likely: str = ENGLISH) -> Name:
    """`likely` is the language to assume if the words do not tell."""
    text = plain(text[:LONGEST_NAME])
    words, gaps = tuple(TOKEN.findall(text)), TOKEN.split(text)
    language = _language(words, likely)
    terms = tuple(_terms(words, gaps, language))
    if any(term.role is Role.SUPPLY for term in terms) and _SMALL_PACK.search(text):  # As in `Shampoo Repair 250ml`.
        terms = tuple(term._replace(role=Role.QUALITY) if term.role is Role.SERVICE else term for term in terms)
    return Name(words, language, terms)


def _language(words: Phrase, likely: str) -> str:
    votes, known = defaultdict(float, {likely: 0.0}), speakers()
    for position, word in enumerate(words):
        codes = known.get(words[position : position + 2]) or (known.get((word,), ()) if len(word) > 1 else ())
        codes = codes or _compounding(word)
        for code in codes if len(codes) < len(languages()) else ():
            votes[code] += (_ENGLISH_VOTE if code == ENGLISH else 1) * (1 if position else _LEAD) / len(codes)
    # Most words that several languages share are shared by those that put the head first.
    return max(
        votes, key=lambda code: (votes[code] * (_LEAD if code == likely else 1), code == likely, code in HEAD_FIRST)
    )


def _compounding(word: str) -> tuple[str, ...]:
    """The languages in which an unlisted word ends with a noun of theirs alone."""
    if len(word) <= 2 * SHORTEST_PART:
        return ()
    parts = ((code, languages()[code].last_part(word)) for code in sorted(COMPOUNDING))
    return tuple(
        code for code, part in parts if part and len(part) > SHORTEST_PART and ENGLISH not in speakers()[part,]
    )


def _terms(words: Phrase, gaps: list[str], language: str) -> Iterator[Term]:
    start, part, joined, named = 0, 0, False, False
    under: Role | None = None
    while start < len(words):
        end, role = _longest_term(words, gaps, start, language)
        if start and _BREAK.search(gaps[start]):
            part, under = part + 1, under if under is Role.PURPOSE else None
        if role in SUBORDINATING and not _subordinates(role, words, gaps, start, named=named):
            role = Role.QUALITY
        if role in SUBORDINATING:
            under = under if under is Role.PURPOSE else role
        elif role is not Role.CONJUNCTION:
            joined = joined or bool(_AND.search(gaps[start]))
            yield Term(" ".join(words[start:end]), start, end, role, part, under, joined)
        start, joined, named = end, role is Role.CONJUNCTION, named or role in NOUNS


def _longest_term(words: Phrase, gaps: list[str], start: int, language: str) -> tuple[int, Role | None]:
    own, english = languages()[language], languages()[ENGLISH]
    longest = _LONGEST_TERM if words[start] in phrase_starts() else 1
    for end in range(min(start + longest, len(words)), start, -1):
        phrase = words[start:end]
        borrowed = english.roles.get(phrase)
        role = own.roles.get(phrase) or (None if borrowed in SUBORDINATING else borrowed)
        if role and not any(map(_BREAK.search, gaps[start + 1 : end])):
            return end, role
    last = own.last_part(words[start]) if language in COMPOUNDING else None
    return start + 1, own.roles[last,] if last else None


def _subordinates(role: Role | None, words: Phrase, gaps: list[str], at: int, *, named: bool) -> bool:
    """Not so in `all-in-one`, `24 in.`, `60 W`, or a brand such as `Head On` that stands before any noun."""
    if gaps[at] == "-" or gaps[at + 1] == "-" or gaps[at] in ("'", "’"):
        return False
    after_number = at > 0 and words[at - 1][0].isdigit()
    if len(words[at]) == 1:
        return gaps[at + 1].startswith("/") or (named and not after_number and gaps[at] == gaps[at + 1] == " ")
    return role is not Role.SETTING or (named and not after_number)
