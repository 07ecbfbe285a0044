"""Makes an address of a run of pieces, and says how sure it is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from minerador.places.countries import Country, country_named
from minerador.values.address import Address
from minerador.values.addresses.grammar import Grammar, plain
from minerador.values.addresses.locality import Locality, postcode_fits
from minerador.values.addresses.pieces import Kind, Piece

NO_LOCALITY = 0.3
"""The confidence of a street alone, which serves only to back up a fuller address."""

_PREMISES = (Kind.STREET, Kind.ROAD, Kind.NUMBERED, Kind.BUILDING, Kind.BOX, Kind.UNIT, Kind.NUMBER)
_DASH = re.compile(r" ?[-–] ?")


@dataclass(frozen=True, slots=True)
class Assembled:
    address: Address
    confidence: float
    """0 if the pieces make no address."""


def assemble(pieces: Sequence[Piece], locality: Locality, grammar: Grammar, *, labelled: bool) -> Assembled:
    """`pieces` hold the whole address and no more, but for a town that a heading gave."""
    head = [
        piece._replace(text=locality.rest) if at == locality.town_at else piece
        for at, piece in enumerate(pieces)
        if at != locality.region_at and (at != locality.town_at or locality.rest)
    ]
    head = _with_numbers_joined([piece for piece in head if piece.kind not in (Kind.POSTCODE, Kind.COUNTRY)], grammar)
    main = _main_positions(head, grammar)
    others = [piece for at, piece in enumerate(head) if at not in main]
    written = next((piece.text for piece in pieces if piece.kind is Kind.POSTCODE), None)
    named = next((country_named(piece.text) for piece in pieces if piece.kind is Kind.COUNTRY), None)
    address = Address(
        street=_joined([head[at] for at in main]),
        complement=_joined([piece for piece in others if piece.kind in _PREMISES]),
        district=_without_label(_joined([piece for piece in others if piece.kind not in _PREMISES]), grammar),
        city=locality.town,
        region=locality.region.code if locality.region else None,
        postcode=standard_postcode(written, grammar.country) if written else None,
        country=named or grammar.country.code,
    )
    kinds = {head[at].kind for at in main}
    confidence = _confidence(address, kinds, locality, grammar, labelled=labelled, named=named)
    return Assembled(address, confidence)


def standard_postcode(text: str, country: Country) -> str:
    text = text.strip().upper()
    if country.postcode_gap is None or not country.is_postcode(text):
        return _DASH.sub("-", text)
    compact = "".join(filter(str.isalnum, text))
    return compact[:-3] + country.postcode_gap + compact[-3:]


def _with_numbers_joined(head: list[Piece], grammar: Grammar) -> list[Piece]:
    """Joins a house number to the name that a comma parted it from."""
    joined: list[Piece] = []
    for piece in head:
        last = joined[-1].kind if joined else None
        if piece.kind is Kind.NUMBER and last in (Kind.ROAD, Kind.STREET, Kind.NUMBERED, Kind.BUILDING, Kind.NAME):
            is_street = last in (Kind.ROAD, Kind.STREET)
            if grammar.number_last and (is_street or len(joined) == 1):
                joined[-1] = Piece(Kind.STREET if is_street else Kind.NUMBERED, _joined([joined[-1], piece]) or "")
                continue
        if last is Kind.NUMBER and piece.kind in (Kind.ROAD, Kind.NAME, Kind.BUILDING, Kind.NUMBERED):
            kind = Kind.STREET if piece.kind is Kind.ROAD else Kind.NUMBERED
            if len(joined) == 1 or not any(each.kind is Kind.STREET for each in joined):
                joined[-1] = Piece(kind, _joined([joined[-1], piece]) or "")
                continue
        joined.append(piece)
    return joined


def _main_positions(head: list[Piece], grammar: Grammar) -> range:
    """Which pieces make the street."""

    def positions(*kinds: Kind) -> list[int]:
        return [at for at, piece in enumerate(head) if piece.kind in kinds]

    if grammar.has("long streets") and (premises := positions(*_PREMISES)):
        only_units = premises == positions(Kind.UNIT, Kind.NUMBER)
        return range(min(len(head), premises[-1] + 1 + only_units))
    if streets := positions(Kind.STREET):
        return range(streets[0], streets[0] + 1)
    if roads := positions(Kind.ROAD):
        numbered = positions(Kind.NUMBERED)
        return range(numbered[0] if numbered and numbered[0] < roads[0] else roads[0], roads[0] + 1)
    for kind in (Kind.NUMBERED, Kind.BOX, Kind.BUILDING):
        if found := positions(kind):
            return range(found[0], found[0] + 1)
    # `Unit 4, Brookside`
    return range(2) if [piece.kind for piece in head[:2]] == [Kind.UNIT, Kind.NAME] else range(0)


def _joined(pieces: Sequence[Piece]) -> str | None:
    return "".join((" " if piece.glued else ", ") + piece.text for piece in pieces).lstrip(", ") or None


def _without_label(district: str | None, grammar: Grammar) -> str | None:
    label = grammar.phrase("district_label").match(plain(district)) if district else None
    if district and label and district[label.end() :].lstrip()[:1].isupper():
        return district[label.end() :].lstrip()
    return district


def _confidence(
    address: Address, kinds: set[Kind], locality: Locality, grammar: Grammar, *, labelled: bool, named: str | None
) -> float:
    """Each part that backs the others up adds to it. A street that no word marks needs more backing."""
    if not kinds or named not in (None, grammar.country.code):
        return 0.0
    backing = 0.0
    if address.postcode:
        fits = locality.region is None or postcode_fits(address.postcode, locality.region, grammar)
        is_plain = grammar.has("plain postcode") or (len(address.postcode) > 5 and not address.postcode.isdigit())
        backing += (0.22 if is_plain else 0.14) if fits else 0.05
    if address.city:
        backing += 0.17 if locality.is_known else 0.04
    backing += 0.09 * bool(locality.region) + 0.07 * bool(named) + 0.05 * labelled
    is_marked = bool(kinds & {Kind.STREET, Kind.BOX})
    if backing < (0.12 if is_marked else 0.215) or not (address.city or address.postcode):
        return NO_LOCALITY if Kind.STREET in kinds else 0.0
    return min(0.93, (0.53 if is_marked else 0.4) + backing)
