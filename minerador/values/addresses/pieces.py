"""Cuts a line of text into the pieces that an address is made of."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from minerador.places.countries import country_named
from minerador.places.gazetteer import towns_named
from minerador.places.regions import Region, regions_named
from minerador.values.addresses.grammar import Grammar, plain

MAX_NAME_WORDS = 7
MAX_PIECES_IN_CHUNK = 12


class Kind(Enum):
    STREET = auto()
    """A street with its house number."""
    ROAD = auto()
    """A street without one."""
    NUMBERED = auto()
    """A number with a name that no word marks as a street, such as `1776 Broadway`."""
    BUILDING = auto()
    BOX = auto()
    UNIT = auto()
    NUMBER = auto()
    NAME = auto()
    """Perhaps a district or a town."""
    REGION = auto()
    POSTCODE = auto()
    COUNTRY = auto()
    LABEL = auto()
    """A word such as `Address`."""
    OTHER = auto()


class Piece(NamedTuple):
    kind: Kind
    text: str
    glued: bool = False
    """Whether only a space stands between it and the piece before."""


SEPARATOR = re.compile(
    r"(?<!km \d),|(?<=km \d),(?!\d)|(?<![nN][ºo°])(?<!\bRua)(?<!\bAv)(?<!Box):|[^\w\s'’‘´`.,:&#/°˚$£€%@+©‐‑–—-]"
    r"|(?<!\d)\s[-–—/]+|\s[-–—/]+(?!\s?\d{3,4}\b(?!\s?[^\W\d_]{4}|-))|(?<!\d)[-–—]\s|(?<!\d)[–—]|(?<=\w{7})\.\s|(?<=\d{3})\.\s"
)
_DIGIT = re.compile(r"\d")
_TOKEN = re.compile(r"[^\s/-]+")
_SENTENCE_END = re.compile(r"(?:(?<=[a-zà-ÿ]{4})|(?<=[A-Z]{2}))\.\s")
_TOWN_SUFFIX = re.compile(r"(?i)[ -]+(?:cedex(?: \d\d?)?|\d{1,2}(?:e|er|[eè]me|w)?|dist(?:rict|t)?)\.?$")
_TRAILING_NUMBER = re.compile(r" \d{1,4} ?[a-zA-Z]?(?:[-/]\w{1,3})?$")
_EDGES = " -–—/"


def pieces_of(line: str, grammar: Grammar) -> list[Piece]:
    pieces: list[Piece] = []
    for chunk in SEPARATOR.split(line if line.isascii() else unicodedata.normalize("NFC", line)):
        cut = _cut(chunk, grammar, MAX_PIECES_IN_CHUNK, pieces[-1].kind if pieces else None)
        pieces.extend(piece._replace(glued=True) if index else piece for index, piece in enumerate(cut))
    return pieces


def bare_town(name: str) -> str:
    """A town's name without its postal district: `Paris Cedex 08` gives `Paris`."""
    return _TOWN_SUFFIX.sub("", name)


def region_in(text: str, grammar: Grammar) -> Region | None:
    """The region that the text names. In lower case, a short code is more likely a word."""
    found = regions_named(text, grammar.country.code)
    return found[0] if found and (len(text) > 3 or not text.islower()) else None


def _cut(text: str, grammar: Grammar, depth: int, previous: Kind | None = None) -> Iterator[Piece]:
    """The pieces of a text with no separators in it, the surest kinds first."""
    text = text.strip(_EDGES).lstrip(". ")
    if not text:
        return
    found = _surest_part(text, grammar, previous) if depth else None
    if found:
        kind, start, end, value = found
        yield from _cut(text[:start], grammar, depth - 1, previous)
        yield Piece(kind, value.strip(_EDGES))
        yield from _cut(text[end:], grammar, depth - 1, kind)
    else:
        for sentence in _SENTENCE_END.split(text):
            yield from _names(sentence, grammar, previous)


def _surest_part(text: str, grammar: Grammar, previous: Kind | None) -> tuple[Kind, int, int, str] | None:
    form = plain(text)
    has_digit = _DIGIT.search(form)
    if has_digit or form.startswith(("one ", "two ", "three ")) or "s/n" in form or " snc" in form:
        unit = grammar.search("unit", form)
        street = grammar.search("street", form)
        box = grammar.search("box", form)
        # In `Unit 15 Olympic Court` and `Box 12 Park Lane`, the number is not the street's.
        if box and not (street and street.end() <= box.start()):
            return Kind.BOX, box.start(), box.end(), text[box.start() : box.end()]
        if unit and not (street and street.start() <= unit.start()) and not _inside_road(unit, form, grammar):
            return Kind.UNIT, unit.start(), unit.end(), text[unit.start() : unit.end()]
        if street:
            end = _street_end(street, text, grammar)
            return Kind.STREET, street.start(), end, text[street.start() : end]
        if (code := grammar.postcode.search(text)) and not _is_house_number(code, text, grammar):
            return Kind.POSTCODE, code.start(), code.end(), code["code"]
    elif len(form) < 30 and (unit := grammar.match("unit", form)):
        return Kind.UNIT, 0, unit.end(), text[: unit.end()]
    if stop := grammar.phrase("stop").search(form):
        road = grammar.search("road", form)
        if not (road and road.start() < stop.start() and road.end() > stop.end()):
            return Kind.OTHER, stop.start(), stop.end(), stop[0]
    return _weaker_part(text, form, grammar, previous)


def _weaker_part(text: str, form: str, grammar: Grammar, previous: Kind | None) -> tuple[Kind, int, int, str] | None:
    road = grammar.search("road", form)
    if road and (road.start() == 0 or not road[0].islower() or text[road.start() : road.end()] != road[0]):
        written = text[road.start() : road.end()]
        if not towns_named(written, grammar.country.code) and not region_in(written, grammar):
            return Kind.ROAD, road.start(), road.end(), written
    if region_in(text, grammar) or not (_DIGIT.search(form) or form.startswith("s")):
        return None
    number = grammar.match("number", form)
    if number and (number.end() == len(form) or previous in (Kind.ROAD, Kind.STREET, None)):
        return Kind.NUMBER, 0, number.end(), text[: number.end()]
    numbered = grammar.search("numbered", form)
    if numbered and not text[numbered.start() :].islower() and not form[: numbered.start()].endswith("© "):
        start = numbered.start()
        end = start + len(_without_area(text[start:], grammar))
        return Kind.NUMBERED, start, end, text[start:end]
    return None


def _inside_road(unit: re.Match[str], form: str, grammar: Grammar) -> bool:
    road = grammar.search("road", form)
    return bool(
        road and road.start() <= unit.start() and road.end() >= unit.end() and road.end() - road.start() > len(unit[0])
    )


def _street_end(street: re.Match[str], text: str, grammar: Grammar) -> int:
    """Gives back the words of a town that looked like more of the street: `12 Oak St` and `Park City`."""
    if "core" not in street.re.groupindex or street.end() in (street.end("core"), len(text)):
        return street.end()
    code = grammar.postcode.search(text, street.end())
    rest = _without_area(text[: code.start()] if code else text, grammar)
    for end in range(street.end("core"), street.end()):
        if text[end] == " " and len(rest) > street.end() and towns_named(rest[end:], grammar.country.code):
            return end
    return street.end()


def _is_house_number(code: re.Match[str], text: str, grammar: Grammar) -> bool:
    """Whether a bare number opens a street, as in `32016 Tamiami`, or a phone number."""
    rest = text[code.end() :].strip(_EDGES + ".")
    if code.start() or code["label"] or not code["code"].isdigit() or not rest:
        return False
    if rest[0].isdigit():
        return True
    follows = country_named(rest) or region_in(rest, grammar) or grammar.phrase("stop").match(plain(rest))
    return not grammar.number_last and len(code["code"]) < 6 and not follows


def _without_area(text: str, grammar: Grammar) -> str:
    """The text less a country and a region at its end."""
    text = text.rstrip(_EDGES)
    for _ in range(2):
        if area := _last_area(text, grammar):
            text = text[: -len(area.text)].rstrip(_EDGES)
    return text


def _last_area(text: str, grammar: Grammar) -> Piece | None:
    tokens = list(_TOKEN.finditer(text))
    for index in range(max(0, len(tokens) - 4), len(tokens)):
        name = text[tokens[index].start() :]
        if index and plain(tokens[index - 1][0]) in grammar.words("connector"):
            continue
        if region_in(name, grammar):
            return Piece(Kind.REGION, name)
        if country_named(name) and (len(name) > 3 or name.isupper()):
            return Piece(Kind.COUNTRY, name)
    return None


def _names(text: str, grammar: Grammar, previous: Kind | None) -> Iterator[Piece]:
    """The names that a text opens with, and `OTHER` for whatever follows."""
    form = plain(text).rstrip(".")
    if form in grammar.words("part_label"):
        return
    if form in grammar.words("address_label"):
        yield Piece(Kind.LABEL, text)
        return
    if previous and (lead := grammar.phrase("preposition").match(form)) and text[: lead.end()].islower():
        text = text[lead.end() :].lstrip()
    name = _opening_name(text, grammar)
    if name:
        yield from _areas(name.rstrip("."), grammar, previous)
    if len(name) < len(text):
        yield Piece(Kind.OTHER, text[len(name) :])


def _opening_name(text: str, grammar: Grammar) -> str:
    tokens = text.split(" ", MAX_NAME_WORDS + 1)
    if text.islower():
        is_place = len(tokens) < 5 and (
            towns_named(text, grammar.country.code) or regions_named(text) or country_named(text)
        )
        return text if is_place else ""
    kept = 0
    for index, token in enumerate(tokens[:MAX_NAME_WORDS]):
        is_last = index and index == len(tokens) - 1
        if (token[:1].isupper() and "@" not in token) or (token[1:2] in "'’" and token[2:3].isupper()) or (is_last and token[:1].isdigit() and len(token) <= 5):
            kept = index + 1
        elif not index or not (plain(token).rstrip(".") in grammar.words("connector") or token == "&"):
            break
    return " ".join(tokens[:kept])


def _areas(name: str, grammar: Grammar, previous: Kind | None) -> list[Piece]:
    """A name, less the region and country that may end it."""
    areas: list[Piece] = []
    while name and len(areas) < 3 and (area := _last_area(name, grammar)):
        is_whole = len(area.text) == len(name)
        if (not is_whole or area.kind is Kind.COUNTRY) and towns_named(name, grammar.country.code):
            if not is_whole or country_named(name) != grammar.country.code:
                break
        areas.insert(0, area)
        name = name[: -len(area.text)].rstrip(_EDGES)
    return [Piece(_kind_of_name(name, grammar, previous), name), *areas] if name else areas


def _kind_of_name(name: str, grammar: Grammar, previous: Kind | None) -> Kind:
    if previous is Kind.POSTCODE and grammar.country.postcode_first:
        return Kind.NAME
    form = plain(name)
    building = grammar.phrase("building").search(form)
    if building and building[0] != form and not towns_named(name, grammar.country.code):
        return Kind.BUILDING
    if grammar.number_last and _TRAILING_NUMBER.search(name) and not grammar.phrase("district").match(form):
        return Kind.NUMBERED
    return Kind.NAME
