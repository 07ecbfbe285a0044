"""The addresses that a page gives field by field: in schema.org items and meta tags."""

from collections.abc import Iterator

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
_MAY_BE_THE_FIRM = frozenset(("PostalAddress", "Place", "Person"))
_ADDRESS_PROPERTIES = frozenset(("streetAddress", "postOfficeBoxNumber", "address"))
_META_PARTS = ("street_address", "locality", "region", "postal_code", "country_name")


def in_markup(page: Page, reading: Reading) -> Iterator[tuple[Address, str]]:
    """Each with its syntax. A phone stands as it is written, and one text for all the parts stands as the street."""
    own = set(reading.once(own_organizations).get(page, ()))
    for item in page.items:
        if not _ADDRESS_PROPERTIES.isdisjoint(item.properties) and _is_the_firms(item, own):
            box, phone = (
                item.text("postOfficeBoxNumber"),
                item.text("telephone") or (item.parent or item).text("telephone"),
            )
            street = ", ".join(dict.fromkeys(item.texts("streetAddress"))) or (
                f"PO Box {box}" if box and box.isdigit() else box
            )
            city, region, postcode = map(item.text, ("addressLocality", "addressRegion", "postalCode"))
            whole = [Address(text, phone=phone) for text in item.texts("address")]
            fields = [Address(street, None, None, city, region, postcode, declared_country(item), phone)]
            yield from ((address, item.syntax) for address in (fields if street else whole))
    for prefix, dash in (("business:contact_data:", "_"), ("og:", "-"), ("og:", "_")):
        if f"{prefix}street{dash}address" in page.meta:
            street, city, region, postcode, country = (
                page.meta.get(prefix + p.replace("_", dash)) for p in _META_PARTS
            )
            yield Address(street, None, None, city, region, postcode, country_code(country)), "meta tag"


def declared_country(item: Item) -> str | None:
    names = [*item.texts("addressCountry"), *(child.text("name") for child in item.children("addressCountry"))]
    return next(filter(None, map(country_code, names)), None)


def _is_the_firms(item: Item, own: set[Item]) -> bool:
    """Whether the item is the firm or a part of it, and not an event's venue, a house for sale or the site's maker."""
    while item not in own and item.parent and item.role in _PARTS_OF_A_FIRM:
        item = item.parent
    is_loose = item.parent is None and _MAY_BE_THE_FIRM.issuperset(item.types)
    return _LISTED_TYPES.isdisjoint(item.types) and (item in own or is_loose)
