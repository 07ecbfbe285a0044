"""Reads what is known to be an address: a line that a user typed, or fields from markup, a locator or an import."""

from dataclasses import replace

from minerador.fields.address.text.assembly import standard_postcode
from minerador.fields.address.text.grammar import plain, words
from minerador.fields.address.text.locality import postcode_fits
from minerador.fields.address.text.pieces import PREMISES, cut_line
from minerador.fields.address.text.reader import Reader
from minerador.fields.address.value import Address
from minerador.places.countries import countries, country_code
from minerador.places.gazetteer import place_of, towns_named
from minerador.places.names import place_key
from minerador.places.regions import region_of_division, regions_named
from minerador.text import tidy
from minerador.words import entries, words_of

MAX_LENGTH = 300
MIN_SHARE_READ = 0.8


def parse_address(text: str, country: str | None) -> Address | None:
    """None if the line has no street, or if a good part of it could not be placed, so that nothing is lost unsaid."""
    text, home = tidy(text.strip().replace("\n", ", ")), country_code(country)
    if len(text) > MAX_LENGTH:
        return None
    if found := Reader(home).labelled(text):
        return found.address if _keeps_most_of(text, found.address) else None
    readings = filter(None, (Reader(code).labelled(text) for code in entries("country.homeland") if not home))
    best = max(readings, key=lambda found: found.signs.score, default=None)
    return complete(replace(best.address, country=None)) if best and _keeps_most_of(text, best.address) else None


def tidied(fields: Address, reader: Reader) -> Address | None:
    """An address given field by field, where the street's field may hold a unit, a district or everything."""
    street, city = (fields.street or "").strip(" ,"), (fields.city or "").strip(" ,") or None
    if not any(map(str.isalpha, street)) or len(street) > MAX_LENGTH:
        return None
    if not (city or fields.postcode or fields.country):
        return found.address if (found := reader.labelled(street)) else None
    is_home = not fields.country and reader.country in _possible_countries(fields)
    code = reader.country if is_home else complete(fields).country or reader.country
    # Firms with no premises fill the field with their town, or with `Online`.
    if not any(map(str.isdigit, street)) and not (
        code and any(c[0] in PREMISES for c in cut_line(street, reader.grammar(code)))
    ):
        return None
    postcode = fields.postcode if any(map(str.isdigit, fields.postcode or "")) else None
    postcode = standard_postcode(postcode, countries()[code]) if postcode and code else postcode
    region = next((each.code for each in regions_named(fields.region or "", code)), fields.region)
    given = replace(fields, street=street, city=city, region=region, postcode=postcode, country=code)
    tail = (postcode, city) if code and countries()[code].postcode_first else (city, postcode)
    holds_town = city is None or f", {plain(city)}" in plain(street).replace(" - ", ", ")
    text = street if holds_town else ", ".join(filter(None, (street, *tail)))
    found = (reader if code == reader.country else Reader(code)).labelled(text) if code else None
    if found is None or (fields.country and found.address.country != code):
        return given
    read = found.address
    # A locality such as `Centro, Campinas` holds more than the town.
    town = read.city if read.city and (not city or "," in city or " - " in city or "/" in city) else city
    district = None if place_key(read.district or "") == place_key(town or "") else read.district
    read = replace(read, district=district, city=town, region=region or read.region, postcode=postcode or read.postcode)
    return read if _keeps_most_of(street, read) else given


def complete(address: Address) -> Address:
    if address.country:
        return replace(address, country=country_code(address.country) or address.country)
    possible = _possible_countries(address)
    if len(possible) > 1 and (place := place_of(address.city, address.region, address.postcode, None)):
        possible &= {place.country}
    return replace(address, country=possible.pop() if len(possible) == 1 else None)


def _possible_countries(address: Address) -> set[str]:
    """Each part narrows the choice, unless it would leave nothing, as a misspelt one does."""
    city, postcode, regions = address.city or "", (address.postcode or "").strip(), regions_named(address.region or "")
    with_town = {town.country for town in towns_named(city)}
    possible = {region.country for region in regions} or with_town
    if postcode and (possible or not postcode.isdigit()):
        # Without a town or a region, only a postcode of a shape all its own can tell.
        among = possible or {
            code for code, each in countries().items() if each.traits & {"plain postcode", "districts"}
        }
        possible = {code for code in among if countries()[code].is_postcode(postcode)} or possible
    for clue in (
        {region.country for region in regions if postcode and postcode_fits(postcode, region)},
        {region.country for region in regions if towns_named(city, region.country, region.code)},
        with_town,
        # `CA` is California before it is the province of Cagliari.
        {region.country for region in regions if region_of_division(region.country, region.division) == region.code},
    ):
        possible = possible & clue or possible
    return possible


def _keeps_most_of(text: str, address: Address) -> bool:
    """Whether the address accounts for the text, where a region or a country may have become its code."""
    names = [name for region in regions_named(address.region or "", address.country) for name in region.names]
    names += countries()[address.country].names if address.country else ()
    known = "".join(words_of(" ".join([str(address), *names])))
    typed = [word for word in words_of(text) if word not in words("part_label")]
    return sum(len(word) for word in typed if word in known) >= MIN_SHARE_READ * len("".join(typed))
