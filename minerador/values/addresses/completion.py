"""Infers the country of an address that does not give it."""

from dataclasses import replace

from minerador.places.countries import countries, country_code
from minerador.places.gazetteer import place_of, towns_named, zip_place
from minerador.places.regions import region_of_postcode, regions_named
from minerador.values.address import Address


def complete(address: Address) -> Address:
    """The address with its country as an ISO code, if its region, postcode and city leave only one."""
    country = country_code(address.country) or address.country or _inferred_country(address)
    return replace(address, country=country)


def _inferred_country(address: Address) -> str | None:
    """Each part narrows the choice, unless it would leave nothing, as a misspelt one does."""
    regions = regions_named(address.region or "")
    postcode = (address.postcode or "").strip()
    shaped = {code for code, country in countries().items() if postcode and country.is_postcode(postcode)}
    towns = towns_named(address.city or "")
    zipped = zip_place(postcode[:5]) if "US" in shaped else None
    clues = [
        {region.country for region in regions},
        shaped,
        {region.country for region in regions if towns_named(address.city or "", region.country, region.code)},
        {town.country for town in towns},
        {
            r.country
            for r in regions
            if region_of_postcode(postcode, r.country) == r
            or (zipped and zipped.region == r.code and r.country == "US")
        },
        {code for code in shaped if "plain postcode" in countries()[code].traits},
    ]
    possible: set[str] = set()
    for clue in filter(None, clues):
        possible = (possible & clue or possible) if possible else clue
    if len(possible) == 1:
        return possible.pop()
    place = place_of(address.city, address.region, address.postcode, None) if towns else None
    return place.country if place and place.country in possible else None
