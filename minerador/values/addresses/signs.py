"""What a text gives away about its country."""

import re
from functools import cache

from minerador.places.countries import countries, country_named
from minerador.places.gazetteer import towns_named
from minerador.places.regions import regions_of
from minerador.values.addresses.chunks import chunks_of
from minerador.values.addresses.grammar import any_of

POSTAL_WEIGHT = 4
"""Signs of this weight or more mark an address."""
MIN_TOWN_POPULATION = 20_000
MAX_CHUNKS = 20

_NUMBERS = re.compile(r"\S*\d\S*")


def weigh_signs(text: str, least: float = 0) -> dict[str, float]:
    """For each country, the weights of its signs in the text. A sign that recurs counts up to double."""
    weights: dict[str, float] = {}
    for code, pattern, weight in _signs():
        if weight >= least and (first := pattern.search(text)):
            others = {match[0] for match in pattern.finditer(text, first.end())} - {first[0]}
            weights[code] = weights.get(code, 0) + weight * (1 + min(len(others), 4) / 4)
    return weights


def likely_countries(text: str) -> list[str]:
    """The countries that an address in the text may lie in, by name, by postcode or by a large town."""
    chunks = [chunk.text for line in text.split("\n") for chunk in chunks_of(line)][:MAX_CHUNKS]
    names = [name for chunk in chunks for part in _NUMBERS.split(chunk) if 1 < len(name := part.strip(" .-")) < 30]
    names = [name for name in names if name[0].isupper()]
    named = [code for name in names if (code := country_named(name) or country_named(name.rpartition(" ")[2]))]
    towns = [town for name in names for town in towns_named(name)[:2] if town.population >= MIN_TOWN_POPULATION]
    return list(dict.fromkeys([*named, *weigh_signs(text, POSTAL_WEIGHT), *(town.country for town in towns)]))


@cache
def _signs() -> list[tuple[str, re.Pattern[str], float]]:
    return [
        (code, re.compile(_with_regions(pattern, code)), weight)
        for code, country in countries().items()
        for pattern, weight in country.signs
    ]


def _with_regions(pattern: str, country: str) -> str:
    names = [name for region in regions_of(country) for name in (region.code, *region.names)]
    return pattern.replace("$region", rf"\b{any_of({*names, *map(str.title, names)})}")
