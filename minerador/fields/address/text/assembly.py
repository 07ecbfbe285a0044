"""Makes an address of a run of pieces, and notices the signs that speak for and against it."""

import re

from minerador.fields.address.text.grammar import Grammar, plain
from minerador.fields.address.text.locality import Locality, Town, postcode_fits
from minerador.fields.address.text.pieces import PREMISES, Kind, Piece
from minerador.fields.address.value import Address
from minerador.fields.weights import Signs
from minerador.places.countries import Country
from minerador.places.names import postcode_key

MAX_UNMARKED_WORDS = 5

_FULL_STOP = re.compile(r"(?<=[a-z]{4})(?<!str)(?<!lvd)(?<!kwy)\.$")
_YEAR = re.compile(r"^(?:19|20)\d\d\b| (?:19|20)\d\d$")


def assemble(run: list[Piece], locality: Locality, grammar: Grammar) -> tuple[Address, set[Kind]]:
    """The address, and the kinds of piece that its street is made of."""
    town, region, region_piece = locality
    head = [piece._replace(text=town.rest) if town and piece == town.piece else piece for piece in run]
    head = [p for p in head if p.text and p != region_piece and p.kind not in (Kind.POSTCODE, Kind.COUNTRY)]
    head = _with_numbers_joined(head, grammar)
    street = head[_street_among([piece.kind for piece in head], grammar)]
    district = _joined([piece for piece in head if piece not in street and piece.kind not in PREMISES])
    # `Bairro Floresta` is `Floresta`, but `Bairro do Limão` is a name as it stands.
    label = grammar.phrase("district_label").match(plain(district))
    address = Address(
        street=_FULL_STOP.sub("", _joined(street)) or None,
        complement=_joined([piece for piece in head if piece not in street and piece.kind in PREMISES]) or None,
        district=name if label and (name := district[label.end() :].lstrip())[:1].isupper() else district or None,
        city=town and town.name,
        region=region.code if region else None,
        postcode=next((standard_postcode(p.text, grammar.country) for p in run if p.kind is Kind.POSTCODE), None),
        country=grammar.country.code,
    )
    return address, {piece.kind for piece in street}


def signs_of(
    address: Address, kinds: set[Kind], run: list[Piece], locality: Locality, grammar: Grammar, *, is_labelled: bool
) -> Signs:
    street, postcode, (town, region, _) = address.street or "", address.postcode, locality
    has_plain_word = bool(grammar.phrase("plain_street").search(plain(street)))
    has_plain_word = has_plain_word or grammar.has_compound_street(plain(street))
    is_plain = is_labelled or has_plain_word
    counts_things = not is_plain and bool(grammar.phrase("counted").search(plain(street)))
    is_marked = not kinds.isdisjoint((Kind.STREET, Kind.BOX)) or (
        Kind.ROAD in kinds and len(kinds) > 1 and not counts_things
    )
    is_marked = is_marked and (is_labelled or not _reads_as_prose(address))
    is_split, is_known = run[0].line < run[-1].line, bool(town and town.is_known)
    # Product names have numbers too, and reviews are signed with a name and a town.
    is_long = street.count(" ") >= MAX_UNMARKED_WORDS and not grammar.has("long streets")
    if is_marked:
        is_loose = is_split and not postcode and not region
    elif postcode:
        is_customary = (grammar.number_last or grammar.has("long streets")) and not run[0].glued
        is_loose = not region and not grammar.has("plain postcode") and (is_long or not (is_known or is_customary))
    else:
        is_loose = is_long or is_split or run[0].glued or bool(town and town.rest) or bool(_YEAR.search(street))
    return Signs(
        "address",
        numbered_street=is_marked,
        plain_street_word=has_plain_word,
        has_no_number=not is_marked and not postcode and not any(map(str.isdigit, street)),
        counts_things=counts_things and not is_marked,
        loosely_written=is_loose and not is_plain,
        has_town=bool(town),
        town_is_known=is_known,
        has_region=bool(region and (town or postcode)),
        has_postcode=bool(postcode),
        in_postal_order=not is_known and _is_in_postal_order(run, town, grammar),
        stray_postcode=bool(postcode and region and postcode_fits(postcode, region) is False),
        after_label=is_labelled,
    )


def standard_postcode(text: str, country: Country) -> str:
    if country.postcode_gap is None or not country.is_postcode(text):
        return re.sub(" ?[-–] ?", "-", text.strip().upper())
    compact = postcode_key(text)
    return compact[:-3] + country.postcode_gap + compact[-3:]


def _is_in_postal_order(run: list[Piece], town: Town | None, grammar: Grammar) -> bool:
    """A house number, then a postcode that is no year, with a name after it: `Sonnenberg 1, 24326 Ascheberg`."""
    at = run.index(town.piece) if town and town.piece in run and grammar.country.postcode_first else 0
    is_coded = at > 1 and run[at - 1].kind is Kind.POSTCODE and run[at].glued and not _YEAR.fullmatch(run[at - 1].text)
    return is_coded and any(map(str.isdigit, run[at - 2].text[-3:]))


def _reads_as_prose(address: Address) -> bool:
    """`10 cours de piano, Lyon`: the writer uses capitals, but none for this name."""
    street = address.street or ""
    is_lower = not any(word[:1].isupper() for word in street.split()[1:]) and " " in street.rstrip("0123456789 ,")
    return is_lower and not address.postcode and not (address.city or "").islower()


def _with_numbers_joined(head: list[Piece], grammar: Grammar) -> list[Piece]:
    """Joins a house number to the name that a comma parted it from."""
    joined: list[Piece] = []
    for piece, following in zip(head, [*head[1:], None], strict=False):
        opens_road = piece.kind is Kind.NUMBER and following and following.kind is Kind.ROAD
        if (
            joined
            and (not opens_road or joined[-1].kind is Kind.ROAD)
            and (kind := _joint_kind(joined, piece, grammar))
        ):
            joined[-1] = joined[-1]._replace(kind=kind, text=_joined([joined[-1], piece]))
        else:
            joined.append(piece)
    return joined


def _joint_kind(earlier: list[Piece], piece: Piece, grammar: Grammar) -> Kind | None:
    last, names = earlier[-1].kind, (Kind.NUMBERED, Kind.BUILDING, Kind.NAME)
    has_street = any(each.kind is Kind.STREET for each in earlier)
    if piece.kind is Kind.NUMBER and grammar.number_last:
        if last in (Kind.ROAD, Kind.STREET):
            # A second number is the flat's: `Rua do Sol, 156 / 2310`.
            return None if piece.text.isdigit() and earlier[-1].text.rpartition(", ")[2].isdigit() else Kind.STREET
        return Kind.NUMBERED if last in names and not has_street else None
    if last is Kind.NUMBER and not has_street:
        return Kind.STREET if piece.kind is Kind.ROAD else Kind.NUMBERED if piece.kind in names else None
    is_side = not grammar.number_last and len(piece.text) <= 4 and plain(piece.text) in grammar.words("compass")
    return Kind.STREET if last is Kind.STREET and is_side else None


def _street_among(kinds: list[Kind], grammar: Grammar) -> slice:
    if grammar.has("long streets") and (premises := [at for at, kind in enumerate(kinds) if kind in PREMISES]):
        needs_name = all(kinds[at] in (Kind.UNIT, Kind.NUMBER) for at in premises)
        return slice(premises[-1] + 1 + needs_name)
    last_resorts = (Kind.BUILDING, Kind.BOX) if grammar.number_last else (Kind.BOX, Kind.BUILDING)
    for kind in (Kind.STREET, Kind.ROAD, Kind.NUMBERED, *last_resorts):
        if kind in kinds:
            end = kinds.index(kind)
            takes_number = kind is Kind.ROAD and Kind.NUMBERED in kinds[:end]
            return slice(kinds.index(Kind.NUMBERED) if takes_number else end, end + 1)
    return slice(2 if kinds[:2] == [Kind.UNIT, Kind.NAME] else 0)  # `Unit 4, Brookside`


def _joined(pieces: list[Piece]) -> str:
    return "".join([(" " if piece.glued else ", ") + piece.text for piece in pieces]).lstrip(", ")
