"""The addresses that a page declares in schema.org items and in meta tags."""

from collections.abc import Iterator
from typing import NamedTuple

from minerador.fields.address.value import Address
from minerador.fields.claim import Reading
from minerador.fields.own_markup import own_organizations
from minerador.page.markup import Item
from minerador.page.page import Page
from minerador.places.countries import country_code

# These have an address of their own, and a firm lists them without being there.
_LISTED_TYPES = frozenset(
    "RealEstateListing Residence SingleFamilyResidence Apartment ApartmentComplex House Accommodation "
    "TouristAttraction City ParkingFacility JobPosting".split()
)
_PARTS_OF_A_FIRM = ("address", "location", "contactPoint", "hasPOS")
_TYPES_THAT_MAY_BE_THE_FIRM = frozenset(("PostalAddress", "Place", "Person"))
_ADDRESS_PROPERTIES = frozenset(("streetAddress", "postOfficeBoxNumber", "address"))
_META_PREFIXES = (("business:contact_data:", "_"), ("og:", "-"), ("og:", "_"))
_META_PARTS = ("street_address", "locality", "region", "postal_code", "country_name")


class Declared(NamedTuple):
    fields: Address | str
    """As the page gives them, or one text for all."""
    method: str


def declared_addresses(page: Page, reading: Reading) -> Iterator[Declared]:
    items = [item for item in page.items if not _ADDRESS_PROPERTIES.isdisjoint(item.properties)]
    for item in items:
        if _is_the_firms(item, reading.once(own_organizations)[page]):
            given = [_fields_of(item)] if _has_fields(item) else item.texts("address")
            yield from (Declared(fields, item.syntax) for fields in given)
    for prefix, dash in _META_PREFIXES:
        if f"{prefix}street{dash}address" in page.meta:
            street, city, region, postcode, country = (
                page.meta.get(prefix + part.replace("_", dash)) for part in _META_PARTS
            )
            yield Declared(Address(street, None, None, city, region, postcode, country_code(country)), "meta tag")


def declared_country(item: Item) -> str | None:
    names = [*item.texts("addressCountry"), *(child.text("name") for child in item.children("addressCountry"))]
    return next(filter(None, map(country_code, names)), None)


def _has_fields(item: Item) -> bool:
    return "streetAddress" in item.properties or "postOfficeBoxNumber" in item.properties


def _fields_of(item: Item) -> Address:
    box = item.text("postOfficeBoxNumber")
    return Address(
        street=", ".join(dict.fromkeys(item.texts("streetAddress")))
        or (f"PO Box {box}" if box and box.isdigit() else box),
        city=item.text("addressLocality"),
        region=item.text("addressRegion"),
        postcode=item.text("postalCode"),
        country=declared_country(item),
    )


def _is_the_firms(item: Item, own: list[Item]) -> bool:
    """Whether the item is the firm or a part of it, and not an event's venue, a house for sale or the site's maker."""
    while item not in own and item.parent and item.role in _PARTS_OF_A_FIRM:
        item = item.parent
    if not _LISTED_TYPES.isdisjoint(item.types):
        return False
    return item in own or (item.parent is None and _TYPES_THAT_MAY_BE_THE_FIRM.issuperset(item.types))
