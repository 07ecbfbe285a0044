"""Finds the addresses in lines of text, whichever country each lies in."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial

from minerador.places.countries import countries
from minerador.values.addresses.cutting import pieces_of
from minerador.values.addresses.grammar import any_of, grammar_of, phrase_pattern, plain, words
from minerador.values.addresses.pieces import Piece
from minerador.values.addresses.scanning import Found, Scanner
from minerador.values.addresses.signs import likely_countries

SURE = 0.8
"""An address this sure by the home country's rules is not tried by any other's."""
FOREIGN_DOUBT = 0.06
MIN_FOREIGN = 0.68
MAX_LINE_LENGTH = 2000
MAX_COUNTRIES = 3
LINES_BELOW = 4

_DIGIT = re.compile(r"\d")
_WORDS = re.compile(r"[a-zß]+")
_POSTAL = re.compile(
    r"\d(?:(?<![\d$£€.+-]\d)(?:\d{4}(?:-\d{3,4})?\b(?![.,]\d)|\d{3}-\d{3}\b|\d\.\d{3}-\d{3}|\d\d ?\d{3}\b(?! \d))"
    r"|(?<!\d\d)\d\d \d\d [A-Z]|(?<=[\d ]\d)[A-Z]{2}\b|[A-Z]\d\b|(?<=[a-z]-\d)\d\d ?\d{3}\b)"
)
_SHORT_POSTCODE = re.compile(r"(?:^|, |[A-Z]\.? |-)\d{4}\b(?![-.]\d| \d)|[A-Za-z] \d{4}(?:$|,)")
_REGION_CODE = re.compile(r"[A-Z](?:(?<=[,/–—-] [A-Z])|(?<=[/-][A-Z])|(?<=[a-z] [A-Z]))[A-Z]{1,2}\.?$")


class Finder:
    """Reads the texts of one site. A line that recurs on its pages is cut into pieces once."""

    def __init__(self, country: str | None) -> None:
        self.country = country if country in countries() else None
        self._pieces: dict[tuple[str, str], list[Piece]] = {}
        self._promising: dict[str, bool] = {}
        self._likely: dict[str, list[str]] = {}
        self._short_postcodes = self.country is None or countries()[self.country].is_postcode("2000")

    def of_country(self, country: str) -> "Finder":
        return self if country == self.country else Finder(country)

    def addresses_in(self, lines: Sequence[str]) -> Iterator[Found]:
        first_free = 0
        promising = self._promising
        for number, text in enumerate(lines):
            if (is_promising := promising.get(text)) is None:
                is_promising = promising[text] = self._is_promising(text)
            if is_promising and number >= first_free:
                for found in self.addresses_at(lines, number, first_free):
                    first_free = found.end[0] + 1
                    yield found

    def addresses_at(self, lines: Sequence[str], number: int, first_free: int = 0) -> list[Found]:
        """The addresses around one line, by the rules of the country that makes the most of them."""
        best = self._scanner(lines, self.country).addresses_at(number, first_free) if self.country else []
        score = _best_confidence(best)
        if score >= SURE:
            return best
        score += FOREIGN_DOUBT
        nearby = "\n".join(text[:MAX_LINE_LENGTH] for text in lines[number : number + LINES_BELOW + 1])
        if nearby not in self._likely:
            self._likely[nearby] = [code for code in likely_countries(nearby) if code != self.country]
        for code in self._likely[nearby][:MAX_COUNTRIES]:
            found = self._scanner(lines, code).addresses_at(number, first_free)
            if _best_confidence(found) > max(score, MIN_FOREIGN):
                best, score = found, _best_confidence(found)
        return best

    def _scanner(self, lines: Sequence[str], country: str) -> Scanner:
        return Scanner(lines, grammar_of(country), partial(self._pieces_of, country))

    def _pieces_of(self, country: str, text: str) -> list[Piece]:
        if (country, text) not in self._pieces:
            self._pieces[country, text] = pieces_of(text[:MAX_LINE_LENGTH], grammar_of(country))
        return self._pieces[country, text]

    def _is_promising(self, text: str) -> bool:
        """A cheap test for a postcode, a region's code, or a word for a street."""
        if not _DIGIT.search(text):
            return len(text) < 100 and bool(
                _REGION_CODE.search(text[-7:])
                or (("," in text or "-" in text) and phrase_pattern("plain_street").search(plain(text)))
            )
        if _POSTAL.search(text) or (self._short_postcodes and len(text) < 100 and _SHORT_POSTCODE.search(text)):
            return True
        form = plain(text)
        return bool(_street_ending().search(form)) or not _street_words(self.country).isdisjoint(_WORDS.findall(form))


def _best_confidence(found: list[Found]) -> float:
    return max((each.confidence for each in found), default=0.0)


@cache
def _street_words(country: str | None) -> frozenset[str]:
    spoken = grammar_of(country).languages[:-1] or ("en",) if country else None
    phrases = words("street_type", spoken) | words("box", spoken) | words("superblock", spoken)
    return (
        frozenset(max(_WORDS.findall(phrase), key=len) for phrase in phrases) - {"post", "office", "p"}
        | words("street_tail", spoken)
        | {"km", "unit"}
    )


@cache
def _street_ending() -> re.Pattern[str]:
    return re.compile(rf"{any_of(words('street_ending'))}\.? ?\d")
