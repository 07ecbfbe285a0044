"""What a text gives away about its country."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from minerador.fields.address.text.chunks import chunks_of
from minerador.fields.address.text.grammar import plain, words
from minerador.places.countries import countries, country_named
from minerador.places.gazetteer import large_towns_named
from minerador.places.regions import regions_of

POSTAL_WEIGHT = 4
"""Signs of this weight or more mark an address."""
MAX_CHUNKS = 20
MAX_TOWNS = 6

_REGION = "$region"
_NUMBERS = re.compile(r"(?<!\S)[^\s\d]*\d\S*")
_MAY_BE_POSTCODE = re.compile(
    r"[0-9](?:(?<![\d.+]\d)(?<![\d)][ -]\d)(?:\d{3,5}\b(?![-. ]\d{4})|\d{4}-\d|\d\d \d{3}\b|\d\.\d{3}-)"
    r"|[A-Z]{2}|[A-Z]\d| [A-Z]\d)"
)


def weigh_signs(text: str, among: Iterable[str], least: float = 0) -> dict[str, float]:
    """For each of some countries, the weights of its signs in the text. A sign that recurs counts up to double."""
    weights: dict[str, float] = {}
    for code, pattern, weight, needs_region in [sign for country in among for sign in _signs(country, least)]:
        if pattern.search(text):
            matches = pattern.finditer(text)
            if found := {match[0] for match in matches if not needs_region or _follows_region(match, code)}:
                weights[code] = weights.get(code, 0) + weight * (1 + min(len(found) - 1, 4) / 4)
    return weights


def likely_countries(lines: Sequence[str]) -> list[str]:
    """The countries that an address in the lines may lie in, by name, by postcode or by a large town."""
    chunks = [chunk.text for line in lines for chunk in chunks_of(line) if not chunk.before_colon][:MAX_CHUNKS]
    parts = (part.strip(" .-") for chunk in chunks for part in _NUMBERS.split(chunk))
    names = [name for name in parts if 1 < len(name) < 30 and name[0].isupper() and name.count(" ") < 4]
    named = [code for name in names if (code := country_named(name) or country_named(name.rpartition(" ")[2]))]
    text = "\n".join(line for line in lines if _MAY_BE_POSTCODE.search(line))
    signed = weigh_signs(text, countries_with_signs(), POSTAL_WEIGHT) if text else {}
    names = (
        [] if named else [name for name in dict.fromkeys(names) if plain(name) not in words("not_a_town")][:MAX_TOWNS]
    )
    return list(dict.fromkeys([*named, *signed, *(town.country for name in names for town in large_towns_named(name))]))


@cache
def countries_with_signs() -> tuple[str, ...]:
    return tuple(code for code, country in countries().items() if country.signs)


def _follows_region(match: re.Match[str], country: str) -> bool:
    before = match.string[max(0, match.start() - 40) : match.start()].rstrip("-–,.: ")
    names = _region_names(country)
    return before.endswith(names) and any(
        before.endswith(name) and not before[: -len(name)][-1:].isalnum() for name in names
    )


@cache
def _signs(code: str, least: float) -> list[tuple[str, re.Pattern[str], float, bool]]:
    return [
        (code, re.compile(pattern.removeprefix(_REGION)), weight, pattern.startswith(_REGION))
        for pattern, weight in countries()[code].signs
        if weight >= least
    ]


@cache
def _region_names(country: str) -> tuple[str, ...]:
    names = [name for region in regions_of(country) for name in (region.code, *region.names)]
    return tuple({*names, *map(str.title, names)})
