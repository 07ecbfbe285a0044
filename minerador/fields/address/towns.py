"""Finds the town of an address that names none or only a district, from its postcode or from the rest of the site."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from rapidfuzz.fuzz import ratio

from minerador.fields.address.text.grammar import MAX_TOWN_WORDS, Grammar, plain
from minerador.fields.address.text.locality import MIN_CITY, MISSPELT, is_district_of, postcode_fits
from minerador.fields.address.value import Address
from minerador.fields.claim import Reading
from minerador.page.page import Page
from minerador.places.gazetteer import zip_place
from minerador.places.postcodes import city_of_postcode
from minerador.places.regions import region_of_postcode

MAX_PAGES, MAX_MENTIONS, MIN_SHARE = 5, 200, 0.7
LAST_LINES, MAX_SUMMARY_LENGTH = 4, 200

_REGION_CODE = re.compile(r"[,/–—-] ?([A-Z]{2,3})\b")
_PROPER_NAME = re.compile(r"[A-ZÀ-Þ]\w+(?: (?:d[aeo]s? )?[A-ZÀ-Þ]\w+)*")


def with_town_of_postcode(address: Address) -> Address:
    """`Pituba, 41810-011` lies in Salvador."""
    if not address.postcode or not address.country or (address.city and address.district):
        return address
    city, region = (
        city_of_postcode(address.postcode, address.country),
        region_of_postcode(address.postcode, address.country),
    )
    if not city or not region or address.region not in (None, region.code):
        return address
    return address if ratio(plain(address.city or ""), plain(city)) > MISSPELT else _moved(address, city, region.code)


def with_town_of_site(address: Address, reading: Reading) -> Address:
    """The address with the one town that the site keeps naming beside its region, as in `Jaú - SP`."""
    if address.country is None:
        return address
    grammar, city = Grammar(address.country), address.city
    is_settled = (address.district or address.postcode) and not (city and city.isupper() and len(city) <= 3)
    if city and (is_settled or not grammar.has("districts")):
        return address
    if address.country == "US" and (place := zip_place((address.postcode or "")[:5])):
        return _moved(address, place.name, place.region) if address.region in (None, place.region) else address
    text = "\n".join(f"{page.title}\n{page.text}" for page in reading.pages[:MAX_PAGES])
    mentions = Counter(
        t for code in islice(_REGION_CODE.finditer(text), MAX_MENTIONS) for t in _town_before(code, address, grammar)
    )
    # The address names its own district beside the region on every page.
    del mentions[city or "", address.region or ""]
    if not mentions and grammar.has("districts"):
        mentions.update(_cities_in_summary(reading.pages[0], address, grammar))
    for (name, region), count in mentions.most_common(1):
        town = grammar.town(name, grammar.region(region))
        fits = not city or (town and is_district_of(city, town, grammar, grammar.region(address.region or "")))
        if fits and count >= MIN_SHARE * mentions.total():
            return _moved(address, name, region)
    return address


def _town_before(code: re.Match[str], address: Address, grammar: Grammar) -> Iterator[tuple[str, str]]:
    region = grammar.region(code[1])
    if (
        region
        and address.region in (None, region.code)
        and (not address.postcode or postcode_fits(address.postcode, region) is not False)
    ):
        tokens = re.split(r"[^\w' ]|\d", code.string[max(0, code.start() - 50) : code.start()])[-1].split()[
            -MAX_TOWN_WORDS:
        ]
        names = (" ".join(tokens[start:]) for start in range(len(tokens)))
        yield from islice(
            ((name, region.code) for name in names if name[0].isupper() and grammar.town(name, region)), 1
        )


def _cities_in_summary(home: Page, address: Address, grammar: Grammar) -> Iterator[tuple[str, str]]:
    """The large towns in the home page's title, description, headings and last lines: `Vidraçaria em Sorocaba`."""
    lines = [line for line in home.lines[:-LAST_LINES] if line.element.tag in ("h1", "h2")] + home.lines[-LAST_LINES:]
    texts = (home.title, home.meta.get("description", ""), *(line.text for line in lines[-MAX_MENTIONS:]))
    for name in _PROPER_NAME.findall("\n".join(text[:MAX_SUMMARY_LENGTH] for text in texts)):
        town = grammar.town(name, grammar.region(address.region or ""))
        if town and town.region and town.population >= MIN_CITY and address.city != name == town.name:
            yield name, town.region


def _moved(address: Address, town: str, region: str | None) -> Address:
    return replace(address, district=address.district or address.city, city=town, region=region)
