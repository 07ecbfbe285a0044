"""Countries: their names, domains, dialling codes and postcodes."""

import json
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any

from minerador.places.index import geonames_file
from minerador.places.names import place_key
from minerador.resources import resource

_TRAITS_BY_CONTINENT = dict.fromkeys(("AS", "AF"), ("buildings", "long streets"))


@dataclass(frozen=True, slots=True)
class Country:
    code: str
    names: tuple[str, ...]
    domain: str
    dialling_code: str
    languages: tuple[str, ...]
    population: int
    postcode: str
    """A regular expression; empty where there are no postcodes."""
    postcode_first: bool
    """Whether the postcode stands before the town."""
    postcode_gap: str | None
    """What stands before the last three characters of a postcode; None if it is kept as written."""
    traits: frozenset[str]
    city_postcodes: tuple[tuple[str, str], ...]
    """Large cities, each with the prefixes of its postcodes."""
    signs: tuple[tuple[str, float], ...]
    """Regular expressions for text that points to the country, each with its weight."""

    def is_postcode(self, text: str) -> bool:
        return bool(self.postcode and re.fullmatch(self.postcode, text.strip().upper()))


@cache
def countries() -> dict[str, Country]:
    """Every country, by its ISO code."""
    rules = tomllib.loads(resource("ontology", "countries", "countries.toml").read_text(encoding="utf-8"))
    listed = json.loads(geonames_file("countries.json").read_bytes())
    return {code: _country(facts, rules.get(code, {})) for code, facts in listed.items()}


def country_named(text: str) -> str | None:
    """The ISO code for a country's name. A bare code is no name, since `CA` and `DE` are also states."""
    return _codes_by_name().get(place_key(text))


def country_code(text: str | None) -> str | None:
    """The ISO code for a text that is known to mean a country, whether by its code or by its name."""
    if not text:
        return None
    code = text.strip().upper()
    return code if code in countries() else country_named(text)


def _country(facts: dict[str, Any], rules: dict[str, Any]) -> Country:
    languages = [tag.partition("-")[0] for tag in facts["languages"].split(",")[:2] if tag]
    return Country(
        code=facts["iso"],
        names=(facts["name"], *rules.get("names", ())),
        domain=facts["tld"].lstrip("."),
        dialling_code=re.sub(r"\D", "", facts["phone"].partition(" and ")[0]),
        languages=tuple(rules.get("languages", languages)),
        population=facts["population"],
        postcode=rules.get("postcode", _with_optional_space(facts["postalcoderegex"].strip().lstrip("^").rstrip("$"))),
        postcode_first=rules.get("postcode_first", facts["continentcode"] in ("EU", "SA")),
        postcode_gap=rules.get("postcode_gap"),
        traits=frozenset(rules.get("traits", _TRAITS_BY_CONTINENT.get(facts["continentcode"], ()))),
        city_postcodes=tuple(rules.get("city_postcodes", {}).items()),
        signs=tuple((pattern, weight) for weight, pattern in rules.get("signs", ())),
    )


def _with_optional_space(postcode: str) -> str:
    return postcode.replace(r"}\s\d", r"} ?\d")


@cache
def _codes_by_name() -> dict[str, str]:
    return {place_key(name): country.code for country in countries().values() for name in country.names}
