"""Tells two spellings of one address from two addresses."""

import re
from dataclasses import dataclass
from functools import cache

from rapidfuzz.fuzz import ratio

from minerador.fields.address.text.grammar import phrase_pattern, plain, words
from minerador.fields.address.value import Address
from minerador.places.distance import distance_km
from minerador.places.gazetteer import place_of
from minerador.places.names import name_key

MIN_LIKENESS = 82
DISTRICT_KM = 25
MAX_NAMESAKE_POPULATION, MIN_CITY_WITH_SUBURBS = 20_000, 100_000

_TOKEN = re.compile(r"\d+|[^\W\d_ºª]+")
_THOUSANDS = re.compile(r"(?<=\d)\.(?=\d{3}\b)|'|(?<=\d)(?:st|nd|rd|th)\b")
_BRACKET = re.compile(r"[\[{<]")
_COMPASS = {"north": "n", "south": "s", "east": "e", "west": "w"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NUMBERS = {word: str(number) for number, word in enumerate(_ORDINALS, 1)} | {"one": "1", "two": "2", "ii": "2"}
_GERMAN_STREET = re.compile(r"[ -]?str(?:asse|\b)")


@dataclass(frozen=True, slots=True)
class Likeness:
    """An address in the form in which it is compared."""

    numbers: tuple[str, ...]
    names: tuple[str, ...]
    sides: frozenset[str]
    beside: frozenset[str]
    """The words of the complement and the district."""
    town: str
    district: str
    postcode: str
    address: Address

    @classmethod
    def of(cls, address: Address) -> "Likeness":
        street = _GERMAN_STREET.sub(" str", _THOUSANDS.sub("", plain(address.street or "").casefold()))
        tokens = [_NUMBERS.get(token) or _COMPASS.get(token, token) for token in _TOKEN.findall(street)]
        names = [token for token in tokens if token.isalpha() and len(token) > 1]
        return cls(
            numbers=tuple(token.lstrip("0") for token in tokens if token.isdigit()),
            names=tuple(name for name in names if name not in _empty_words()),
            sides=frozenset(token for token in tokens if token in _COMPASS.values()),
            beside=frozenset(_TOKEN.findall(plain(f"{address.complement or ''} {address.district or ''}"))),
            town=name_key(address.city or ""),
            district=name_key(address.district or ""),
            postcode=name_key(address.postcode or ""),
            address=address,
        )

    def is_same(self, other: "Likeness") -> bool:
        if self._same_numbers(other) and self._same_street(other):
            return self._same_area(other) or self._is_close(other)
        return self._same_door(other) or self._is_building_of(other) or other._is_building_of(self)

    def _same_numbers(self, other: "Likeness") -> bool:
        fewer, more = sorted((set(self.numbers), set(other.numbers)), key=len)
        return fewer <= more

    def _same_postcode(self, other: "Likeness") -> bool:
        return bool(self.postcode and other.postcode) and (
            self.postcode.startswith(other.postcode) or other.postcode.startswith(self.postcode)
        )

    def _same_area(self, other: "Likeness") -> bool:
        if not (self.town and other.town) or self._same_postcode(other):
            return True
        if self.town in other.district + other.town or other.town in self.district + self.town:
            return True
        return ratio(self.town, other.town) >= MIN_LIKENESS

    def _is_close(self, other: "Likeness") -> bool:
        """Whether one door is given once with its town, and once with a suburb or with the city next to it."""
        a, b = self.address, other.address
        if not (self.numbers and other.numbers) or a.country != b.country:
            return False
        if a.region and b.region and a.region != b.region:
            return False
        here, there = (place_of(each.city, a.region or b.region, None, each.country) for each in (a, b))
        if not (here and there):
            return not (a.postcode and b.postcode)
        smaller, larger = sorted((here.population, there.population))
        if distance_km(here, there) < DISTRICT_KM:
            return larger > MIN_CITY_WITH_SUBURBS or not (a.region and b.region)
        # A suburb that the gazetteer lacks is often taken for a small namesake, or for another town's old name.
        is_mistaken = smaller < MAX_NAMESAKE_POPULATION or (here.name, there.name) != (a.city, b.city)
        return is_mistaken and larger > MIN_CITY_WITH_SUBURBS and not (a.postcode and b.postcode)

    def _same_door(self, other: "Likeness") -> bool:
        """A street may have two names, and a firm has no two branches at one long number in one town."""
        if not any(len(number) > 3 and number in other.numbers[:2] for number in self.numbers[:2]):
            return False
        is_near = self._same_postcode(other) if self.postcode and other.postcode else self.town == other.town
        return is_near and not self._on_other_sides(other)

    def _is_building_of(self, other: "Likeness") -> bool:
        """Whether this has for its street what the other gives beside one: `Bank House, Leeds`."""
        tokens = {*self.names, *self.numbers}
        return bool(tokens) and tokens <= other.beside and self._same_area(other)

    def _on_other_sides(self, other: "Likeness") -> bool:
        return bool(self.sides and other.sides) and self.sides.isdisjoint(other.sides)

    def _same_street(self, other: "Likeness") -> bool:
        if self._on_other_sides(other):
            return False
        fewer, more = sorted((self.names, other.names), key=len)
        if not fewer:
            return bool(self.numbers and other.numbers) and (not more or self._same_postcode(other))
        shared = sum(any(_same_word(name, each) for each in more) for name in fewer)
        if shared == len(fewer) or ratio("".join(fewer), "".join(more)) >= MIN_LIKENESS:
            return True
        is_alike = 2 * shared >= len(fewer) or (len(more) > 1 and fewer[0] in "".join(name[0] for name in more))
        return is_alike and bool(self.numbers) and self.numbers == other.numbers


def is_placeholder(address: Address) -> bool:
    """Whether the address is one that templates come with."""
    text = " ".join(_TOKEN.findall(plain(f"{address.street} {address.district or ''} {address.city or ''}")))
    digits = "".join(filter(str.isdigit, address.postcode or ""))
    is_filler = len(digits) > 4 and (len(set(digits)) == 1 or "1234567890".startswith(digits))
    has_filler_number = bool({"123", "1234", "12345", "000", "0000"} & set(text.split()))
    is_label = plain(address.city or "") in words("part_label") or bool(_BRACKET.search(address.street or ""))
    is_adrift = text.startswith("123 main ") and not (address.postcode or address.region)
    return (
        bool(phrase_pattern("placeholder").search(text)) or is_label or is_adrift or (is_filler and has_filler_number)
    )


def _same_word(a: str, b: str) -> bool:
    """Also for a word and its abbreviation, such as `Pres` or `Cel` for `Presidente` and `Coronel`."""
    short, long = sorted((a, b), key=len)
    if len(short) > 4 or short[0] != long[0]:
        return ratio(a, b) >= MIN_LIKENESS
    return long.startswith(short) or (len(short) < 4 and short[-1] == long[-1] and set(short) <= set(long))


@cache
def _empty_words() -> frozenset[str]:
    lists = ("street_type", "connector", "number_label", "box", "route", "compass", "street_tail")
    return frozenset(token for name in lists for phrase in words(name) for token in _TOKEN.findall(phrase))
