"""Looks the names in an address up in the gazetteer."""

import re

from rapidfuzz.fuzz import ratio

from minerador.fields.address.text.grammar import Grammar, plain
from minerador.places.distance import distance_km
from minerador.places.gazetteer import Place, towns_named, zip_place
from minerador.places.regions import Region, region_of_postcode, regions_named

MAX_TOWN_WORDS = 5
MIN_POPULATION_DESPITE_NAME = 50_000
MIN_CITY_POPULATION = 50_000
MISSPELT = 80
MAX_NAMESAKE_POPULATION = 150_000
INSIDE_KM, NEIGHBOUR_KM = 8, 60

_POSTAL_DISTRICT = re.compile(
    r"(?i)^(?:nr|downtown|dist(?:rict|t)?)\b\.? "
    r"|[ -]{1,3}(?:cedex(?: \d\d?)?|[a-z]{0,2}\d{1,2}(?:e|er|[eè]me|w)?|dist(?:rict|t)?|\((?:east|west|[ewns])\))\.?$"
)
_WORD_START = re.compile(r"(?<=[ -])\w")


def bare_town(name: str) -> str:
    """A town's name without its postal district: `Paris Cedex 08` gives `Paris`."""
    return _POSTAL_DISTRICT.sub("", name)


def region_in(text: str, grammar: Grammar) -> Region | None:
    """The region that the text names. In lower case, a short code is more likely a word."""
    found = regions_named(text, grammar.country.code)
    return found[0] if found and (len(text) > 3 or (text.isascii() and not text.islower())) else None


def known_town(name: str, grammar: Grammar, region: Region | None = None) -> Place | None:
    """The largest town of this name. With no region to vouch for it, `Vila Nova` is a district and `Home` a link."""
    key = name, region.code if region else None
    if key not in grammar.towns:
        grammar.towns[key] = _look_up(name, grammar, region)
    return grammar.towns[key]


def _look_up(name: str, grammar: Grammar, region: Region | None) -> Place | None:
    towns = towns_named(bare_town(name), grammar.country.code, region.code if region else None)
    if not towns:
        return None
    form = plain(name)
    is_district = grammar.has("districts") and not region and grammar.phrase("district").match(form)
    is_quarter = grammar.has("long streets") and grammar.phrase("district").search(form)
    is_doubtful = is_district or is_quarter or (not region and form in grammar.words("not_a_town"))
    return None if is_doubtful and towns[0].population < MIN_POPULATION_DESPITE_NAME else towns[0]


def is_district_of(name: str, city: Place, grammar: Grammar, region: Region | None, *, is_branch: bool = False) -> bool:
    """Whether a name that passed for the town is rather a district of a city that the site gives elsewhere.

    `is_branch` says that the city names this very branch, as in `Loja Recife`.
    """
    if city.population < MIN_CITY_POPULATION or ratio(plain(name), plain(city.name)) > MISSPELT:
        return False
    town = known_town(name, grammar, region)
    if town is None:
        return True
    # Districts bear the names of distant towns, and the gazetteer lists those of large cities as towns.
    distance = distance_km(town, city)
    is_namesake = not region and town.region != city.region and (is_branch or town.population < MAX_NAMESAKE_POPULATION)
    return (is_namesake and distance > NEIGHBOUR_KM) or (
        distance < INSIDE_KM and town.population < city.population / 10
    )


def opens_district(word: str, grammar: Grammar) -> bool:
    return word in grammar.words("district") and word not in grammar.words("not_a_town")


def town_at_end(text: str, grammar: Grammar, region: Region | None) -> tuple[str, str] | None:
    """What precedes the longest known town that ends the text, and that town."""
    for word in list(_WORD_START.finditer(text))[-MAX_TOWN_WORDS:]:
        rest, town = text[: word.start()].rstrip(" -"), text[word.start() :]
        last = re.split("[ -]", plain(rest))[-1].rstrip(".")
        is_joined = last in grammar.words("connector") or last in grammar.words("town_prefix")
        # `Jardim Sumaré` is a district, though Sumaré is a town.
        is_district = grammar.has("districts") and opens_district(last, grammar)
        if not is_joined and not is_district and known_town(town, grammar, region):
            return rest, town
    return None


def town_at_start(text: str, grammar: Grammar) -> tuple[str, str] | None:
    """What follows the longest known town that opens the text, and that town."""
    words = text.split(" ")
    for size in reversed(range(1, min(len(words), MAX_TOWN_WORDS))):
        town = " ".join(words[:size])
        if plain(words[size]).rstrip(".") not in grammar.words("connector") and known_town(town, grammar):
            is_joined = any(word[:1].islower() for word in words[size:])
            return None if is_joined else (" ".join(words[size:]), town)
    return None


def postcode_fits(postcode: str, region: Region) -> bool:
    """False only if the postcode is known to lie in another region, or is no ZIP code in use."""
    if region.country == "US":
        place = zip_place(postcode[:5])
        return place is not None and place.region == region.code
    other = region_of_postcode(postcode, region.country)
    return other is None or other.division == region.division
