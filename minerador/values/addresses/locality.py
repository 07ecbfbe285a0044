"""Tells the town from the district and the region, among the names that follow a street."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from minerador.places.distance import distance_km
from minerador.places.gazetteer import Place, towns_named, zip_place
from minerador.places.regions import Region, region_of_postcode
from minerador.values.addresses.grammar import Grammar, plain
from minerador.values.addresses.pieces import Kind, Piece, bare_town, region_in

DISTRICT_KM = 10
MAX_DISTRICT_POPULATION = 400_000
MAX_TOWN_WORDS = 5

_WORD_START = re.compile(r"(?<=[ -])\w")


@dataclass(frozen=True, slots=True)
class Locality:
    """The town and the region, with their positions among the pieces."""

    town: str | None = None
    town_at: int | None = None
    is_known: bool = False
    rest: str = ""
    """What stood before the town in the same piece."""
    region: Region | None = None
    region_at: int | None = None


def locality_of(pieces: Sequence[Piece], lines: Sequence[int], grammar: Grammar) -> Locality:
    """`lines` holds the line of each piece."""
    code_at = next((at for at, piece in enumerate(pieces) if piece.kind is Kind.POSTCODE), None)
    region_at = _region_position(pieces, code_at, grammar)
    region = None if region_at is None else region_in(pieces[region_at].text, grammar)
    names = [at for at, piece in enumerate(pieces) if piece.kind in (Kind.NAME, Kind.REGION) and at != region_at]
    names = [
        at
        for at in names
        if (len(pieces[at].text) > 2 and plain(pieces[at].text) not in grammar.words("not_a_town")) or at + 1 == region_at
    ]
    known = [at for at in names if known_town(pieces[at].text, grammar, region)]

    def chosen(at: int) -> Locality:
        name = pieces[at].text
        if at in known:
            return Locality(bare_town(name), at, True, "", region, region_at)
        rest, town = _town_at_end(name, grammar, region, is_name=True)
        return Locality(bare_town(town or name), at, bool(town), rest, region, region_at)

    if code_at is not None and grammar.country.postcode_first and code_at + 1 in names:
        after = code_at + 2
        is_parish = code_at + 1 not in known and after in known and lines[after] == lines[after - 1]
        return chosen(after if is_parish else code_at + 1)
    end = region_at if region_at is not None else code_at
    if end is None and known:
        return chosen([at for at in known if lines[at] == lines[known[0]]][-1])
    before = [at for at in names if end is None or at < end]
    if nearest := [at for at in before if at in known][-1:]:
        last = chosen(before[-1])
        return last if last.is_known else chosen(nearest[0])
    if before and (last := chosen(before[-1])).is_known:
        return last
    if end is not None and (later := [at for at in known if at > end and lines[at] <= lines[end] + 1]):
        return chosen(later[0])
    if before and end is not None and (region or not grammar.has("districts")):
        if not (grammar.has("districts") and grammar.phrase("district").match(plain(pieces[before[-1]].text))):
            return chosen(before[-1])
    return _town_in_street(pieces, end, grammar, Locality(region=region, region_at=region_at))


def known_town(name: str, grammar: Grammar, region: Region | None = None) -> Place | None:
    towns = towns_named(bare_town(name), grammar.country.code, region.code if region else None)
    return towns[0] if towns else None


def _region_position(pieces: Sequence[Piece], code_at: int | None, grammar: Grammar) -> int | None:
    """The last piece that names a region, unless it means the town of the same name, as `São Paulo` may."""
    at = next((at for at in reversed(range(len(pieces))) if pieces[at].kind is Kind.REGION), None)
    if at is None or len(pieces[at].text) <= 3:
        return at
    region = region_in(pieces[at].text, grammar)
    namesake = known_town(pieces[at].text, grammar, region)
    if namesake is None or namesake.population < 50_000:
        return at
    if code_at is not None and grammar.country.postcode_first:
        return at if at > code_at + 1 else None
    others = [piece for piece in pieces[:at] if piece.kind in (Kind.NAME, Kind.REGION)]
    town = known_town(others[-1].text, grammar, region) if others else None
    if town is None or plain(others[-1].text) in grammar.words("not_a_town"):
        return None
    is_inside = 0 < distance_km(town, namesake) < DISTRICT_KM and town.population < MAX_DISTRICT_POPULATION
    return None if is_inside and grammar.has("districts") else at


def _town_in_street(pieces: Sequence[Piece], end: int | None, grammar: Grammar, found: Locality) -> Locality:
    """Finds a town that nothing sets apart from the street: `1776 Broadway New York NY`."""
    if not end or pieces[end - 1].kind not in (Kind.NUMBERED, Kind.BUILDING, Kind.ROAD, Kind.STREET):
        return found
    rest, town = _town_at_end(pieces[end - 1].text, grammar, found.region, is_name=False)
    if town and len(rest.split()) > 1 and (found.region or not grammar.number_last):
        return Locality(town, end - 1, True, rest, found.region, found.region_at)
    return found


def _town_at_end(text: str, grammar: Grammar, region: Region | None, *, is_name: bool) -> tuple[str, str | None]:
    """The text split before the longest known town that ends it."""
    for word in list(_WORD_START.finditer(text))[-MAX_TOWN_WORDS:]:
        rest, town = text[: word.start()].rstrip(" -"), text[word.start() :]
        form = plain(rest)
        last = re.split("[ -]", form)[-1].rstrip(".")
        if (
            last in grammar.words("connector")
            or last in grammar.words("town_prefix")
            or (last[:1].isdigit()
            and not is_name
            and " " not in form)
        ):
            continue
        is_own_name = is_name and " " not in form and not grammar.has("districts") and not grammar.has("long streets")
        if not is_own_name and known_town(town, grammar, region):
            return rest, town
    return "", None


def postcode_fits(postcode: str, region: Region, grammar: Grammar) -> bool:
    """False only if the postcode is known to lie in another region."""
    if grammar.country.code == "US":
        place = zip_place(postcode[:5])
        return place is not None and place.region == region.code
    other = region_of_postcode(postcode, grammar.country.code)
    return other is None or other.division == region.division
