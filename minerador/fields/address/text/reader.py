"""Picks the lines that may hold an address, and reads each by the rules of the country that makes the most of it."""

import re
from collections.abc import Sequence
from functools import cache, partial

from minerador.fields.address.text.grammar import Grammar, plain, words
from minerador.fields.address.text.passage import FoundAddress, Passage
from minerador.fields.address.text.pieces import Kind, chunks_of, cut_line
from minerador.places.countries import countries, country_named
from minerador.places.gazetteer import large_towns_named
from minerador.places.regions import regions_named
from minerador.places.signs import postal_countries

SURE, FAIR, LEAD_ABROAD = 1.4, 1.1, 0.6
"""Scores. A sure address is tried by no other country's rules, and a foreign reading must be fair and lead."""
MAX_COUNTRIES, MAX_CHUNKS, MAX_TOWNS, LINES_WITH_COUNTRY = 3, 20, 6, 5
SHORT_LINE, SENTENCE, LONGEST_STREET, MAX_LINE_LENGTH = 110, 50, 60, 3_000

MAY_BE_PROMISING = re.compile(r"[0-9,]| - |[A-Z][A-Z]\.?$")
"""Rules out the items of menus and most headings."""

_NUMBER = re.compile(r"[0-9]+")
_NUMBERS = re.compile(r"[0-9](?:.*[0-9])?")
_ONLY_A_NUMBER = re.compile(r"[^\d,]{0,30}(?:\d[ ()./-]{0,3}){10,}\D{0,30}")
"""A phone or a registration, with its label."""
_WORD_OR_INITIAL = re.compile(r"\b[a-z]\.|[a-zß]+")
_WORD = re.compile(r"[a-zß]+\$?")
# Each branch starts from the first digit, since `re` skips quickly to a known first character.
_POSTAL = re.compile(
    r"""[0-9](?:
        (?<![\d$£€.+-]\d) (?: \d{4}(?:-\d{3,4})?\b(?![.,-]\d) | \d{3}\ ?-\ ?\d{3}\b | \d\.\d{3}-\d{3} | \d{7}\b )
      | (?<![\d$£€.+]\d)(?<!\d[ -]\d) (?: \d\d\ ?\d{3}\b(?![ -]\d) | \d\d\ \d\d\ [A-Z] | \d\ \d{3}\ [A-Z] )
      | (?<=[\d ]\d)[A-Z]{2}\b(?<![AP]M) | (?<=[A-Z]\d)[A-Z]\ ?\d[A-Z]\d )""",
    re.VERBOSE,
)
_FOUR_DIGITS = re.compile(r"(?:^|[,|·•–-] ?|[A-Z]\.? |\()\d{4}\b(?![-.]\d| \d)|[A-Za-z] \d{4}(?:$|,)|\d \d{4} [A-Z]")
_REGION_CODE = re.compile(r"(?:[,/–—-] ?|[a-z] )([A-Z]{2,3})\.?$")
_HOUSE_NUMBER = re.compile(r"^\d{1,5} [A-Z]|, \d{1,5} ?[,–-]|:")
_BARE_STREET = re.compile(r"(?:[^:]{3,20}: )?[A-ZÀ-Þ][^\d,:]{3,40} \d{1,4}(?:,| -) [A-ZÀ-Þ]")


class Reader:
    """Reads the texts of one site."""

    def __init__(self, country: str | None) -> None:
        self.country = country if country in countries() else None
        self.grammar = cache(Grammar)
        # A line is looked at from several of its neighbours, and on each page that it ends.
        self._cut = cache(self._cut_line)

    def addresses_at(self, lines: Sequence[str], number: int) -> list[FoundAddress]:
        """The addresses around one line of a short passage."""
        best = self._read(lines, number, self.country) if self.country else []
        is_placed = any(found.address.postcode or found.address.region for found in best)
        if (is_placed and _score(best) >= SURE) or not self._may_be_foreign(lines[number]):
            return best
        to_beat = max(_score(best) + LEAD_ABROAD, FAIR if self.country else 0)
        if self.country and self.grammar(self.country).has("districts") and any(f.is_credible for f in best):
            # Districts are named after foreign towns, so a town alone does not move an address abroad.
            to_beat = max(to_beat, SURE)
        nearby = [lines[number], *(t for t in lines[number + 1 : number + LINES_WITH_COUNTRY] if len(t) <= SHORT_LINE)]
        for code in [code for code in _likely_countries(nearby) if code != self.country][:MAX_COUNTRIES]:
            if _score(found := self._read(lines, number, code)) > to_beat:
                best, to_beat = found, _score(found)
        return best

    def labelled(self, text: str) -> FoundAddress | None:
        """The surest address in a text that is said to be one."""
        credible = (found for found in self.addresses_at(("Address", text), 1) if found.is_credible)
        return max(credible, key=lambda found: found.signs.score, default=None)

    def is_promising(self, text: str) -> bool:
        """Whether a line may hold a postcode, end in a region's code, or name a street. Some 2% of lines do."""
        is_short = len(text) <= SHORT_LINE
        code = is_short and text[-2:].isupper() and _REGION_CODE.search(text[-7:])
        has_region = bool(code and regions_named(code[1], self.country))
        if not (numbers := _NUMBERS.search(text)):
            tokens = _WORD_OR_INITIAL.findall(plain(text)) if is_short and ("," in text or " - " in text) else ()
            return has_region or not words("plain_street").isdisjoint(tokens)
        street_words, endings, has_four_digits, goes_unmarked = _habits(self.country)
        is_postal = _POSTAL.search(text) or (is_short and has_four_digits and _FOUR_DIGITS.search(text))
        if is_postal and not _ONLY_A_NUMBER.fullmatch(text):
            return True
        if (has_region and _HOUSE_NUMBER.search(text)) or (is_short and goes_unmarked and _BARE_STREET.match(text)):
            return True
        form = plain(text[max(0, numbers.start() - LONGEST_STREET) : numbers.end() + LONGEST_STREET])
        if street_words.isdisjoint(_WORD.findall(form)):
            return any(before.rstrip(". ").endswith(endings) for before in _NUMBER.split(form)[:-1])
        # A word such as `way` or `via` is not enough; it must have a street's shape around it, or be in a list.
        if not self.country or (is_short and text.count(",") > (0 if len(text) <= SENTENCE else 2)):
            return True
        kinds = ("street", "box", "road") if len(text) <= SENTENCE else ("street",)
        return any(self.grammar(self.country).search(kind, form.replace(",", "")) for kind in kinds)

    def _read(self, lines: Sequence[str], number: int, country: str) -> list[FoundAddress]:
        return list(Passage(lines, self.grammar(country), partial(self._cut, country)).addresses_at(number))

    def _cut_line(self, country: str, text: str) -> list[tuple[Kind, str, bool]]:
        grammar, text = self.grammar(country), text[:MAX_LINE_LENGTH]
        is_sentence = len(text) > SENTENCE and text[-1] in ".!?" and text[-SENTENCE // 2 :].islower()
        is_prose = (is_sentence or len(text) > SHORT_LINE) and not grammar.has("long streets")
        return [(Kind.OTHER, text, False)] if is_prose and not self.is_promising(text) else cut_line(text, grammar)

    def _may_be_foreign(self, text: str) -> bool:
        if self.country is None:
            return True
        pieces = [(k, t) for k, t, _ in self._cut(self.country, text) if k is not Kind.CONTACT and _NUMBER.search(t)]
        is_short = len(text) <= SHORT_LINE
        return any(k is Kind.POSTCODE or _POSTAL.search(t) or (is_short and k is not Kind.OTHER) for k, t in pieces)


def _score(found: list[FoundAddress]) -> float:
    return max([each.signs.score for each in found], default=-9)


def _likely_countries(lines: Sequence[str]) -> list[str]:
    """The countries that an address in the lines may lie in, by name, by postcode or by a large town."""
    chunks = [chunk for line in lines for chunk, end in chunks_of(line[:MAX_LINE_LENGTH]) if chunk and end[0] != ":"]
    parts = (part.strip(" .-") for chunk in chunks[:MAX_CHUNKS] for part in re.split(r"(?<!\S)[^\s\d]*\d\S*", chunk))
    names = [name for name in dict.fromkeys(parts) if 1 < len(name) < 30 and name[0].isupper() and name.count(" ") < 4]
    named = [code for name in names if (code := country_named(name) or country_named(name.rpartition(" ")[2]))]
    towns = [name for name in names if not named and plain(name) not in words("not_a_town")][:MAX_TOWNS]
    by_town = (town.country for name in towns for town in large_towns_named(name))
    return list(dict.fromkeys([*named, *postal_countries("\n".join(lines)), *by_town]))


@cache
def _habits(code: str | None) -> tuple[frozenset[str], tuple[str, ...], bool, bool]:
    """A country's words and endings for a street, whether its postcodes have four digits, and if streets go bare."""
    grammar = Grammar(code) if code else None
    spoken = grammar and (tuple(each for each in grammar.languages if each in grammar.country.languages) or ("en",))
    lists = ("street_type", "numbered_type", "street_tail", "box", "superblock", "street_hint")
    longest = {max(_WORD.findall(phrase), key=len) for name in lists for phrase in words(name, spoken)}
    has_four_digits = not grammar or any(map(grammar.country.is_postcode, ("2000", "2000 AB")))
    goes_unmarked = bool(grammar and grammar.number_last and not grammar.has("districts"))
    return frozenset(longest - {"post", "office", "p"}), tuple(words("street_ending")), has_four_digits, goes_unmarked
