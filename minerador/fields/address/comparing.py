"""Tells two spellings of one address from two addresses."""

import re
from functools import cache

from rapidfuzz.fuzz import ratio

from minerador.fields.address.text.grammar import plain, words
from minerador.fields.address.text.locality import SUBURB_KM
from minerador.fields.address.value import Address
from minerador.places.distance import distance_km
from minerador.places.gazetteer import place_of
from minerador.places.names import place_key

MIN_LIKENESS = 82
MAX_NAMESAKE_POPULATION, MIN_CITY_WITH_SUBURBS = 20_000, 100_000

_TOKEN = re.compile(r"\d+|[^\W\d_ºª]+")
_NOISE = re.compile(r"(?<=\d)\.(?=\d{3}\b)|'|(?<=\d)(?:st|nd|rd|th)\b")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_SHORT_FORMS = {word: str(number) for number, word in enumerate(_ORDINALS, 1)} | {"one": "1", "two": "2", "ii": "2"}
_SHORT_FORMS |= {side: side[0] for side in ("north", "south", "east", "west")}
_GERMAN_STREET = re.compile(r"[ -]?str(?:asse|\b)")


class ComparedAddress:
    """An address in the form in which it is compared."""

    def __init__(self, address: Address) -> None:
        street = _GERMAN_STREET.sub(" str", _NOISE.sub("", plain(address.street or "").casefold()))
        tokens = [_SHORT_FORMS.get(token, token) for token in _TOKEN.findall(street)]
        self.address = address
        self.numbers = [token.lstrip("0") for token in tokens if token.isdigit()]
        self.names = [token for token in tokens if token.isalpha() and token[1:] and token not in _empty_words()]
        self.sides = set("nsew").intersection(tokens)
        self.beside = set(_TOKEN.findall(plain(f"{address.complement or ''} {address.district or ''}")))
        self.town, self.district, self.postcode = (
            place_key(p or "") for p in (address.city, address.district, address.postcode)
        )

    def is_same(self, other: "ComparedAddress") -> bool:
        if self.sides and other.sides and self.sides.isdisjoint(other.sides):
            return False
        fewer, more = sorted((set(self.numbers), set(other.numbers)), key=len)
        if fewer <= more and self._same_street(other):
            return self._same_area(other) or self._is_suburb_of(other)
        # A street may have two names, and a firm has no two branches at one long number in one town.
        same_door = any(len(number) > 3 and number in other.numbers[:2] for number in self.numbers[:2])
        is_near = self._same_postcode(other) if self.postcode and other.postcode else self.town == other.town
        return (same_door and is_near) or self._is_building_of(other) or other._is_building_of(self)

    def _same_postcode(self, other: "ComparedAddress") -> bool:
        short, long = sorted((self.postcode, other.postcode), key=len)
        return bool(short) and long.startswith(short)

    def _same_area(self, other: "ComparedAddress") -> bool:
        is_within = self.town in other.district + other.town or other.town in self.district + self.town
        return is_within or self._same_postcode(other) or ratio(self.town, other.town) >= MIN_LIKENESS

    def _is_suburb_of(self, other: "ComparedAddress") -> bool:
        """Whether one door is given once with its town, and once with a suburb or with the city next to it."""
        a, b = self.address, other.address
        if not (self.numbers and other.numbers) or a.country != b.country or len({a.region, b.region} - {None}) > 1:
            return False
        here, there = (place_of(each.city, a.region or b.region, None, each.country) for each in (a, b))
        if not (here and there):
            return not (a.postcode and b.postcode)
        smaller, larger = sorted((here.population, there.population))
        if distance_km(here, there) < SUBURB_KM:
            return larger > MIN_CITY_WITH_SUBURBS or not (a.region and b.region)
        # A suburb that the gazetteer lacks is often taken for a small namesake, or for another town's old name.
        is_mistaken = smaller < MAX_NAMESAKE_POPULATION or (here.name, there.name) != (a.city, b.city)
        return is_mistaken and larger > MIN_CITY_WITH_SUBURBS and not (a.postcode and b.postcode)

    def _is_building_of(self, other: "ComparedAddress") -> bool:
        """Whether this has for its street what the other gives beside one, or just a name at the other's postcode."""
        tokens = {*self.names, *self.numbers}
        is_bare_name = not self.numbers and bool(other.numbers) and self._same_postcode(other)
        return is_bare_name or (bool(tokens) and tokens <= other.beside and self._same_area(other))

    def _same_street(self, other: "ComparedAddress") -> bool:
        fewer, more = sorted((self.names, other.names), key=len)
        if not fewer:
            return bool(self.numbers and other.numbers) and (not more or self._same_postcode(other))
        shared = sum(any(_same_word(name, each) for each in more) for name in fewer)
        if shared == len(fewer) or ratio("".join(fewer), "".join(more)) >= MIN_LIKENESS:
            return True
        is_alike = 2 * shared >= len(fewer) or (len(more) > 1 and fewer[0] in "".join(name[0] for name in more))
        return is_alike and bool(self.numbers) and self.numbers == other.numbers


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
