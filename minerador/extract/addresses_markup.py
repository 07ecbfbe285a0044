"""The addresses that a page declares in schema.org items and in meta tags."""

from collections.abc import Iterator
from dataclasses import replace

from minerador.page.markup import Item
from minerador.page.page import Page
from minerador.places.countries import country_code
from minerador.values.address import Address
from minerador.values.addresses.finding import Finder
from minerador.values.addresses.parsing import address_of_fields, read_labelled

WHOLE, PARTIAL = 0.88, 0.65

_OTHERS_TYPES = frozenset(
    "Review JobPosting RealEstateListing Residence SingleFamilyResidence Apartment ApartmentComplex House "
    "Accommodation Product Offer Order ParcelDelivery TouristAttraction TouristTrip City ParkingFacility".split()
)
_OTHERS_ROLES = frozenset(
    "creator contributor sponsor funder memberOf alumniOf affiliation areaServed serviceArea birthPlace "
    "homeLocation contentLocation mentions manufacturer customer".split()
)
_OWN_ROLES = frozenset(("provider", "seller", "publisher", "hiringOrganization", "offeredBy"))
_META_PARTS = ("street_address", "locality", "region", "postal_code", "country_name")


def marked_up_addresses(page: Page, finder: Finder) -> Iterator[tuple[Address, str, float]]:
    """Each address with its method and confidence."""
    for item in page.items:
        if "streetAddress" in item.properties or "postOfficeBoxNumber" in item.properties:
            addresses = [_of_item(item, finder)]
        else:
            addresses = [found.address for text in item.texts("address") if (found := read_labelled(text, finder))]
        for address in addresses:
            if address and not _describes_another(item):
                yield address, item.syntax, _confidence(address)
    for prefix, dash in (("business:contact_data:", "_"), ("og:", "-"), ("og:", "_")):
        if f"{prefix}street{dash}address" in page.meta:
            parts = (page.meta.get(prefix + name.replace("_", dash)) for name in _META_PARTS)
            if address := address_of_fields(Address(next(parts), None, None, *parts), finder):
                yield address, "meta tag", _confidence(address)


def declared_country(item: Item) -> str | None:
    names = [*item.texts("addressCountry"), *(child.text("name") for child in item.children("addressCountry"))]
    return next(filter(None, map(country_code, names)), None)


def _of_item(item: Item, finder: Finder) -> Address | None:
    box = item.text("postOfficeBoxNumber")
    fields = Address(
        street=", ".join(dict.fromkeys(item.texts("streetAddress")))
        or (f"PO Box {box}" if box and box.isdigit() else box),
        city=item.text("addressLocality"),
        region=item.text("addressRegion"),
        postcode=item.text("postalCode"),
    )
    return address_of_fields(replace(fields, country=declared_country(item)), finder)


def _describes_another(item: Item) -> bool:
    """Whether the address is that of an event, a listing, a reviewer or the site's maker."""
    above: Item | None = item
    while above:
        if above.role in _OWN_ROLES:
            return False
        is_event = any(name.endswith("Event") for name in above.types)
        if is_event or above.role in _OTHERS_ROLES or not _OTHERS_TYPES.isdisjoint(above.types):
            return True
        above = above.parent
    return False


def _confidence(address: Address) -> float:
    has_number = any(map(str.isdigit, address.street or ""))
    return WHOLE if address.city and (has_number or address.postcode) else PARTIAL
