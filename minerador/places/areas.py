"""States and countries as people type them, and guesses at a place that is misspelt."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from minerador.places.countries import countries, country_code
from minerador.places.gazetteer import candidates, sizeable_towns, towns_named, zip_place
from minerador.places.names import place_key
from minerador.places.postcodes import postcode_places
from minerador.places.regions import Region, region_of_division, regions_named, regions_of

_CITY_POPULATION = 100_000
_LIKENESS = 0.8
_ISO_REGION = re.compile(r"([A-Za-z]{2})-(\w{1,3})")
_SHORTENED_ZIP = re.compile(r"\d{3,4}")
_ZIP_DIGITS = 5
_LONGEST_CODE = 3


class Area(NamedTuple):
    region: str | None
    """As a town's region is written. None for a whole country."""
    country: str
    whole: bool = True
    """False for a county or province, which is only known to lie in that region."""


def areas_named(text: str) -> list[Area]:
    """Every country and state that a text may mean: `Brasil`, `California`, `CA`, `US-CA`, `Georgia, USA`."""
    name, _, rest = text.partition(",")
    if iso := _ISO_REGION.fullmatch(text.strip()):
        rest, name = iso.groups()
    within = country_code(rest)
    if rest.strip() and not within:
        return []
    country = None if within else country_code(name)
    regions = [_area(region) for region in regions_named(name, within) if not _is_city(name, region)]
    return list(dict.fromkeys([*([Area(None, country)] if country else []), *regions]))


def is_place(text: str) -> bool:
    """Four bare digits are none: they may as well be an amount, or a ZIP code that has lost its zero."""
    return not _SHORTENED_ZIP.fullmatch(text) and bool(areas_named(text) or candidates(text) or postcode_places(text))


def guess_place(text: str) -> str | None:
    """A place that is spelt nearly so, in words that would find it."""
    if _SHORTENED_ZIP.fullmatch(text):  # A spreadsheet took the code for a number.
        return code if zip_place(code := text.zfill(_ZIP_DIGITS)) else None
    name, comma, rest = text.partition(",")
    key = place_key(name)
    known = {}
    for country in countries().values():
        names = [
            *country.names,
            *(each for region in regions_of(country.code) for each in (region.code, *region.names)),
        ]
        known.update({place_key(each): (each, each) for each in names if len(each) > _LONGEST_CODE})
    known = {place_key(town.name): (town.name, str(town)) for town in sizeable_towns(key[:1])} | known
    guesses = [known[near] for near in get_close_matches(key, known, cutoff=_LIKENESS)]
    qualified = (f"{plain},{rest}" for plain, _ in guesses if comma and candidates(f"{plain},{rest}"))
    return next(qualified, guesses[0][1] if guesses else None)


def _area(region: Region) -> Area:
    division = region_of_division(region.country, region.division)
    return Area(division, region.country, division == region.code)


def _is_city(name: str, region: Region) -> bool:
    """`São Paulo` and `New York` mean the cities, and not the states around them."""
    return any(town.population >= _CITY_POPULATION for town in towns_named(name, region.country, region.code))
