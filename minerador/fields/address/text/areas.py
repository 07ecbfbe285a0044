"""Reads the names of districts, towns, regions and countries in text that holds no street."""

import re
from collections.abc import Iterator
from functools import cache

from minerador.fields.address.text.grammar import Grammar, plain
from minerador.fields.address.text.pieces import PREMISES, Kind, Piece
from minerador.fields.address.text.towns import known_town, opens_district, region_in
from minerador.places.countries import countries, country_named
from minerador.places.names import name_key
from minerador.places.regions import regions_of

MAX_NAME_WORDS = 7
MAX_AREA_WORDS = 4
EDGES = " -–—/"

_TOKEN = re.compile(r"[^\s/-]+")
_CAPITALISED = re.compile(r"(?:[a-z]{1,5}['’]|\()?[A-ZÀ-ÞĀ-Ž][^@]*$")
_TRAILING_NUMBER = re.compile(r" \d{1,4} ?[a-zA-Z]?(?:[-/]\w{1,3})?$")


def names_in(text: str, grammar: Grammar, previous: Kind | None) -> Iterator[Piece]:
    """The names that a text opens with, and `OTHER` for whatever follows them."""
    form = plain(text).rstrip(".")
    if form in grammar.words("part_label"):
        return
    if previous and text[0].islower() and (lead := grammar.phrase("preposition").match(form)):
        text = text[lead.end() :].lstrip()
    if label := grammar.phrase("area_label").match(plain(text)):
        text = text[label.end() :].lstrip()
    name = _opening_name(text, grammar)
    if len(name) < len(text) and grammar.has("long streets") and text.count(" ") < 4 and not text.islower():
        yield Piece(Kind.NUMBERED if any(map(str.isdigit, text)) else Kind.NAME, text)
        return
    if name:
        yield from _areas(name.rstrip("."), grammar, previous)
    if len(name) < len(text):
        yield Piece(Kind.OTHER, text[len(name) :])


def without_areas(text: str, grammar: Grammar) -> str:
    """The text less a region and a country at its end."""
    text = text.rstrip(EDGES)
    for _ in range(2):
        if area := _last_area(text, grammar):
            text = text[: -len(area.text)].rstrip(EDGES)
    return text


def _opening_name(text: str, grammar: Grammar) -> str:
    """The capitalised words at the start, with the small words between them and a number after them."""
    tokens = text.split(" ", MAX_NAME_WORDS + 1)
    if text[:1].islower() and len(tokens) <= MAX_AREA_WORDS and _is_place(text, grammar):
        return text
    kept = 0
    for index, token in enumerate(tokens[:MAX_NAME_WORDS]):
        is_closing_number = 0 < index == len(tokens) - 1 and token[:1].isdigit() and len(token) <= 5
        if is_closing_number or _CAPITALISED.match(token):
            kept = index + 1
        elif not index or not (plain(token).rstrip(".") in grammar.words("connector") or token == "&"):
            break
    return " ".join(tokens[:kept])


def _is_place(text: str, grammar: Grammar) -> bool:
    """Whether a text without its capital is a name all the same."""
    if grammar.has("districts") and grammar.phrase("district").match(plain(text)):
        return True
    return bool(region_in(text, grammar) or known_town(without_areas(text, grammar), grammar))


def _areas(name: str, grammar: Grammar, previous: Kind | None) -> list[Piece]:
    """A name, then the region and country that end it. `West New York` and `Lebanon` are towns as they stand."""
    areas: list[Piece] = []
    while name and len(areas) < 3 and (area := _last_area(name, grammar)):
        is_home_area = area.text == name and (area.kind is Kind.REGION or country_named(name) == grammar.country.code)
        if not is_home_area and known_town(name, grammar):
            break
        areas.insert(0, area)
        name = name[: -len(area.text)].rstrip(EDGES)
    return [Piece(_kind_of_name(name, grammar, previous), name), *areas] if name else areas


def _last_area(text: str, grammar: Grammar) -> Piece | None:
    tokens = list(_TOKEN.finditer(text))
    if not tokens or name_key(tokens[-1][0])[-3:] not in _area_endings(grammar.country.code):
        return None
    for index in range(max(0, len(tokens) - MAX_AREA_WORDS), len(tokens)):
        name = text[tokens[index].start() :]
        before = plain(tokens[index - 1][0]).rstrip(".") if index else ""
        # `Jardim São Paulo` is a district, in any state.
        if before in grammar.words("connector") or (len(name) > 3 and index == 1 and opens_district(before, grammar)):
            continue
        if region_in(name, grammar):
            return Piece(Kind.REGION, name)
        if before in grammar.words("town_prefix"):
            continue
        code = country_named(name) or (name if name == grammar.country.code and not index else None)
        if code and (len(name) > 3 or name.isupper() or code == grammar.country.code != "US"):
            return Piece(Kind.COUNTRY, name)
    return None


@cache
def _area_endings(country: str) -> frozenset[str]:
    """The last letters of every region's and country's name, which rule out most other names at one look."""
    names = [country, *(name for region in regions_of(country) for name in (region.code, *region.names))]
    names += (name for each in countries().values() for name in each.names)
    return frozenset(name_key(name)[-size:] for name in names for size in (1, 2, 3))


def _kind_of_name(name: str, grammar: Grammar, previous: Kind | None) -> Kind:
    if previous is Kind.POSTCODE and grammar.country.postcode_first:
        return Kind.NAME
    form = plain(name)
    building = grammar.phrase("building").search(form)
    if building and building[0] != form and not known_town(name, grammar):
        return Kind.BUILDING
    if grammar.number_last and _TRAILING_NUMBER.search(name) and not grammar.phrase("district").match(form):
        return Kind.NAME if previous in PREMISES and known_town(name, grammar) else Kind.NUMBERED
    return Kind.NAME
