"""Finds the town of an address that names none or only a district, from its postcode or from the rest of the site."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice

from rapidfuzz.fuzz import ratio

from minerador.fields.address.text.grammar import Grammar, grammar_of, plain
from minerador.fields.address.text.towns import (
    MIN_CITY_POPULATION,
    MISSPELT,
    is_district_of,
    known_town,
    postcode_fits,
    region_in,
)
from minerador.fields.address.value import Address
from minerador.fields.claim import Reading
from minerador.page.page import Page
from minerador.places.countries import countries
from minerador.places.gazetteer import zip_place
from minerador.places.regions import prefixes_in, region_of_postcode

MAX_PAGES = 5
MAX_MENTIONS = 200
MIN_SHARE = 0.7
LAST_LINES, MAX_SUMMARY_LENGTH = 4, 200

_REGION_CODE = re.compile(r"[,/–—-] ?([A-Z]{2,3})\b")
_PROPER_NAME = re.compile(r"[A-ZÀ-Þ]\w+(?: (?:d[aeo]s? )?[A-ZÀ-Þ]\w+)*")
_LAST_WORDS = re.compile(r"[^\W\d][\w' ]*$")


def with_town_of_postcode(address: Address) -> Address:
    """`Pituba, 41810-011` lies in Salvador."""
    if not address.postcode or not address.country or (address.city and address.district):
        return address
    cities = _cities_by_prefix(address.country)
    city = cities.get(address.postcode[:3]) or cities.get(address.postcode[:2])
    region = region_of_postcode(address.postcode, address.country) if city else None
    if not city or not region or address.region not in (None, region.code):
        return address
    is_named = address.city and ratio(plain(address.city), plain(city)) > MISSPELT
    return address if is_named else _moved(address, city, region.code)


def with_town_of_site(address: Address, reading: Reading) -> Address:
    """The address with the one town that the site keeps naming beside its region, as in `Jaú - SP`."""
    if address.country is None:
        return address
    grammar = grammar_of(address.country)
    is_initials = len(address.city or "") <= 3 and (address.city or "").isupper()
    is_settled = (address.district or address.postcode) and not is_initials
    if address.city and (is_settled or not grammar.has("districts")):
        return address
    if address.country == "US" and (place := zip_place((address.postcode or "")[:5])):
        return _moved(address, place.name, place.region) if address.region in (None, place.region) else address
    text = "\n".join(f"{page.title}\n{page.text}" for page in reading.pages[:MAX_PAGES])
    codes = islice(_REGION_CODE.finditer(text), MAX_MENTIONS)
    mentions = Counter(filter(None, (_town_before(code, address, grammar) for code in codes)))
    if address.city and address.region:
        # The address names its own district beside the region on every page.
        del mentions[address.city, address.region]
    if not mentions and grammar.has("districts"):
        mentions.update(_cities_in_summary(reading.pages[0], address, grammar))
    for (town, region), count in mentions.most_common(1):
        if count >= MIN_SHARE * mentions.total() and _may_lie_in(address, town, region, grammar):
            return _moved(address, town, region)
    return address


def _cities_in_summary(home: Page, address: Address, grammar: Grammar) -> Iterator[tuple[str, str]]:
    """The large towns in the home page's title, description, headings and last lines: `Vidraçaria em Sorocaba`."""
    lines = [line for line in home.lines[:-LAST_LINES] if line.element.tag in ("h1", "h2")] + home.lines[-LAST_LINES:]
    texts = (home.title, home.meta.get("description", ""), *(line.text for line in lines[-MAX_MENTIONS:]))
    for name in _PROPER_NAME.findall("\n".join(text[:MAX_SUMMARY_LENGTH] for text in texts)):
        town = known_town(name, grammar, region_in(address.region or "", grammar))
        if town and town.region and town.population >= MIN_CITY_POPULATION and address.city != name == town.name:
            yield name, town.region


def _may_lie_in(address: Address, town: str, region: str, grammar: Grammar) -> bool:
    if not address.city:
        return True
    city = known_town(town, grammar, region_in(region, grammar))
    return city is not None and is_district_of(address.city, city, grammar, region_in(address.region or "", grammar))


def _moved(address: Address, town: str, region: str | None) -> Address:
    return replace(address, district=address.district or address.city, city=town, region=region)


@cache
def _cities_by_prefix(country: str) -> dict[str, str]:
    cities = countries()[country].city_postcodes
    return {prefix: city for city, spans in cities for span in spans.split() for prefix in prefixes_in(span)}


def _town_before(code: re.Match[str], address: Address, grammar: Grammar) -> tuple[str, str] | None:
    region = region_in(code[1], grammar)
    words = _LAST_WORDS.search(code.string[max(0, code.start() - 50) : code.start()].rstrip())
    if not region or not words or address.region not in (None, region.code):
        return None
    if address.postcode and not postcode_fits(address.postcode, region):
        return None
    tokens = words[0].split()[-5:]
    names = (" ".join(tokens[start:]) for start in range(len(tokens)))
    return next(
        ((name, region.code) for name in names if name[0].isupper() and known_town(name, grammar, region)), None
    )
