"""Whether a site bears out the phone, e-mail and address that the user's row already has."""

import re

from minerador.enriching.given import Entry
from minerador.fields.address.comparing import ComparedAddress
from minerador.fields.address.typed import parse_address
from minerador.fields.address.value import Address
from minerador.fields.phone.value import read as to_e164
from minerador.places.names import place_key
from minerador.record.company import Company

ADDRESS_ROLES = ("street", "city", "postcode")

_BETWEEN_PHONES = re.compile(r"[;,|\n]| / | [^\W\dx]{1,4} ")
_SHORTEST_LOCAL_NUMBER = 7
_COUNTRY_PREFIX = re.compile(r"^[A-Z]{1,2}-(?=\d{4})")
_AFTER_TOWN = re.compile(r"[,/]| - | [A-Z]{2}\b(?: [\d-]+)?$")


def phone_agrees(entry: Entry, company: Company) -> str | None:
    cells = entry.texts("phone")
    written = [*cells, *(part for cell in cells for part in _BETWEEN_PHONES.split(cell))]
    numbers = (*company.phones, *company.whatsapp)
    agrees = any(_is_number(text, number, company.country) for text in written for number in numbers)
    return _verdict(bool(written), bool(numbers), agrees)


def email_agrees(entry: Entry, company: Company) -> str | None:
    return _verdict(bool(entry.texts("email")), bool(company.emails), not set(entry.emails).isdisjoint(company.emails))


def address_agrees(entry: Entry, company: Company) -> str | None:
    if not (given := _given_address(entry, company.country)):
        return None
    verdicts = {_is_branch(given, branch) for branch in company.addresses} - {None}
    return _verdict(True, bool(verdicts), True in verdicts)


def branch_meant(entry: Entry, company: Company) -> Address | None:
    """The address that the row gives, if the site has it; else the site's first."""
    given = _given_address(entry, company.country)
    meant = (branch for branch in company.addresses if given and _is_branch(given, branch))
    return next(meant, next(iter(company.addresses), None))


def _verdict(is_given: bool, is_found: bool, agrees: bool) -> str | None:
    if not is_given:
        return None
    return "yes" if agrees else "no" if is_found else "site gives none"


def _is_number(text: str, number: str, country: str | None) -> bool:
    """A sheet often leaves out the area code, and a number cell loses its plus sign or leading zero."""
    digits = re.sub(r"\D", "", text).lstrip("0")
    return to_e164(text, country) == number or (len(digits) >= _SHORTEST_LOCAL_NUMBER and number.endswith(digits))


def _given_address(entry: Entry, country: str | None) -> Address | None:
    street, city, postcode = (", ".join(entry.texts(role)) or None for role in ADDRESS_ROLES)
    if street and (number := entry.texts("number")):
        street = f"{street} {number[0]}"
    postcode = postcode and _COUNTRY_PREFIX.sub("", postcode)
    if street and (whole := parse_address(street, country)):
        street, city, postcode = whole.street, city or whole.city, postcode or whole.postcode
    return Address(street, city=city, postcode=postcode, country=country) if street or city or postcode else None


def _is_branch(given: Address, branch: Address) -> bool | None:
    """None where the two have no part in common to compare."""
    checks = []
    if given.street and branch.street:
        checks.append(ComparedAddress(given).is_same(ComparedAddress(branch)))
    if given.postcode and branch.postcode:
        short, long = sorted((place_key(each).lstrip("0") for each in (given.postcode, branch.postcode)), key=len)
        checks.append(long.startswith(short))
    elif given.city and branch.city:
        checks.append(place_key(branch.city) in map(place_key, (given.city, _AFTER_TOWN.split(given.city)[0])))
    return all(checks) if checks else None
