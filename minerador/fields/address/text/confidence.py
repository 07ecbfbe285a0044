"""Says how sure it is that a run of pieces is an address."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from minerador.fields.address.text.grammar import Grammar, plain
from minerador.fields.address.text.locality import Locality
from minerador.fields.address.text.pieces import Kind, Placed
from minerador.fields.address.text.towns import postcode_fits
from minerador.fields.address.value import Address
from minerador.places.countries import country_named

FRAGMENT = 0.2
"""What may be a street, with no town or postcode. It serves only to back up a fuller address."""
STREET_ALONE, LABELLED_STREET = 0.4, 0.45
"""What is surely a street, with no town or postcode."""
HIGHEST = 0.93

MARKED_STREET, UNMARKED_STREET = 0.53, 0.40
PLAIN_POSTCODE, POSTCODE, STRAY_POSTCODE = 0.22, 0.14, 0.05
KNOWN_TOWN, UNKNOWN_TOWN, REGION, COUNTRY, LABEL, BESIDE_CONTACTS = 0.17, 0.04, 0.09, 0.07, 0.05, 0.04
IN_PASSING = 0.12
ENOUGH_IF_MARKED, ENOUGH_IF_UNMARKED = 0.12, 0.215

MAX_UNMARKED_WORDS = 5

_YEAR = re.compile(r"(?:19|20)\d\d\b")
_LAST_WORD = re.compile(r"([^\W\d]{2,})[\W\d]*$")


@dataclass(frozen=True, slots=True)
class Setting:
    """What stands around a run."""

    is_labelled: bool
    is_beside_contacts: bool


@dataclass(frozen=True, slots=True)
class Candidate:
    """An address, with all that speaks for and against it."""

    address: Address
    kinds: set[Kind]
    """Those of the street's pieces."""
    run: Sequence[Placed]
    locality: Locality
    setting: Setting
    grammar: Grammar

    def confidence(self) -> float:
        """0 if it is no address."""
        named = next((country_named(piece.text) for piece in self.run if piece.kind is Kind.COUNTRY), None)
        if not self.address.street or named not in (None, self.address.country):
            return 0.0
        if self.address.city or self.address.postcode:
            backing = self._backing() + COUNTRY * bool(named)
            if self._is_marked() and backing >= ENOUGH_IF_MARKED and not self._is_loose(backing):
                return min(HIGHEST, MARKED_STREET + backing)
            if backing >= ENOUGH_IF_UNMARKED and self._may_go_unmarked():
                is_vague = self.run[0].glued or not self._is_plain()
                is_in_passing = is_vague and not self.address.postcode and not self.setting.is_labelled
                return min(HIGHEST, UNMARKED_STREET + backing - IN_PASSING * is_in_passing)
        if Kind.STREET not in self.kinds:
            return 0.0
        if self.setting.is_labelled:
            return LABELLED_STREET
        return STREET_ALONE if self._is_marked() and self._is_plain() else FRAGMENT

    def _backing(self) -> float:
        backing = REGION * bool(self.locality.region) + self._postcode_backing()
        backing += max(LABEL * self.setting.is_labelled, BESIDE_CONTACTS * self.setting.is_beside_contacts)
        if self.address.city:
            backing += KNOWN_TOWN if self.locality.is_known else UNKNOWN_TOWN
        return backing

    def _postcode_backing(self) -> float:
        postcode, region = self.address.postcode, self.locality.region
        if not postcode:
            return 0.0
        if region and not postcode_fits(postcode, region):
            return STRAY_POSTCODE
        return PLAIN_POSTCODE if self.grammar.has("plain postcode") or "-" in postcode else POSTCODE

    def _is_marked(self) -> bool:
        """Whether the street has both a number and a word for a street."""
        has_both = bool(self.kinds & {Kind.STREET, Kind.BOX}) or (
            Kind.ROAD in self.kinds and len(self.kinds) > 1 and not self._counts_things()
        )
        return has_both and (self.setting.is_labelled or not _reads_as_prose(self.address))

    def _is_plain(self) -> bool:
        """Whether a label, or a word that means nothing but a street, vouches for it."""
        word = self.grammar.phrase("plain_street").search(plain(self.address.street or ""))
        return self.setting.is_labelled or bool(word)

    def _counts_things(self) -> bool:
        """`5 Star Reviews`, `A 100 m da Praia Brava`."""
        return bool(self.grammar.phrase("counted").search(plain(self.address.street or ""))) and not self._is_plain()

    def _is_loose(self, backing: float) -> bool:
        """`4 Wheel Drive` may stand above a word that is also a town."""
        return backing <= KNOWN_TOWN and self.run[0].line < self.run[-1].line and not self._is_plain()

    def _may_go_unmarked(self) -> bool:
        """Product names have numbers too, and reviews are signed with a name and a town."""
        street, first = self.address.street or "", self.run[0]
        postcode = self._postcode_backing()
        if self._counts_things():
            return False
        if self._is_plain() or postcode == PLAIN_POSTCODE or (postcode == POSTCODE and self.locality.region):
            return True
        is_long_by_custom = self.grammar.has("long streets")
        is_short = street.count(" ") < MAX_UNMARKED_WORDS or is_long_by_custom
        if postcode == POSTCODE:
            is_customary = (self.grammar.number_last or is_long_by_custom) and not first.glued
            return is_short and (self.locality.is_known or is_customary)
        is_one_phrase = first.line == self.run[-1].line and not first.glued and not self.locality.rest
        return is_short and is_one_phrase and not _YEAR.match(street)


def _reads_as_prose(address: Address) -> bool:
    """`10 cours de piano, Lyon`: the writer uses capitals, but none for this name."""
    street = address.street or ""
    is_lower = not any(word[:1].isupper() for word in street.split()[1:]) and " " in street.rstrip("0123456789 ,")
    return is_lower and bool(_LAST_WORD.search(street)) and not address.postcode and not (address.city or "").islower()
