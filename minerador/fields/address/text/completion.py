"""Infers the country of an address that does not give it."""

from dataclasses import replace

from minerador.fields.address.value import Address
from minerador.places.countries import countries, country_code
from minerador.places.gazetteer import place_of, towns_named, zip_place
from minerador.places.regions import Region, region_of_division, region_of_postcode, regions_named


def complete(address: Address) -> Address:
    """The address with its country as an ISO code, if it names one or its other parts leave only one."""
    if address.country:
        return replace(address, country=country_code(address.country) or address.country)
    possible = possible_countries(address)
    if len(possible) > 1 and (place := place_of(address.city, address.region, address.postcode, None)):
        possible &= {place.country}
    return replace(address, country=possible.pop() if len(possible) == 1 else None)


def possible_countries(address: Address) -> set[str]:
    """Each part narrows the choice, unless it would leave nothing, as a misspelt one does."""
    city, postcode = address.city or "", (address.postcode or "").strip()
    regions = regions_named(address.region or "")
    with_town = {town.country for town in towns_named(city)}
    possible = {region.country for region in regions} or with_town
    if postcode:
        # Without a town or a region, only a postcode of a shape all its own can tell.
        among = possible or {
            code for code, each in countries().items() if "plain postcode" in each.traits or "districts" in each.traits
        }
        shaped = {code for code in among if countries()[code].is_postcode(postcode)}
        possible = shaped or possible if possible or not postcode.isdigit() else set()
    clues = (
        {region.country for region in regions if postcode and _holds(region, postcode)},
        {region.country for region in regions if towns_named(city, region.country, region.code)},
        with_town,
        # `CA` is California before it is the province of Cagliari.
        {region.country for region in regions if region_of_division(region.country, region.division) == region.code},
    )
    for clue in clues:
        possible = possible & clue or possible
    return possible


def _holds(region: Region, postcode: str) -> bool:
    if region.country == "US":
        place = zip_place(postcode[:5])
        return place is not None and place.region == region.code
    return region_of_postcode(postcode, region.country) == region
