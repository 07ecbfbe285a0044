"""Makes an address of a run of pieces."""

import re
from collections.abc import Sequence

from minerador.fields.address.text.grammar import Grammar, plain
from minerador.fields.address.text.locality import Locality
from minerador.fields.address.text.pieces import PREMISES, Kind, Piece, Placed
from minerador.fields.address.value import Address
from minerador.places.countries import Country

_FULL_STOP = re.compile(r"(?<=[a-z]{4})(?<!str)(?<!lvd)(?<!kwy)\.$")
_ENDS_IN_HOUSE_NUMBER = re.compile(r", \d+$")
_DASH = re.compile(r" ?[-–] ?")


def assemble(run: Sequence[Placed], locality: Locality, grammar: Grammar) -> tuple[Address, set[Kind]]:
    """The address, and the kinds of piece that its street is made of."""
    head = [
        Piece(piece.kind, locality.rest if at == locality.town_at else piece.text, piece.glued)
        for at, piece in enumerate(run)
        if piece.kind not in (Kind.POSTCODE, Kind.COUNTRY)
        and at != locality.region_at
        and (at != locality.town_at or locality.rest)
    ]
    head = _with_numbers_joined(head, grammar)
    main = _street_positions(head, grammar)
    others = [piece for at, piece in enumerate(head) if at not in main]
    postcode = next((piece.text for piece in run if piece.kind is Kind.POSTCODE), None)
    address = Address(
        street=_FULL_STOP.sub("", _joined([head[at] for at in main])) or None,
        complement=_joined([piece for piece in others if piece.kind in PREMISES]) or None,
        district=_without_label(_joined([piece for piece in others if piece.kind not in PREMISES]), grammar) or None,
        city=locality.town,
        region=locality.region.code if locality.region else None,
        postcode=standard_postcode(postcode, grammar.country) if postcode else None,
        country=grammar.country.code,
    )
    return address, {head[at].kind for at in main}


def standard_postcode(text: str, country: Country) -> str:
    text = text.strip().upper()
    if country.postcode_gap is None or not country.is_postcode(text):
        return _DASH.sub("-", text)
    compact = "".join(filter(str.isalnum, text))
    return compact[:-3] + country.postcode_gap + compact[-3:]


def _with_numbers_joined(head: list[Piece], grammar: Grammar) -> list[Piece]:
    """Joins a house number to the name that a comma parted it from."""
    joined: list[Piece] = []
    for piece, following in zip(head, [*head[1:], None], strict=False):
        opens_road = piece.kind is Kind.NUMBER and following is not None and following.kind is Kind.ROAD
        if (
            joined
            and not (opens_road and joined[-1].kind is not Kind.ROAD)
            and (kind := _kind_when_joined(joined, piece, grammar))
        ):
            joined[-1] = Piece(kind, _joined([joined[-1], piece]), joined[-1].glued)
        else:
            joined.append(piece)
    return joined


def _kind_when_joined(earlier: list[Piece], piece: Piece, grammar: Grammar) -> Kind | None:
    last = earlier[-1].kind
    has_street = any(each.kind is Kind.STREET for each in earlier)
    if piece.kind is Kind.NUMBER and grammar.number_last:
        if last in (Kind.ROAD, Kind.STREET):
            # A second number is the flat's: `Rua do Sol, 156 / 2310`.
            return None if piece.text.isdigit() and _ENDS_IN_HOUSE_NUMBER.search(earlier[-1].text) else Kind.STREET
        return Kind.NUMBERED if last in (Kind.NUMBERED, Kind.BUILDING, Kind.NAME) and not has_street else None
    if (
        last is Kind.STREET
        and not grammar.number_last
        and len(piece.text) <= 4
        and plain(piece.text) in grammar.words("compass")
    ):
        return Kind.STREET
    if last is Kind.NUMBER and not has_street:
        if piece.kind is Kind.ROAD:
            return Kind.STREET
        return Kind.NUMBERED if piece.kind in (Kind.NAME, Kind.BUILDING, Kind.NUMBERED) else None
    return None


def _street_positions(head: list[Piece], grammar: Grammar) -> range:
    def positions(*kinds: Kind) -> list[int]:
        return [at for at, piece in enumerate(head) if piece.kind in kinds]

    if grammar.has("long streets") and (premises := positions(*PREMISES)):
        needs_name = premises == positions(Kind.UNIT, Kind.NUMBER)
        return range(min(len(head), premises[-1] + 1 + needs_name))
    if streets := positions(Kind.STREET):
        return range(streets[0], streets[0] + 1)
    if roads := positions(Kind.ROAD):
        return range(min([*positions(Kind.NUMBERED), roads[0]]), roads[0] + 1)
    order = (Kind.BUILDING, Kind.BOX) if grammar.number_last else (Kind.BOX, Kind.BUILDING)
    if found := next(filter(None, map(positions, (Kind.NUMBERED, *order))), None):
        return range(found[0], found[0] + 1)
    # `Unit 4, Brookside`
    return range(2 if [piece.kind for piece in head[:2]] == [Kind.UNIT, Kind.NAME] else 0)


def _joined(pieces: Sequence[Piece]) -> str:
    return "".join((" " if piece.glued else ", ") + piece.text for piece in pieces).lstrip(", ")


def _without_label(district: str, grammar: Grammar) -> str:
    """`Bairro Floresta` is `Floresta`, but `Bairro do Limão` is a name as it stands."""
    label = grammar.phrase("district_label").match(plain(district))
    name = district[label.end() :].lstrip() if label else district
    return name if name[:1].isupper() else district
