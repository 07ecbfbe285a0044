"""Tells the town from the district and the region, among the names that follow a street."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from minerador.fields.address.text.grammar import Grammar, plain
from minerador.fields.address.text.pieces import Kind, Placed
from minerador.fields.address.text.towns import bare_town, known_town, region_in, town_at_end, town_at_start
from minerador.places.distance import distance_km
from minerador.places.regions import Region, regions_of

DISTRICT_KM, ONLY_DISTRICT_KM, PROVINCE_KM = 10, 25, 80
MAX_DISTRICT_POPULATION = 400_000
MIN_LARGE_POPULATION = 80_000
MIN_NAMESAKE_POPULATION = 30_000


@dataclass(frozen=True, slots=True)
class Locality:
    """The town and the region, with their places in the run of pieces."""

    town: str | None = None
    town_at: int | None = None
    is_known: bool = False
    rest: str = ""
    """What else stood in the town's piece."""
    region: Region | None = None
    region_at: int | None = None

    def after(self, count: int) -> "Locality":
        """The same, in a run that has so many more pieces at its start."""
        town_at, region_at = (None if at is None else at + count for at in (self.town_at, self.region_at))
        return replace(self, town_at=town_at, region_at=region_at)


def locality_of(run: Sequence[Placed], grammar: Grammar) -> Locality:
    code_at = next((at for at, piece in enumerate(run) if piece.kind is Kind.POSTCODE), None)
    region_at = _region_position(run, code_at, grammar)
    region = None if region_at is None else region_in(run[region_at].text.upper(), grammar)
    towns = {
        at: _as_town(piece.text, at, region, grammar)
        for at, piece in enumerate(run)
        if piece.kind in (Kind.NAME, Kind.REGION) and at != region_at and _may_be_town(run, at, region, grammar)
    }
    town: Locality | None
    end = code_at if region_at is None else region_at
    after = towns.get(code_at + 1) if code_at is not None and grammar.country.postcode_first else None
    if code_at is not None and after and (after.is_known or run[code_at].line == run[code_at + 1].line):
        town = _town_after_postcode(run, towns, code_at, grammar)
    elif end is None:
        town = _town_alone(run, towns, grammar)
    else:
        town = _town_near(run, towns, end, grammar) or _town_in_street(run, end, region, grammar)
    return replace(town or Locality(), region=region, region_at=region_at)


def _region_position(run: Sequence[Placed], code_at: int | None, grammar: Grammar) -> int | None:
    """The last piece that names a region, unless it means the town of the same name, as `São Paulo` may."""
    at = next((at for at in reversed(range(len(run))) if run[at].kind is Kind.REGION), None)
    if at is None or len(run[at].text) <= 3 or (region := region_in(run[at].text, grammar)) is None:
        return at
    namesake = known_town(run[at].text, grammar, region)
    if namesake is None or namesake.population < MIN_NAMESAKE_POPULATION:
        return None if code_at == at - 1 and grammar.country.postcode_first else at
    if code_at is not None and grammar.country.postcode_first:
        return at if at > code_at + 1 else None
    others = [piece.text for piece in run[:at] if piece.kind in (Kind.NAME, Kind.REGION)]
    town = known_town(others[-1], grammar, region) if others and known_town(others[-1], grammar) else None
    if town is None:
        return None
    # The gazetteer lists the districts of large cities as towns. In `Brooklyn, New York`, so does the post.
    has_country = any(piece.kind is Kind.COUNTRY for piece in run)
    reach = ONLY_DISTRICT_KM if len(others) == 1 and grammar.has("districts") and not has_country else DISTRICT_KM
    is_inside = 0 < distance_km(town, namesake) < reach and town.population < MAX_DISTRICT_POPULATION
    return None if is_inside and (grammar.has("districts") or len(region.code) > 3) else at


def _may_be_town(run: Sequence[Placed], at: int, region: Region | None, grammar: Grammar) -> bool:
    """Not so a point of the compass, or the state spelt out after a large town: `Campinas - São Paulo - SP`."""
    name = run[at].text
    if len(name) < 2 or plain(name) in grammar.words("compass"):
        return False
    if not region or run[at].kind is not Kind.REGION or not at or run[at - 1].kind is not Kind.NAME:
        return True
    town, namesake = (known_town(text, grammar, region) for text in (run[at - 1].text, name))
    is_large = town is not None and town.population > MIN_LARGE_POPULATION
    return not (is_large and town and namesake and distance_km(town, namesake) > 2 * ONLY_DISTRICT_KM)


def _as_town(name: str, at: int, region: Region | None, grammar: Grammar) -> Locality:
    """A name as the town. One that is not known may still hold a town: `Jardim América Goiânia`."""
    if known_town(name, grammar, region):
        return Locality(bare_town(name), at, True)
    split = None if regions_of(grammar.country.code) else town_at_start(name, grammar)
    split = split or town_at_end(name, grammar, region)
    # `Chipping Norton` is a place of its own, wherever the gazetteer may lack it.
    if split and (" " in split[0] or grammar.has("districts") or grammar.has("long streets")):
        return Locality(bare_town(split[1]), at, True, split[0])
    return Locality(bare_town(name), at)


def _town_after_postcode(run: Sequence[Placed], towns: dict[int, Locality], at: int, grammar: Grammar) -> Locality:
    first, second = towns[at + 1], towns.get(at + 2)
    if first.is_known and not first.rest:
        return first
    if split := town_at_start(run[at + 1].text, grammar):
        return Locality(split[1], at + 1, True, split[0])
    if second and second.is_known and run[at + 2].line == run[at + 1].line:
        return second
    return Locality(bare_town(run[at + 1].text), at + 1)


def _town_alone(run: Sequence[Placed], towns: dict[int, Locality], grammar: Grammar) -> Locality | None:
    """With no postcode or region to close the address, the first line that names a town closes it."""
    known = [at for at, town in towns.items() if town.is_known and (not town.rest or run[at].line == run[0].line)]
    on_line = [towns[at] for at in known if run[at].line == run[known[0]].line]
    if len(on_line) > 1 and grammar.country.postcode_first:
        # A province bears the name of its capital: `Marino (Roma)`.
        town, capital = (known_town(each.town or "", grammar) for each in on_line[-2:])
        if town and capital and DISTRICT_KM < distance_km(town, capital) < PROVINCE_KM:
            return on_line[-2]
    return on_line[-1] if on_line else None


def _town_near(run: Sequence[Placed], towns: dict[int, Locality], end: int, grammar: Grammar) -> Locality | None:
    """The last known town before the region or postcode, else one just after, else the last name before."""
    before = [town for at, town in towns.items() if at < end]
    after = [town for at, town in towns.items() if at > end and run[at].line <= run[end].line + 1]
    if known := next((town for town in (*reversed(before), *after) if town.is_known), None):
        return known
    if not before or plain(before[-1].town or "") in grammar.words("not_a_town"):
        return None
    may_be_district = run[end].kind is not Kind.REGION or grammar.phrase("district").match(plain(before[-1].town or ""))
    return None if grammar.has("districts") and may_be_district else before[-1]


def _town_in_street(run: Sequence[Placed], end: int, region: Region | None, grammar: Grammar) -> Locality | None:
    """Finds a town that nothing sets apart from the street: `1776 Broadway New York NY`."""
    if not end or run[end - 1].kind not in (Kind.NUMBERED, Kind.BUILDING, Kind.ROAD, Kind.STREET):
        return None
    last = run[end - 1]
    split = town_at_end(last.text, grammar, region) if region or not grammar.number_last else None
    if split and " " in split[0]:
        return Locality(split[1], end - 1, True, split[0])
    is_second = any(piece.kind in (Kind.STREET, Kind.BOX) for piece in run[: end - 1])
    if is_second and region and not grammar.number_last and not any(map(str.isdigit, last.text)):
        # It only looked like a street or an estate: `Research Triangle Park, NC`.
        return Locality(last.text, end - 1)
    return None
