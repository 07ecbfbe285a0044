"""Cuts a line of text into the pieces that addresses are made of, taking the surest kinds out first."""

import re
import unicodedata
from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from minerador.fields.address.text.grammar import Grammar, plain
from minerador.places.countries import country_named

MAX_DEPTH = 12
MAX_LANDMARK_LENGTH = 60
MAX_NAME_WORDS, MAX_AREA_WORDS = 7, 4

_EDGES = " -–—/"
_BREAK = re.compile(
    r"""(?=[^A-Za-z ]|\ [-–—/]|Copyright|COPYRIGHT)(?:
    (?P<inner>
        (?<=\d),(?=\d(?!\d{3}))(?:(?<=[kK][mM]\ \d,)|(?<=[kK][mM]\ \d\d,)|(?<=[kK][mM]\ \d{3},))    # km 212,5
      | (?<=\d{4})\ [-–]\ (?=\d{3}\b(?![-.]\d)) | (?<=\d)\ [-–]\ (?=\d{1,4}(?:,|$))                 # 4810 - 427
      | ^\d{1,5}\ ?[-–]\ (?=\d)                                                                  # 200 - 4170 Oak St
      | \((?:East|West|[EWNS])\)
      | :(?:(?<=[nN][ºo°]:)|(?<=\bRua:)|(?<=\bR:)|(?<=\bAv:)|(?<=\bAv\.:)|(?<=Avenida:)|(?<=Box:))
      | \.(?<=[sS]tr\.) )
  | (?P<remark> \([a-z][^()]{8,80}\) )
  | (?P<contact>
        (?:\+\ ?\d{1,3}[ .-]?)?\(\d{2,5}\)\ ?\d[\d .-]{4,12}\d | \+\ ?\d[\d .-]{7,16}\d | \b\d{3}[-.]\d{3}[-.]\d{4}\b
      | (?:©|Copyright|COPYRIGHT)[ ©]*(?:\d{4}(?:\ ?[-–]\ ?\d{2,4})?)? )
  | \\n(?=\d{4})
  | [^\w\s'’‘´`.&\#/°˚$£€%@+‐‑–—-]
  | \ [-–—/]+ | (?<!\d)[-–—]\  | (?<!\d)[–—] | (?<=\d)[-–](?=[A-Z][a-zà-ÿ]{3})(?!\w+-\d{4}\b) |
    \.(?:(?<=\w{7}\.)|(?<=\d{3}\.))\ ) | $
    """,
    re.VERBOSE,
)
_EMAIL_OR_DATE = re.compile(r"[\w.+-]+@[\w.-]+|\d\d?[/.]\d\d?[/.]\d{4}")
_PHONE = re.compile(r"(?:\d[ .-]{0,3}){7,15}")
_NUMBER_SIGN = re.compile(r"\d|s/ ?n|\bsnc?\b|^(?:one|two|three) ")
_SENTENCE_END = re.compile(r"\.(?:(?<=[a-zà-ÿ]{4}\.)|(?<=[A-Z]{2}\.)) ")
_TOKEN = re.compile(r"[^\s/-]+")
_CAPITALISED = re.compile(r"(?:[a-z]{1,5}['’]|\(|['‘’][st]-)?[A-ZÀ-ÞĀ-Ž][^@]*$|['‘’]t$")
_TRAILING_NUMBER = re.compile(r" \d{1,4} ?[a-zA-Z]?(?:[-/]\w{1,3})?$")


class Kind(IntEnum):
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
    CONTACT = auto()
    """What often stands beside an address: a phone number, opening hours, the end of a company's name."""
    OTHER = auto()


STREETS = (Kind.STREET, Kind.BOX, Kind.ROAD)
PREMISES = (*STREETS, Kind.NUMBERED, Kind.BUILDING, Kind.UNIT, Kind.NUMBER)
AREAS = (Kind.NAME, Kind.REGION, Kind.COUNTRY)
ENDINGS = (Kind.POSTCODE, Kind.REGION, Kind.COUNTRY)


class Piece(NamedTuple):
    """Pieces compare by their place in the passage."""

    line: int
    number: int
    kind: Kind
    text: str
    glued: bool
    """Whether only a space stands between it and the piece before."""


Cut = tuple[Kind, str]
_Span = tuple[Kind, int, int]


def cut_line(line: str, grammar: Grammar) -> list[tuple[Kind, str, bool]]:
    """The kind and text of each piece, and whether it is glued."""
    line = unicodedata.normalize("NFC", line)
    if line.islower() and "," in line and len(line.upper()) == len(line):
        # Capitals tell names from prose, so a writer who uses none must be taken on trust.
        return [(kind, text.lower(), glued) for kind, text, glued in cut_line(line.upper(), grammar)]
    pieces: list[tuple[Kind, str, bool]] = []
    for chunk, end in chunks_of(line):
        cuts = _cut_chunk(chunk, end[0] == ":", grammar, pieces[-1][0] if pieces else None) if chunk else ()
        pieces += [(kind, text, at > 0) for at, (kind, text) in enumerate(cuts)]
        if end["contact"]:
            pieces.append((Kind.CONTACT, end[0], False))
    return pieces


def chunks_of(line: str) -> Iterator[tuple[str, re.Match[str]]]:
    """What stands between commas, dashes, bars, icons, remarks and phone numbers, each with what ends it."""
    start = 0
    for end in _BREAK.finditer(line):
        if not end["inner"]:
            yield line[start : end.start()].strip(), end
            start = end.end()


def _cut_chunk(text: str, before_colon: bool, grammar: Grammar, previous: Kind | None) -> Iterator[Cut]:
    form = plain(text)
    if _EMAIL_OR_DATE.fullmatch(text) or (previous is Kind.CONTACT and _PHONE.fullmatch(text)):
        yield Kind.CONTACT, text
    elif len(form) <= MAX_LANDMARK_LENGTH and grammar.phrase("landmark").match(form) and not grammar.postcode_in(text):
        # `Near the bus stand` is a part of the address in India, and a remark elsewhere.
        if grammar.has("long streets"):
            yield Kind.BUILDING, text
    else:
        if before_colon and form not in grammar.words("part_label") and form not in grammar.words("address_label"):
            rest, _, last = form.rstrip(".").rpartition(" ")
            is_label = last in grammar.words("part_label") or last in grammar.words("postcode_label")
            text = text[: len(rest)] if is_label else text
        yield from _cut(text, grammar, MAX_DEPTH, previous)


def _cut(text: str, grammar: Grammar, depth: int, previous: Kind | None) -> Iterator[Cut]:
    text = text.strip(_EDGES).lstrip(". ")
    if previous is Kind.LABEL and text.startswith(("at ", "on ", "in ")):
        text = text[3:]
    if not text:
        return
    form = plain(text)
    if not depth:
        yield Kind.OTHER, text
    elif span := _numbered_span(text, form, grammar) or _worded_span(text, form, grammar, previous):
        kind, start, end = span
        code = grammar.postcode_in(text) if kind is Kind.POSTCODE else None
        yield from _cut(text[:start], grammar, depth - 1, previous)
        yield kind, (code["code"] if code else text[start:end]).strip(_EDGES)
        yield from _cut(text[end:], grammar, depth - 1, kind)
    else:
        for sentence in filter(None, _SENTENCE_END.split(text)):
            yield from _names(sentence, grammar, previous)


def _numbered_span(text: str, form: str, grammar: Grammar) -> _Span | None:
    """A box, a unit, a street or a postcode, in the order in which they have a right to a number."""
    if not _NUMBER_SIGN.search(form):
        unit = grammar.search("unit", form)
        return (Kind.UNIT, *unit.span()) if unit and not unit.start() else None
    street, box, unit = (None if form.isdigit() else grammar.search(kind, form) for kind in ("street", "box", "unit"))
    if box and not (street and street.end() <= box.start()):
        return Kind.BOX, *box.span()
    if unit and not (street and street.start() <= unit.start()):
        road = grammar.search("road", form)
        if not (road and road.start() <= unit.start() and unit.end() <= road.end() and road[0] != unit[0]):
            return Kind.UNIT, *unit.span()
    if street:
        return Kind.STREET, street.start(), _street_end(street, text, grammar)
    code = grammar.postcode_in(text)
    return (Kind.POSTCODE, *code.span()) if code and not _opens_something_else(code, grammar) else None


def _worded_span(text: str, form: str, grammar: Grammar, previous: Kind | None) -> _Span | None:
    road, stop = grammar.search("road", form), grammar.phrase("stop").search(form)
    if road and not (stop and (stop.start() <= road.start() or stop.end() == road.end())):
        name = text[road.start() : road.end()]
        is_phrase = (road.start() and name.islower()) or name.rpartition(" ")[2] in grammar.words("connector")
        # `Federal Way` is a town.
        if not (is_phrase or grammar.town(name) or grammar.region(name)):
            return Kind.ROAD, *road.span()
    if (label := grammar.phrase("address_label").match(form)) and not form.startswith(" de ", label.end()):
        return Kind.LABEL, *label.span()
    if stop or not _NUMBER_SIGN.search(form):
        return stop and (Kind.CONTACT, *stop.span())
    number = grammar.search("number", form)
    if number and not number.start() and (number[0] == form or previous in (Kind.ROAD, Kind.STREET, None)):
        return Kind.NUMBER, *number.span()
    numbered = grammar.search("numbered", form)
    if numbered and not text[numbered.start() :].islower():
        return Kind.NUMBERED, numbered.start(), len(_without_areas(text, grammar))
    return None


def _street_end(street: re.Match[str], text: str, grammar: Grammar) -> int:
    """Gives back the words of a town that looked like more of the street: `12 Oak St` and `Park City`."""
    if "core" not in street.re.groupindex or street.end() in (street.end("core"), len(text)):
        return street.end()
    code = grammar.postcode_in(text, street.end())
    rest = _without_areas(text[: code.start()] if code else text, grammar)
    cuts = range(street.end("core"), street.end() if len(rest) > street.end() else 0)
    return next((end for end in cuts if text[end] == " " and grammar.town(rest[end:])), street.end())


def _opens_something_else(code: re.Match[str], grammar: Grammar) -> bool:
    """Whether a bare number opens a street, as in `32016 Tamiami`, or a phone number."""
    rest = code.string[code.end() :].strip(_EDGES + ".")
    if code.start() or not code[0].isdigit() or not rest:
        return False
    may_follow = country_named(rest) or grammar.region(rest) or grammar.phrase("stop").match(plain(rest))
    return rest[0].isdigit() or not (grammar.number_last or len(code[0]) > 5 or may_follow)


def _names(text: str, grammar: Grammar, previous: Kind | None) -> Iterator[Cut]:
    """The names that a text with no street opens with, and `OTHER` for whatever follows them."""
    if plain(text).rstrip(".") in grammar.words("part_label"):
        return
    if previous and text[0].islower() and (lead := grammar.phrase("preposition").match(plain(text))):
        text = text[lead.end() :].lstrip()
    if label := grammar.phrase("area_label").match(plain(text)):
        text = text[label.end() :].lstrip()
    name = _opening_name(text, grammar)
    if name != text and grammar.has("long streets") and text.count(" ") < 4 and not text.islower():
        yield Kind.NUMBERED if any(map(str.isdigit, text)) else Kind.NAME, text
        return
    rest, areas = name.rstrip("."), list[Cut]()
    while len(areas) < 3 and (area := _last_area(rest, grammar)):
        # `West New York` and `Lebanon` are towns as they stand.
        is_home_area = area[1] == rest and (area[0] is Kind.REGION or country_named(rest) == grammar.country.code)
        if not is_home_area and grammar.town(rest):
            break
        rest, areas = rest[: -len(area[1])].rstrip(_EDGES), [area, *areas]
    yield from [(_kind_of_name(rest, grammar, previous), rest), *areas] if rest else areas
    if name != text:
        yield Kind.OTHER, text[len(name) :]


def _opening_name(text: str, grammar: Grammar) -> str:
    """The capitalised words at the start, with the small words between them and a number after them."""
    tokens, kept = text.split(" ", MAX_NAME_WORDS + 1), 0
    if text[:1].islower() and len(tokens) <= MAX_AREA_WORDS:
        is_district = grammar.has("districts") and grammar.phrase("district").match(plain(text))
        if is_district or grammar.region(text) or grammar.town(_without_areas(text, grammar)):
            return text
    for index, token in enumerate(tokens[:MAX_NAME_WORDS]):
        if _CAPITALISED.match(token) or (0 < index == len(tokens) - 1 and token[:1].isdigit() and len(token) <= 5):
            kept = index + 1
        elif not index or not (plain(token).rstrip(".") in grammar.words("connector") or token == "&"):
            break
    return " ".join(tokens[:kept])


def _without_areas(text: str, grammar: Grammar) -> str:
    """The text less a region and a country at its end."""
    for _ in range(2):
        text = text.rstrip(_EDGES)
        text = text[: -len(area[1])] if (area := _last_area(text, grammar)) else text
    return text.rstrip(_EDGES)


def _last_area(text: str, grammar: Grammar) -> Cut | None:
    tokens, home = list(_TOKEN.finditer(text)), grammar.country.code
    for index in range(max(0, len(tokens) - MAX_AREA_WORDS), len(tokens)):
        name = text[tokens[index].start() :]
        region, code = grammar.region(name), country_named(name) or (name if name == home and not index else None)
        before = plain(tokens[index - 1][0]).rstrip(".") if index and (region or code) else ""
        # `Jardim São Paulo` is a district, in any state.
        if before in grammar.words("connector") or (len(name) > 3 and index == 1 and grammar.opens_district(before)):
            continue
        if region:
            return Kind.REGION, name
        if code and before not in grammar.words("town_prefix") and (name[3:] or name.isupper() or code == home != "US"):
            return Kind.COUNTRY, name
    return None


def _kind_of_name(name: str, grammar: Grammar, previous: Kind | None) -> Kind:
    if previous is Kind.POSTCODE and grammar.country.postcode_first:
        return Kind.NAME
    form = plain(name)
    if (building := grammar.phrase("building").search(form)) and building[0] != form and not grammar.town(name):
        return Kind.BUILDING
    # Hamlets number their houses, as in `Frazione Moglia 14`, and Brazilian cities their districts.
    is_district = grammar.has("districts") and grammar.phrase("district").match(form)
    if grammar.number_last and _TRAILING_NUMBER.search(name) and not is_district:
        return Kind.NAME if previous in PREMISES and grammar.town(name) else Kind.NUMBERED
    return Kind.NAME
