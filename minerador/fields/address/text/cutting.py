"""Cuts a line of text into pieces, taking the surest kinds out first."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from minerador.fields.address.text.areas import EDGES, names_in, without_areas
from minerador.fields.address.text.chunks import Chunk, chunks_of
from minerador.fields.address.text.grammar import Grammar, plain
from minerador.fields.address.text.pieces import Kind, Piece
from minerador.fields.address.text.towns import known_town, region_in
from minerador.places.countries import country_named

MAX_DEPTH = 12
MAX_LANDMARK_LENGTH = 60

_LABELS = ("part_label", "postcode_label")
_EMAIL_OR_DATE = re.compile(r"[\w.+-]+@[\w.-]+|\d\d?[/.]\d\d?[/.]\d{4}")
_SMALL_WORD = re.compile(r"(?:at|on|in) ")
_PHONE = re.compile(r"(?:\d[ .-]{0,3}){7,15}")
_NUMBER_SIGN = re.compile(r"\d|s/ ?n|\bsnc?\b|^(?:one|two|three) ")
_SENTENCE_END = re.compile(r"\.(?:(?<=[a-zà-ÿ]{4}\.)|(?<=[A-Z]{2}\.)) ")


class _Span(NamedTuple):
    kind: Kind
    start: int
    end: int
    value: str | None = None
    """The piece's text, where that is less than the span."""


def pieces_of(line: str, grammar: Grammar) -> list[Piece]:
    if not line.isascii():
        line = unicodedata.normalize("NFC", line)
    if line.islower() and "," in line and len(line.upper()) == len(line):
        # Capitals tell names from prose, so a writer who uses none must be taken on trust.
        return [piece._replace(text=piece.text.lower()) for piece in _pieces(line.upper(), grammar)]
    return _pieces(line, grammar)


def _pieces(line: str, grammar: Grammar) -> list[Piece]:
    pieces: list[Piece] = []
    for chunk in chunks_of(line):
        previous = pieces[-1].kind if pieces else None
        if (cut := grammar.chunks.get((chunk, previous))) is None:
            cut = grammar.chunks[chunk, previous] = list(_chunk_pieces(chunk, grammar, previous))
            cut[1:] = [Piece(piece.kind, piece.text, True) for piece in cut[1:]]
        pieces += cut
    return pieces


def _chunk_pieces(chunk: Chunk, grammar: Grammar, previous: Kind | None) -> Iterator[Piece]:
    text, form = chunk.text, plain(chunk.text)
    if chunk.is_contact or _EMAIL_OR_DATE.fullmatch(text) or (previous is Kind.CONTACT and _PHONE.fullmatch(text)):
        yield Piece(Kind.CONTACT, text)
    elif len(form) <= MAX_LANDMARK_LENGTH and grammar.phrase("landmark").match(form):
        # `Near the bus stand` is a part of the address in India, and a remark elsewhere.
        if grammar.postcode.search(text):
            yield from _cut(text, grammar, MAX_DEPTH, previous)
        elif grammar.has("long streets"):
            yield Piece(Kind.BUILDING, text)
    else:
        rest, _, last = form.rpartition(" ")
        ends_in_label = chunk.before_colon and any(last.rstrip(".") in grammar.words(name) for name in _LABELS)
        is_cut = ends_in_label and not any(form in grammar.words(name) for name in (*_LABELS, "address_label"))
        yield from _cut(text[: len(rest)] if is_cut else text, grammar, MAX_DEPTH, previous)


def _cut(text: str, grammar: Grammar, depth: int, previous: Kind | None) -> Iterator[Piece]:
    text = text.strip(EDGES).lstrip(". ")
    if not text:
        return
    if previous is Kind.LABEL and (lead := _SMALL_WORD.match(text)):
        text = text[lead.end() :]
    form = plain(text)
    if not depth:
        yield Piece(Kind.OTHER, text)
    elif span := _numbered_span(text, form, grammar) or _worded_span(text, form, grammar, previous):
        yield from _cut(text[: span.start], grammar, depth - 1, previous)
        yield Piece(span.kind, (span.value or text[span.start : span.end]).strip(EDGES))
        yield from _cut(text[span.end :], grammar, depth - 1, span.kind)
    else:
        for sentence in filter(None, _SENTENCE_END.split(text)):
            yield from names_in(sentence, grammar, previous)


def _numbered_span(text: str, form: str, grammar: Grammar) -> _Span | None:
    """A box, a unit, a street or a postcode, in the order in which they have a right to a number."""
    if not _NUMBER_SIGN.search(form):
        unit = grammar.match("unit", form)
        return _Span(Kind.UNIT, *unit.span()) if unit else None
    if form.isdigit():
        return _postcode_span(text, grammar)
    street = grammar.search("street", form)
    box = grammar.search("box", form)
    if box and not (street and street.end() <= box.start()):
        return _Span(Kind.BOX, *box.span())
    unit = grammar.search("unit", form)
    if unit and not (street and street.start() <= unit.start()) and not _is_inside_road(unit, form, grammar):
        return _Span(Kind.UNIT, *unit.span())
    if street:
        return _Span(Kind.STREET, street.start(), _street_end(street, text, grammar))
    return _postcode_span(text, grammar)


def _worded_span(text: str, form: str, grammar: Grammar, previous: Kind | None) -> _Span | None:
    road = _road_span(text, form, grammar)
    stop = grammar.phrase("stop").search(form)
    if road and not (stop and (stop.start() <= road.start or stop.end() == road.end)):
        return road
    if (label := grammar.phrase("address_label").match(form)) and not form[label.end() :].startswith(" de "):
        return _Span(Kind.LABEL, 0, label.end())
    if stop:
        return _Span(Kind.CONTACT, *stop.span())
    if not _NUMBER_SIGN.search(form):
        return None
    number = grammar.match("number", form)
    if number and (number.end() == len(form) or previous in (Kind.ROAD, Kind.STREET, None)):
        return _Span(Kind.NUMBER, 0, number.end())
    numbered = grammar.search("numbered", form)
    if numbered and not text[numbered.start() :].islower():
        start = numbered.start()
        return _Span(Kind.NUMBERED, start, start + len(without_areas(text[start:], grammar)))
    return None


def _road_span(text: str, form: str, grammar: Grammar) -> _Span | None:
    """A street with no number, unless it is a turn of phrase, or a town such as `Federal Way`."""
    road = grammar.search("road", form)
    written = text[road.start() : road.end()] if road else ""
    if not road or (road.start() and written.islower()) or known_town(written, grammar) or region_in(written, grammar):
        return None
    # `TV LED de 32 polegadas`
    is_unfinished = written.rpartition(" ")[2] in grammar.words("connector")
    return None if is_unfinished else _Span(Kind.ROAD, *road.span())


def _is_inside_road(unit: re.Match[str], form: str, grammar: Grammar) -> bool:
    road = grammar.search("road", form)
    return bool(road and road.start() <= unit.start() and unit.end() <= road.end() and road.span() != unit.span())


def _street_end(street: re.Match[str], text: str, grammar: Grammar) -> int:
    """Gives back the words of a town that looked like more of the street: `12 Oak St` and `Park City`."""
    if "core" not in street.re.groupindex or street.end() in (street.end("core"), len(text)):
        return street.end()
    code = grammar.postcode.search(text, street.end())
    rest = without_areas(text[: code.start()] if code else text, grammar)
    cuts = range(street.end("core"), street.end() if len(rest) > street.end() else 0)
    return next((end for end in cuts if text[end] == " " and known_town(rest[end:], grammar)), street.end())


def _postcode_span(text: str, grammar: Grammar) -> _Span | None:
    code = grammar.postcode.search(text)
    if code is None or _opens_something_else(code, text, grammar):
        return None
    return _Span(Kind.POSTCODE, *code.span(), code["code"])


def _opens_something_else(code: re.Match[str], text: str, grammar: Grammar) -> bool:
    """Whether a bare number opens a street, as in `32016 Tamiami`, or a phone number."""
    rest = text[code.end() :].strip(EDGES + ".")
    if code.start() or code["label"] or not code["code"].isdigit() or not rest:
        return False
    if rest[0].isdigit():
        return True
    may_follow = country_named(rest) or region_in(rest, grammar) or grammar.phrase("stop").match(plain(rest))
    return not grammar.number_last and len(code["code"]) < 6 and not may_follow
