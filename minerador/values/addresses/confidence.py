"""Says how sure it is that a run of pieces is an address."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from minerador.places.countries import country_named
from minerador.values.address import Address
from minerador.values.addresses.grammar import Grammar, plain
from minerador.values.addresses.locality import Locality
from minerador.values.addresses.pieces import Kind, Placed
from minerador.values.addresses.towns import postcode_fits

FRAGMENT = 0.2
"""What may be a street, with no town or postcode. It serves only to back up a fuller address."""
STREET_ALONE = 0.45
"""What is surely a street, with no town or postcode."""
HIGHEST = 0.93

MARKED_STREET, UNMARKED_STREET = 0.53, 0.40
PLAIN_POSTCODE, POSTCODE, STRAY_POSTCODE = 0.22, 0.14, 0.05
KNOWN_TOWN, UNKNOWN_TOWN, REGION, COUNTRY, LABEL, BESIDE_CONTACTS = 0.17, 0.04, 0.09, 0.07, 0.05, 0.04
ENOUGH_IF_MARKED, ENOUGH_IF_UNMARKED = 0.12, 0.215

_YEAR = re.compile(r"(?:19|20)\d\d\b")
_LAST_WORD = re.compile(r"([^\W\d]{2,})[\W\d]*$")


@dataclass(frozen=True, slots=True)
class Setting:
    """What stands around a run."""

    is_labelled: bool
    is_beside_contacts: bool


def confidence_of(
    address: Address, kinds: set[Kind], run: Sequence[Placed], locality: Locality, setting: Setting, grammar: Grammar
) -> float:
    """0 if it is no address. `kinds` are those of the street's pieces."""
    named = next((country_named(piece.text) for piece in run if piece.kind is Kind.COUNTRY), None)
    if not address.street or named not in (None, address.country):
        return 0.0
    backing = _backing(address, locality, setting, grammar) + COUNTRY * bool(named)
    has_number = bool(kinds & {Kind.STREET, Kind.BOX}) or kinds >= {Kind.NUMBERED, Kind.ROAD}
    is_marked = has_number and (setting.is_labelled or not _reads_as_prose(address))
    is_plain = setting.is_labelled or bool(grammar.phrase("plain_street").search(plain(address.street)))
    if address.city or address.postcode:
        # `4 Wheel Drive` may stand above a word that is also a town.
        is_loose = not is_plain and run[0].line < run[-1].line and backing <= KNOWN_TOWN
        if is_marked and backing >= ENOUGH_IF_MARKED and not is_loose:
            return min(HIGHEST, MARKED_STREET + backing)
        if backing >= ENOUGH_IF_UNMARKED and (address.postcode or is_plain or _is_one_phrase(address, run)):
            return min(HIGHEST, UNMARKED_STREET + backing)
    if Kind.STREET not in kinds:
        return 0.0
    return STREET_ALONE if is_marked and is_plain else FRAGMENT


def _backing(address: Address, locality: Locality, setting: Setting, grammar: Grammar) -> float:
    backing = REGION * bool(locality.region) + max(
        LABEL * setting.is_labelled, BESIDE_CONTACTS * setting.is_beside_contacts
    )
    if address.city:
        backing += KNOWN_TOWN if locality.is_known else UNKNOWN_TOWN
    if not address.postcode:
        return backing
    if locality.region and not postcode_fits(address.postcode, locality.region):
        return backing + STRAY_POSTCODE
    return backing + (PLAIN_POSTCODE if grammar.has("plain postcode") or "-" in address.postcode else POSTCODE)


def _reads_as_prose(address: Address) -> bool:
    """`10 cours de piano, Lyon`: the writer uses capitals, but none for this name."""
    street = address.street or ""
    is_lower = not any(word[:1].isupper() for word in street.split()[1:]) and " " in street.rstrip("0123456789 ,")
    return is_lower and bool(_LAST_WORD.search(street)) and not address.postcode and not (address.city or "").islower()


def _is_one_phrase(address: Address, run: Sequence[Placed]) -> bool:
    """A signature under a review, or a used car for sale, has its town on another line or opens with a year."""
    return run[0].line == run[-1].line and not run[0].glued and not _YEAR.match(address.street or "")
