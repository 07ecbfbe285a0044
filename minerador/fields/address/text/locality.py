"""Tells the town from the district and the region, among the names that follow a street."""

from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from minerador.fields.address.text.grammar import Grammar, bare_town, plain
from minerador.fields.address.text.pieces import Kind, Piece
from minerador.places.distance import distance_km
from minerador.places.gazetteer import Place, zip_place
from minerador.places.regions import Region, region_of_postcode, regions_of

INSIDE_KM, SUBURB_KM, NEIGHBOUR_KM, PROVINCE_KM = 10, 25, 55, 80
MIN_NAMESAKE, MIN_CITY, MIN_LARGE_CITY, MAX_NAMESAKE, MAX_DISTRICT = 30_000, 50_000, 80_000, 150_000, 400_000
"""Populations."""
MISSPELT = 80


class Town(NamedTuple):
    name: str
    piece: Piece
    is_known: bool = False
    rest: str = ""
    """What else stood in its piece."""


class Locality(NamedTuple):
    town: Town | None
    region: Region | None
    region_piece: Piece | None


def locality_of(run: list[Piece], grammar: Grammar) -> Locality:
    code = next((piece for piece in run if piece.kind is Kind.POSTCODE), None)
    region_piece = _region_piece(run, code, grammar)
    region = region_piece and grammar.region(region_piece.text.upper())
    towns = [
        _as_town(piece, region, grammar)
        for before, piece in zip([None, *run], run, strict=False)
        if piece.kind in (Kind.NAME, Kind.REGION)
        and piece != region_piece
        and _may_be_town(piece, before, region, grammar)
    ]
    following = [town for town in towns if code and town.piece > code and grammar.country.postcode_first]
    town: Town | None
    if code and following and (following[0].is_known or following[0].piece.line == code.line):
        town = _town_after_postcode(following, grammar)
    elif end := region_piece or code:
        town = _town_near(end, towns, grammar) or _town_in_street(run[: run.index(end)], region, grammar)
    else:
        town = _town_alone(towns, run[0].line, grammar)
    return Locality(town, region, region_piece)


def is_district_of(name: str, city: Place, grammar: Grammar, region: Region | None, *, is_branch: bool = False) -> bool:
    """Whether a name that passed for the town is rather a district of a city that the site gives elsewhere.

    `is_branch` says that the city names this very branch, as in `Loja Recife`.
    """
    if city.population < MIN_CITY or ratio(plain(name), plain(city.name)) > MISSPELT:
        return False
    if (town := grammar.town(name, region)) is None:
        return True
    # Districts bear the names of distant towns, and the gazetteer lists those of large cities as towns.
    is_namesake = not region and town.region != city.region and (is_branch or town.population < MAX_NAMESAKE)
    distance = distance_km(town, city)
    return (is_namesake and distance > NEIGHBOUR_KM) or (
        distance < INSIDE_KM and town.population < city.population / 10
    )


def postcode_fits(postcode: str, region: Region) -> bool | None:
    """None where it cannot be told. A ZIP code that is not in use fits nowhere."""
    if region.country == "US":
        place = zip_place(postcode[:5])
        return place is not None and place.region == region.code
    other = region_of_postcode(postcode, region.country)
    return other.division == region.division if other else None


def _region_piece(run: list[Piece], code: Piece | None, grammar: Grammar) -> Piece | None:
    """The last piece that names a region, unless it means the town of the same name, as `São Paulo` may."""
    piece = next((piece for piece in reversed(run) if piece.kind is Kind.REGION), None)
    if piece is None or len(piece.text) <= 3 or (region := grammar.region(piece.text)) is None:
        return piece
    before, namesake = run[: run.index(piece)], grammar.town(piece.text, region)
    follows_code = grammar.country.postcode_first and code and before[-1:] == [code]
    if follows_code or namesake is None or namesake.population < MIN_NAMESAKE:
        return None if follows_code else piece
    if code and grammar.country.postcode_first:
        return piece if piece > code else None
    others = [each.text for each in before if each.kind in (Kind.NAME, Kind.REGION)]
    if not (others and grammar.town(others[-1]) and (town := grammar.town(others[-1], region))):
        return None
    # The gazetteer lists the districts of large cities as towns. In `Brooklyn, New York`, so does the post.
    is_bare = len(others) == 1 and grammar.has("districts") and all(each.kind is not Kind.COUNTRY for each in run)
    is_inside = (
        0 < distance_km(town, namesake) < (SUBURB_KM if is_bare else INSIDE_KM) and town.population < MAX_DISTRICT
    )
    return None if is_inside and (grammar.has("districts") or len(region.code) > 3) else piece


def _may_be_town(piece: Piece, before: Piece | None, region: Region | None, grammar: Grammar) -> bool:
    """Not so a point of the compass, or the state spelt out after a large town: `Campinas - São Paulo - SP`."""
    if region and piece.kind is Kind.REGION and before and before.kind is Kind.NAME:
        town, namesake = grammar.town(before.text, region), grammar.town(piece.text, region)
        return not (
            town and namesake and town.population > MIN_LARGE_CITY and distance_km(town, namesake) > NEIGHBOUR_KM
        )
    return len(piece.text) > 1 and plain(piece.text) not in grammar.words("compass")


def _as_town(piece: Piece, region: Region | None, grammar: Grammar) -> Town:
    """A name that is not known may still hold a town: `Jardim América Goiânia`."""
    if grammar.town(piece.text, region):
        return Town(bare_town(piece.text), piece, True)
    split = None if regions_of(grammar.country.code) else grammar.town_at_start(piece.text)
    split = split or grammar.town_at_end(piece.text, region)
    # `Chipping Norton` is a place of its own, wherever the gazetteer may lack it.
    if split and (" " in split[0] or grammar.has("districts") or grammar.has("long streets")):
        return Town(bare_town(split[1]), piece, True, split[0])
    return Town(bare_town(piece.text), piece)


def _town_after_postcode(towns: list[Town], grammar: Grammar) -> Town:
    first, *others = towns
    if first.is_known and not first.rest:
        return first
    if split := grammar.town_at_start(first.piece.text):
        return Town(split[1], first.piece, True, split[0])
    known = (town for town in others[:1] if town.is_known and town.piece.line == first.piece.line)
    return next(known, Town(bare_town(first.piece.text), first.piece))


def _town_alone(towns: list[Town], first_line: int, grammar: Grammar) -> Town | None:
    """With no postcode or region to close the address, the first line that names a town closes it."""
    known = [town for town in towns if town.is_known and (not town.rest or town.piece.line == first_line)]
    on_line = [town for town in known if town.piece.line == known[0].piece.line]
    if len(on_line) > 1 and grammar.country.postcode_first:
        # A province bears the name of its capital: `Marino (Roma)`.
        town, capital = (grammar.town(each.name) for each in on_line[-2:])
        if town and capital and INSIDE_KM < distance_km(town, capital) < PROVINCE_KM:
            return on_line[-2]
    return on_line[-1] if on_line else None


def _town_near(end: Piece, towns: list[Town], grammar: Grammar) -> Town | None:
    """The last known town before the region or postcode, else one just after, else the last name before."""
    before = [town for town in towns if town.piece < end]
    after = [town for town in towns if town.piece > end and town.piece.line <= end.line + 1]
    if known := next((town for town in (*reversed(before), *after) if town.is_known), None):
        return known
    if not before or (name := plain(before[-1].name)) in grammar.words("not_a_town"):
        return None
    may_be_district = end.kind is not Kind.REGION or grammar.phrase("district").match(name)
    return None if grammar.has("districts") and may_be_district else before[-1]


def _town_in_street(head: list[Piece], region: Region | None, grammar: Grammar) -> Town | None:
    """Finds a town that nothing sets apart from the street: `1776 Broadway New York NY`."""
    if not head or (last := head[-1]).kind not in (Kind.NUMBERED, Kind.BUILDING, Kind.ROAD, Kind.STREET):
        return None
    split = grammar.town_at_end(last.text, region) if region or not grammar.number_last else None
    if split and " " in split[0]:
        return Town(split[1], last, True, split[0])
    # What follows a street may only look like another, or like an estate: `Research Triangle Park, NC`.
    is_second = any(piece.kind in (Kind.STREET, Kind.BOX) for piece in head[:-1])
    is_town = is_second and region and not grammar.number_last and not any(map(str.isdigit, last.text))
    return Town(last.text, last) if is_town else None
