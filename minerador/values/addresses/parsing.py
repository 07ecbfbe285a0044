"""Reads one address that is known to be one: a user's correction, or the fields of a page's markup."""

from dataclasses import replace

from minerador.places.countries import countries, country_code
from minerador.places.gazetteer import towns_named
from minerador.places.names import name_key
from minerador.places.regions import regions_named
from minerador.text import tidy
from minerador.values.address import Address
from minerador.values.addresses.assembly import standard_postcode
from minerador.values.addresses.completion import complete
from minerador.values.addresses.finding import Finder
from minerador.values.addresses.grammar import grammar_of, homeland_of, languages, plain
from minerador.values.addresses.scanning import Found

MAX_STREET_LENGTH = 200


def parse_address(text: str, country: str | None = None) -> Address | None:
    """The address in one typed line, if it has a street. `country` applies unless the line points elsewhere."""
    text = tidy(text.replace("\n", ", "))
    country = country_code(country)
    found = read_labelled(text, Finder(country))
    if found or country:
        return found.address if found else None
    guesses = [found for code in map(homeland_of, languages()) if (found := read_labelled(text, Finder(code)))]
    best = max(guesses, key=lambda found: found.confidence, default=None)
    return complete(replace(best.address, country=None)) if best else None


def read_labelled(text: str, finder: Finder) -> Found | None:
    """The surest address in a text that is said to be one."""
    return max(finder.addresses_at(("Address", text), 1), key=lambda found: found.confidence, default=None)


def address_of_fields(fields: Address, finder: Finder) -> Address | None:
    """Tidies an address given field by field, where the street's field may hold a unit, a district or everything."""
    street, city = (fields.street or "").strip(" ,"), (fields.city or "").strip(" ,")
    country = country_code(fields.country) or complete(replace(fields, country=None)).country or finder.country
    if not any(map(str.isalpha, street)) or len(street) > MAX_STREET_LENGTH or _is_only_town(street, city, country):
        return None
    postcode = fields.postcode if any(map(str.isdigit, fields.postcode or "")) else None
    if country is None:
        return replace(fields, street=street, city=city or None, postcode=postcode, country=None)
    region = next((each.code for each in regions_named(fields.region or "", country)), fields.region)
    given = Address(
        street,
        None,
        None,
        city or None,
        region,
        postcode and standard_postcode(postcode, countries()[country]),
        country,
    )
    read = _read_fields(given, finder.of_country(country))
    if read is None:
        return given
    # A locality such as `Centro, Campinas` holds more than the town.
    town = read.city if read.city and (not city or not city.replace(" ", "").isalpha()) else given.city
    district = None if name_key(read.district or "") == name_key(town or "") else read.district
    return replace(
        read, city=town, district=district, region=region or read.region, postcode=given.postcode or read.postcode
    )


def _read_fields(given: Address, finder: Finder) -> Address | None:
    street = given.street or ""
    tail = (
        [given.city, given.postcode]
        if given.country and not countries()[given.country].postcode_first
        else [given.postcode, given.city]
    )
    has_town = given.city and plain(street).replace(" - ", ", ").find(f", {plain(given.city)}") >= 0
    found = read_labelled(street if has_town else ", ".join(filter(None, [street, *tail])), finder)
    if found is None or found.address.country != given.country:
        return None
    kept = name_key(f"{found.address.street} {found.address.complement or ''} {found.address.district or ''}")
    return found.address if has_town or not given.city or len(kept) >= 0.7 * len(name_key(street)) else None


def _is_only_town(street: str, city: str, country: str | None) -> bool:
    first = street.partition(",")[0]
    if any(map(str.isdigit, street)) or (country and grammar_of(country).search("road", plain(first))):
        return False
    return name_key(first) == name_key(city) or bool(towns_named(first, country))
