"""Finds towns by name or ZIP code, offline."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from minerador.places.countries import country_code
from minerador.places.index import select
from minerador.places.names import place_key
from minerador.places.regions import region_of_division, region_of_postcode, regions_named

DOMINANCE = 25
"""How many times larger than all its namesakes a town must be for an address to mean it without saying so."""

LARGE_TOWN = 20_000

_COLUMNS = "towns.name, division, country, towns.latitude, towns.longitude, population"
_BY_NAME = f"""
    SELECT is_alias, {_COLUMNS} FROM names JOIN towns ON town = id
    WHERE key = ? AND country = coalesce(?, country) ORDER BY population DESC, id
"""
_ZIP = re.compile(r"(?<![\d-])(\d{5})(?:-\d{4})?(?![\d-])")
_SEPARATORS = re.compile(r"[\s,;/()]+")
_MAX_WORDS = 12
_SAME_TOWN_DEGREES = 0.15
_NEARBY_DEGREES = 0.4
_REACH_DEGREES = 0.00008
"""Times the root of a town's population: 9 km for a million people."""
_SMALLEST_GUESS = 5000
_BATCH = 20_000


@dataclass(frozen=True, slots=True)
class Place:
    name: str
    region: str | None
    """As people write it: `CA`, `SP`, `NSW`, `Lombardia`. None in countries whose regions are not listed."""
    country: str
    latitude: float
    longitude: float
    population: int
    """0 when unknown."""

    def __str__(self) -> str:
        """A text for which `candidates` finds this place."""
        return ", ".join(filter(None, (self.name, self.region, self.country)))


def candidates(text: str) -> list[Place]:
    """Every place that a typed text may mean, the largest first: `Dayton OH`, `Porto, Portugal`, `92655`."""
    if code := _ZIP.search(text):
        rest = _ZIP.sub(" ", text)
        named, coded = candidates(rest), zip_place(code[1])
        fits = coded and (not place_key(rest) or _lies_in(coded, rest) or _is_among(coded, named))
        return [coded] if coded and fits else named
    words = [word for word in _SEPARATORS.split(text) if place_key(word)]
    if len(words) > _MAX_WORDS:
        return []
    # What stands before a comma is the town: `Lake, Mississippi` is never a town called Lake Mississippi.
    longest = len([word for word in _SEPARATORS.split(text.partition(",")[0]) if place_key(word)])
    for size in range(longest, 0, -1):
        qualifiers = words[size:]
        matches = [match for match in _matches(" ".join(words[:size])) if _fits(match[0], qualifiers)]
        if matches:
            return _without_stray_aliases(matches)
    return []


def place_of(city: str | None, region: str | None, postcode: str | None, country: str | None) -> Place | None:
    """Where an address lies, or None if its town is unknown or could be one of several."""
    country = country_code(country)
    towns = towns_named(city or "", country, region if region and regions_named(region, country) else None)
    code = _ZIP.fullmatch(postcode.strip()) if postcode and country in (None, "US") else None
    coded = zip_place(code[1]) if code else None
    if coded and region and _lies_in(coded, region):
        return coded
    if coded and not region and (country or not city or _is_among(coded, towns)):
        return coded
    if len(towns) > 1 and postcode and country and (by_postcode := region_of_postcode(postcode, country)):
        towns = towns_named(city or "", country, by_postcode.code) or towns
    if not towns:
        return None
    largest = towns[0]
    rivals = [town for town in towns[1:] if not _adjoins(largest, town)]
    return largest if all(max(town.population, 500) * DOMINANCE <= largest.population for town in rivals) else None


def towns_named(name: str, country: str | None = None, region: str | None = None) -> list[Place]:
    """The towns of exactly this name, the largest first."""
    matches = _matches(name, country)
    return _without_stray_aliases([match for match in matches if not region or _in_region(match[0], region)])


def large_towns_named(name: str) -> list[Place]:
    """The one or two towns, anywhere, that a stranger would take the name to mean."""
    query = f"SELECT {_COLUMNS} FROM names JOIN towns ON town = id WHERE key = ? AND population >= ?"
    return [_place(*row) for row in select(f"{query} ORDER BY population DESC LIMIT 2", (place_key(name), LARGE_TOWN))]


def zip_place(code: str) -> Place | None:
    """The postal town of a five-digit ZIP code, with the coordinates of the code's own area."""
    columns = "zips.name, division, country, zips.latitude, zips.longitude, population"
    rows = select(f"SELECT {columns} FROM zips JOIN towns ON town = id WHERE code = ?", (code,))
    return _place(*rows[0]) if rows else None


def town_at(latitude: float, longitude: float, country: str) -> Place | None:
    """The largest town that reaches a point, or else the one that comes closest to it."""
    box = "country = ?1 AND abs(latitude - ?2) < ?4 AND abs(longitude - ?3) < ?4"
    rows = select(f"SELECT {_COLUMNS} FROM towns WHERE {box}", (country, latitude, longitude, _NEARBY_DEGREES))

    def remoteness(town: Place) -> tuple[float, int]:
        east = (town.longitude - longitude) * math.cos(math.radians(latitude))
        beyond = math.hypot(town.latitude - latitude, east) - _REACH_DEGREES * math.sqrt(town.population)
        return max(beyond, 0), -town.population

    return min((_place(*row) for row in rows), key=remoteness, default=None)


def towns_within(south: float, north: float, west: float, east: float, most: int) -> list[Place]:
    """The largest first."""
    box = "latitude BETWEEN ? AND ? AND longitude BETWEEN ? AND ? ORDER BY population DESC LIMIT ?"
    return [
        _place(*row) for row in select(f"SELECT {_COLUMNS} FROM towns WHERE {box}", (south, north, west, east, most))
    ]


def sizeable_towns(initial: str) -> list[Place]:
    """The towns that a misspelt name with this first letter may stand for, the smallest first."""
    query = f"SELECT {_COLUMNS} FROM names JOIN towns ON town = id WHERE key BETWEEN ?1 AND ?1 || 'zz' AND NOT is_alias"
    return [_place(*row) for row in select(f"{query} AND population >= ?2 ORDER BY 6", (initial, _SMALLEST_GUESS))]


def all_places() -> Iterator[Place]:
    """Every town, always in the same order."""
    start = 0
    while rows := select(f"SELECT {_COLUMNS} FROM towns WHERE id >= ? ORDER BY id LIMIT ?", (start, _BATCH)):
        yield from (_place(*row) for row in rows)
        start += _BATCH


def _matches(name: str, country: str | None = None) -> list[tuple[Place, bool]]:
    """The towns under a name, each with whether it is only another name for it."""
    rows = select(_BY_NAME, (key, country)) if (key := place_key(name)) else []
    return [(_place(*row[1:]), bool(row[0])) for row in rows]


def _place(name: str, division: str, country: str, *numbers: Any) -> Place:
    return Place(name, region_of_division(country, division), country, *numbers)


def _without_stray_aliases(matches: list[tuple[Place, bool]]) -> list[Place]:
    """Other names include old ones and nicknames, so they count only for a town larger than the true bearers."""
    largest = max((place.population for place, is_alias in matches if not is_alias), default=-1)
    return [place for place, is_alias in matches if not is_alias or place.population > largest]


def _fits(place: Place, words: list[str]) -> bool:
    """Whether the words name the place's region, its country, or one and then the other."""
    if not words or _lies_in(place, " ".join(words)):
        return True
    return any(
        country_code(" ".join(words[cut:])) == place.country and _in_region(place, " ".join(words[:cut]))
        for cut in range(1, len(words))
    )


def _lies_in(place: Place, area: str) -> bool:
    return _in_region(place, area) or country_code(area.strip(" ,")) == place.country


def _in_region(place: Place, region: str) -> bool:
    named = regions_named(region, place.country)
    return any(region_of_division(place.country, each.division) == place.region for each in named)


def _is_among(area: Place, towns: list[Place]) -> bool:
    """Whether a ZIP code's area belongs to one of the towns. `10115 Berlin` is not in New York."""
    return any(town.region == area.region and (town.name == area.name or _adjoins(area, town)) for town in towns)


def _adjoins(a: Place, b: Place) -> bool:
    return max(abs(a.latitude - b.latitude), abs(a.longitude - b.longitude)) < _SAME_TOWN_DEGREES
