"""What a text gives away about its country, by the signs in `countries.toml`."""

import re
from collections.abc import Iterable
from functools import cache

from minerador.places.countries import countries
from minerador.places.regions import regions_named

POSTAL_WEIGHT = 4
"""Signs of this weight or more mark an address."""
MAX_REGION_WORDS = 4

_REGION = "$region"
_MAY_BE_POSTCODE = re.compile(r"[0-9](?:\d{3}\b(?![-. ]\d{4})|\d\d \d{3}\b|\d\.\d{3}-|[A-Z]{2}|[A-Z]\d| [A-Z]\d)")


def weigh_signs(text: str, among: Iterable[str], least: float = 0) -> dict[str, float]:
    """For each of some countries, the weights of its signs in the text. A sign that recurs counts up to double."""
    weights: dict[str, float] = {}
    for code in among:
        for pattern, weight, needs_region in _signs(code, least):
            if found := {
                match[0] for match in pattern.finditer(text) if not needs_region or _follows_region(match, code)
            }:
                weights[code] = weights.get(code, 0) + weight * (1 + min(len(found) - 1, 4) / 4)
    return weights


def postal_countries(text: str) -> Iterable[str]:
    """The countries whose postcodes stand in a text."""
    return weigh_signs(text, countries_with_signs(), POSTAL_WEIGHT) if _MAY_BE_POSTCODE.search(text) else ()


@cache
def countries_with_signs() -> tuple[str, ...]:
    return tuple(code for code, country in countries().items() if country.signs)


def _follows_region(match: re.Match[str], country: str) -> bool:
    before = match.string[max(0, match.start() - 40) : match.start()].rstrip("-–,.: ")
    tokens = before.replace(",", " ").split()[-MAX_REGION_WORDS:]
    names = (" ".join(tokens[at:]) for at in range(len(tokens)))
    return any(name[0].isupper() and name[-1].isalpha() and regions_named(name, country) for name in names)


@cache
def _signs(code: str, least: float) -> list[tuple[re.Pattern[str], float, bool]]:
    signs = countries()[code].signs
    return [
        (re.compile(p.removeprefix(_REGION)), weight, p.startswith(_REGION)) for p, weight in signs if weight >= least
    ]
