"""Finds the town of an address that names none, from its ZIP code or from the rest of the site."""

import re
from collections import Counter
from dataclasses import replace

from minerador.extract.claim import Reading
from minerador.places.gazetteer import zip_place
from minerador.values.address import Address
from minerador.values.addresses.grammar import Grammar, grammar_of
from minerador.values.addresses.towns import known_town, postcode_fits, region_in

MAX_PAGES = 5
MAX_MENTIONS = 200
MIN_SHARE = 0.7

_REGION_CODE = re.compile(r"[,/–—-] ?([A-Z]{2,3})\b")
_LAST_WORDS = re.compile(r"[^\W\d][\w' ]*$")


def town_of_site(address: Address, reading: Reading) -> Address | None:
    """The address with the one town that the site keeps naming beside its region, as in `Jaú - SP`."""
    if address.country == "US" and (place := zip_place((address.postcode or "")[:5])):
        return (
            replace(address, city=place.name, region=place.region) if address.region in (None, place.region) else None
        )
    if address.country is None:
        return None
    grammar = grammar_of(address.country)
    text = "\n".join(f"{page.title}\n{page.text}" for page in reading.pages[:MAX_PAGES])
    codes = list(_REGION_CODE.finditer(text))[:MAX_MENTIONS]
    mentions = Counter(filter(None, (_town_before(code, address, grammar) for code in codes)))
    for (town, region), count in mentions.most_common(1):
        if count >= MIN_SHARE * mentions.total():
            return replace(address, city=town, region=region)
    return None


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
