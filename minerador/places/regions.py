"""States, provinces and counties: their codes, names and postcodes."""

from dataclasses import dataclass
from functools import cache

from minerador.places.names import place_key, postcode_key
from minerador.resources import resource


@dataclass(frozen=True, slots=True)
class Region:
    country: str
    code: str
    """What people write: `CA`, `NSW`, `Kent`."""
    division: str
    """The GeoNames first-level division that the region is, or lies in."""
    postcodes: tuple[str, ...]
    names: tuple[str, ...]


def regions_named(text: str, country: str | None = None) -> list[Region]:
    """The regions with this code or name, in one country or in any."""
    return [region for region in _by_name().get(place_key(text), ()) if country in (None, region.country)]


@cache
def regions_of(country: str) -> tuple[Region, ...]:
    return tuple(region for region in _regions() if region.country == country)


def region_of_division(country: str, division: str) -> str | None:
    return _codes_by_division().get((country, division))


def region_of_postcode(postcode: str, country: str) -> Region | None:
    """The region with the longest prefix that fits. ZIP codes are in the gazetteer instead."""
    plain = postcode_key(postcode)
    known = _by_prefix()
    return next((known[country, plain[:size]] for size in (3, 2, 1) if (country, plain[:size]) in known), None)


@cache
def _regions() -> list[Region]:
    lines = resource("ontology", "countries", "regions.tsv").read_text(encoding="utf-8").splitlines()
    rows = [[*line.split("\t"), "", ""][:5] for line in lines if line and not line.startswith("#")]
    return [
        Region(country, code, division, tuple(postcodes.split()), tuple(filter(None, names.split("|"))))
        for country, code, division, postcodes, names in rows
    ]


@cache
def _by_name() -> dict[str, list[Region]]:
    found: dict[str, list[Region]] = {}
    for region in _regions():
        for name in (region.code, *region.names):
            found.setdefault(place_key(name), []).append(region)
    return found


@cache
def _codes_by_division() -> dict[tuple[str, str], str]:
    return {(region.country, region.division): region.code for region in reversed(_regions())}


@cache
def _by_prefix() -> dict[tuple[str, str], Region]:
    return {
        (region.country, prefix): region
        for region in _regions()
        for span in region.postcodes
        for prefix in prefixes_in(span)
    }


def prefixes_in(span: str) -> list[str]:
    """`08-10` gives `08`, `09` and `10`."""
    first, _, last = span.partition("-")
    return [str(number).zfill(len(first)) for number in range(int(first), int(last) + 1)] if last else [first]
