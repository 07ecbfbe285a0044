"""Finds the addresses in lines of text, whichever country each lies in."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from minerador.fields.address.text.cutting import pieces_of
from minerador.fields.address.text.grammar import Grammar, grammar_of
from minerador.fields.address.text.pieces import Kind, Piece
from minerador.fields.address.text.scanning import Found, Scanner
from minerador.fields.address.text.sifting import (
    MAY_BE_PROMISING,
    SHORT_LINE,
    has_postcode_shape,
    is_promising,
    reads_as_prose,
)
from minerador.fields.address.text.signs import likely_countries
from minerador.places.countries import countries

SURE = 0.78
"""An address this sure by the home country's rules is not tried by any other's."""
FOREIGN_DOUBT = 0.06
MIN_FOREIGN, MIN_WITHOUT_HOME = 0.72, 0.65
MAX_COUNTRIES = 3
MAX_READINGS_OF_A_LINE = 8
LINES_ABOVE, LINES_BELOW, LINES_WITH_COUNTRY = 7, 8, 5
MAX_LINE_LENGTH = 3000
MAX_CHARACTERS_PER_PAGE = 250_000
"""Of promising lines. A list of two thousand branches fits."""

Passage = tuple[str, ...]

_DIGIT = re.compile(r"\d")


class _Reading(NamedTuple):
    """What one country's rules found around a line, with the lines that they looked at."""

    country: str
    above: tuple[str | None, ...]
    """Nearest first. None stands for the edge of the passage."""
    below: tuple[str | None, ...]
    found: list[Found]
    """With lines counted from the line itself."""


class Finder:
    """Reads the texts of one site, so that a footer which recurs on its pages is worked out once."""

    def __init__(self, country: str | None) -> None:
        self.country = country if country in countries() else None
        self._sifted: set[str] = set()
        self._promising: set[str] = set()
        self._pieces: dict[tuple[str, str], list[Piece]] = {}
        self._readings: dict[str, list[_Reading]] = {}
        self._likely: dict[Passage, list[str]] = {}
        self._grammars: dict[str, Grammar] = {}

    def of_country(self, country: str) -> "Finder":
        return self if country == self.country else Finder(country)

    def addresses_in(self, lines: Sequence[str]) -> Iterator[Found]:
        grammar = self._grammar(self.country) if self.country else None
        fresh = set(lines).difference(self._sifted)
        self._sifted |= fresh
        self._promising.update(
            [text for text in filter(MAY_BE_PROMISING.search, fresh) if is_promising(text[:MAX_LINE_LENGTH], grammar)]
        )
        if self._promising.isdisjoint(lines):
            return
        first_free, allowance = 0, MAX_CHARACTERS_PER_PAGE
        for number in [number for number, text in enumerate(lines) if text in self._promising]:
            if number >= first_free and allowance > 0:
                allowance -= max(SHORT_LINE // 2, min(len(lines[number]), MAX_LINE_LENGTH))
                top = max(first_free, number - LINES_ABOVE)
                for found in self.addresses_at(tuple(lines[top : number + LINES_BELOW + 1]), number - top):
                    first_free = top + found.end[0] + 1
                    yield found.moved(top)

    def addresses_at(self, passage: Passage, number: int) -> list[Found]:
        """The addresses around one line, by the rules of the country that makes the most of them."""
        best = self._read(passage, number, self.country) if self.country else []
        if _confidence(best) >= SURE or not self._may_be_foreign(passage[number]):
            return best
        to_beat = max(_confidence(best) + FOREIGN_DOUBT, MIN_FOREIGN if self.country else MIN_WITHOUT_HOME)
        if best and self.country and self._grammar(self.country).has("districts"):
            # Districts are named after foreign towns, so a town alone does not move an address abroad.
            to_beat = max(to_beat, SURE)
        for code in self._other_countries(passage[number : number + LINES_WITH_COUNTRY]):
            found = self._read(passage, number, code)
            if _confidence(found) > to_beat:
                best, to_beat = found, _confidence(found)
        return best

    def _other_countries(self, lines: Passage) -> list[str]:
        nearby = (lines[0][:MAX_LINE_LENGTH], *(text for text in lines[1:] if len(text) <= SHORT_LINE))
        if nearby not in self._likely:
            self._likely[nearby] = [code for code in likely_countries(nearby) if code != self.country][:MAX_COUNTRIES]
        return self._likely[nearby]

    def _may_be_foreign(self, text: str) -> bool:
        if self.country is None:
            return True
        numbered = [
            piece
            for piece in self._cut(self.country, text)
            if piece.kind is not Kind.CONTACT and _DIGIT.search(piece.text)
        ]
        if any(piece.kind is Kind.POSTCODE or has_postcode_shape(piece.text) for piece in numbered):
            return True
        return len(text) <= SHORT_LINE and any(piece.kind is not Kind.OTHER for piece in numbered)

    def _read(self, passage: Passage, number: int, country: str) -> list[Found]:
        """A footer follows other lines on each page, so a reading holds wherever the lines that it looked at do."""
        above, below = (*reversed(passage[:number]), None), (*passage[number + 1 :], None)
        readings = self._readings.setdefault(passage[number], [])
        for known in readings[:MAX_READINGS_OF_A_LINE]:
            is_same = known.above == above[: len(known.above)] and known.below == below[: len(known.below)]
            if is_same and known.country == country:
                return [each.moved(number) for each in known.found]
        scanner = Scanner(passage, self._grammar(country), partial(self._cut, country))
        found = scanner.addresses_at(number)
        first, last = scanner.extent()
        readings.append(
            _Reading(country, above[: number - first], below[: last - number], [each.moved(-number) for each in found])
        )
        return found

    def _grammar(self, country: str) -> Grammar:
        if country not in self._grammars:
            self._grammars[country] = grammar_of(country)
        return self._grammars[country]

    def _cut(self, country: str, text: str) -> list[Piece]:
        if (country, text) not in self._pieces:
            grammar = self._grammar(country)
            is_passed_over = text in self._sifted and text not in self._promising
            is_prose = is_passed_over and reads_as_prose(text) and not grammar.has("long streets")
            pieces = [Piece(Kind.OTHER, text)] if is_prose else pieces_of(text[:MAX_LINE_LENGTH], grammar)
            self._pieces[country, text] = pieces
        return self._pieces[country, text]


def _confidence(found: list[Found]) -> float:
    return max([each.confidence for each in found]) if found else 0.0
