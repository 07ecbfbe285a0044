"""Reads one address that is known to be one: a user's correction, or the fields of a page's markup."""

from dataclasses import replace

from minerador.fields.address.text.assembly import standard_postcode
from minerador.fields.address.text.completion import complete, possible_countries
from minerador.fields.address.text.cutting import pieces_of
from minerador.fields.address.text.finding import Finder
from minerador.fields.address.text.grammar import grammar_of, homeland_of, languages, plain
from minerador.fields.address.text.pieces import PREMISES
from minerador.fields.address.text.scanning import Found
from minerador.fields.address.value import Address
from minerador.places.countries import countries, country_code
from minerador.places.names import name_key
from minerador.places.regions import regions_named
from minerador.text import tidy

MAX_LENGTH = 300
MIN_SHARE_READ = 0.8


def parse_address(text: str, country: str | None = None) -> Address | None:
    """The address in one typed line. `country` applies unless the line points elsewhere.

    None if the line has no street, or if a good part of it could not be placed, so that nothing typed is lost unsaid.
    """
    text = tidy(text.strip().replace("\n", ", "))
    if len(text) > MAX_LENGTH:
        return None
    country = country_code(country)
    found = read_labelled(text, Finder(country))
    address = found.address if found else None if country else _in_any_language(text)
    return address if address and _keeps_most_of(text, address) else None


def read_labelled(text: str, finder: Finder) -> Found | None:
    """The surest address in a text that is said to be one."""
    return max(finder.addresses_at(("Address", text), 1), key=lambda found: found.confidence, default=None)


def address_of_fields(fields: Address, finder: Finder) -> Address | None:
    """Tidies an address given field by field, where the street's field may hold a unit, a district or everything."""
    given = _tidied(fields, finder.country)
    if given is None or given.country is None:
        return given
    street, city = given.street or "", given.city
    holds_town = city is None or f", {plain(city)}" in plain(street).replace(" - ", ", ")
    tail = (given.postcode, city) if countries()[given.country].postcode_first else (city, given.postcode)
    text = street if holds_town else ", ".join(filter(None, (street, *tail)))
    found = read_labelled(text, finder.of_country(given.country))
    if found is None or (fields.country and found.address.country != given.country):
        return given
    read = found.address
    # A locality such as `Centro, Campinas` holds more than the town.
    town = read.city if read.city and (not city or "," in city or " - " in city or "/" in city) else city
    district = None if name_key(read.district or "") == name_key(town or "") else read.district
    region, postcode = given.region or read.region, given.postcode or read.postcode
    merged = replace(read, district=district, city=town, region=region, postcode=postcode)
    return merged if _keeps_most_of(street, merged) else given


def _tidied(fields: Address, home: str | None) -> Address | None:
    street, city = (fields.street or "").strip(" ,"), (fields.city or "").strip(" ,")
    postcode = fields.postcode if any(map(str.isdigit, fields.postcode or "")) else None
    country = fields.country
    if country is None:
        possible = possible_countries(fields)
        country = home if home in possible else complete(fields).country or home
    if not any(map(str.isalpha, street)) or len(street) > MAX_LENGTH or not _may_be_street(street, country):
        return None
    region = next((each.code for each in regions_named(fields.region or "", country)), fields.region)
    if postcode and country:
        postcode = standard_postcode(postcode, countries()[country])
    return Address(street, None, None, city or None, region, postcode, country)


def _may_be_street(text: str, country: str | None) -> bool:
    """Firms with no premises fill the field with their town, or with `Online`."""
    if any(map(str.isdigit, text)):
        return True
    kinds = {piece.kind for piece in pieces_of(text, grammar_of(country))} if country else set()
    return not kinds.isdisjoint(PREMISES)


def _in_any_language(text: str) -> Address | None:
    readings = filter(None, (read_labelled(text, Finder(homeland_of(language))) for language in languages()))
    best = max(readings, key=lambda found: found.confidence, default=None)
    return complete(replace(best.address, country=None)) if best else None


def _keeps_most_of(text: str, address: Address) -> bool:
    """Whether the address accounts for the text, where a region or a country may have become its code."""
    names = [name for region in regions_named(address.region or "", address.country) for name in region.names]
    names += countries()[address.country].names if address.country else ()
    labels = grammar_of(address.country).words("part_label") if address.country else frozenset()
    known = name_key(" ".join([str(address), *names, *labels]))
    words = [
        key for word in text.replace(",", " ").replace("/", " ").replace("-", " ").split() if (key := name_key(word))
    ]
    return sum(len(word) for word in words if word in known) >= MIN_SHARE_READ * sum(map(len, words))
