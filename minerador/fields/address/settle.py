"""Merges the spellings of each address, keeps branches apart, and drops what is not the company's."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import islice

from minerador.fields.address.find import SECOND_HAND
from minerador.fields.address.text.comparing import Likeness, is_placeholder
from minerador.fields.address.text.confidence import FRAGMENT, LABELLED_STREET
from minerador.fields.address.text.grammar import phrase_pattern, plain
from minerador.fields.address.towns import with_town_of_postcode, with_town_of_site
from minerador.fields.address.value import Address
from minerador.fields.claim import Reading
from minerador.fields.ownership import given_to_another, is_where_to_park
from minerador.fields.scanning import legal_pages
from minerador.fields.unsigned import Claim, best_first, combined_confidence, group_by
from minerador.page.page import Page
from minerador.page.site import path_of
from minerador.places.gazetteer import towns_named
from minerador.places.names import name_key

MAX_ADDRESSES = 2000
MAX_COMPARED = 200
SURE, UNSURE, DOUBTFUL = 0.78, 0.72, 0.69
MAX_PROSE_AROUND = 100
MAX_NEIGHBOURS = 3
INFERRED_TOWN = 0.65

_HOUSE_PRICE = re.compile(r"(?:R?\$|[£€]) ?(?:\d{3}|\d\d?[,.]\d{3})[,.]\d{3}\b")
_HOUSE_NUMBER = re.compile(r"(?i)\d|^one |\bs/ ?n")

Spellings = list[Claim]
"""The claims of one place, the surest first."""


def settle(claims: Sequence[Claim], reading: Reading) -> list[Claim]:
    """One claim for each place, holding the parts of all its spellings, best first."""
    places = [own for place in _places(claims) if (own := _own_claims(place, reading))]
    written = [place for place in places if any(map(_stands_alone, place))]
    if not written:
        return [_with_town(_merged(place), reading) for place in places[:1] if place[0].confidence > FRAGMENT]
    written = [place for place in written if not all(map(is_where_to_park, place))] or written
    if len(written) > 1 and any(
        combined_confidence(place) >= SURE and _is_prominent(place, reading) for place in written
    ):
        written = [place for place in written if not _is_mentioned_in_passing(place, reading)] or written
    kept = list(map(_merged, written))
    if len(kept) <= MAX_NEIGHBOURS:
        kept = [_with_town(claim, reading) for claim in kept]
    return best_first([claim for claim in kept if claim.value.city or claim.value.postcode] or kept)


def _stands_alone(claim: Claim) -> bool:
    """Anything less only backs another spelling up, or serves when the site has nothing better."""
    return claim.confidence >= LABELLED_STREET and claim.method not in SECOND_HAND


def _places(claims: Sequence[Claim]) -> list[Spellings]:
    """Each spelling joins the first surer one that it fits, so a vague spelling never ties two branches together."""
    places: list[tuple[Likeness, Spellings]] = []
    by_number: dict[str | None, list[int]] = defaultdict(list)
    by_number_beside: dict[str, list[int]] = defaultdict(list)
    for address, group in group_by(best_first(claims), lambda claim: claim.value).items():
        if is_placeholder(address):
            continue
        likeness = Likeness.of(address)
        # Only a place with no house number can be the same, or one with this number in its street or beside it.
        beside = list(filter(str.isdigit, likeness.beside))
        indexed = [by_number[number] for number in (None, *likeness.numbers, *beside)]
        sharing = sorted(set().union(*indexed, *(by_number_beside[number] for number in likeness.numbers)))
        rivals = (places[at] for at in sharing) if likeness.numbers else places
        if spellings := next(
            (spellings for other, spellings in islice(rivals, MAX_COMPARED) if other.is_same(likeness)), None
        ):
            spellings += group
        elif len(places) < MAX_ADDRESSES:
            for number in likeness.numbers or (None,):
                by_number[number].append(len(places))
            for number in beside:
                by_number_beside[number].append(len(places))
            places.append((likeness, group))
    return [spellings for _, spellings in places]


def _own_claims(place: Spellings, reading: Reading) -> Spellings:
    """All of them, once one written spelling is the company's; else only what its markup says."""
    if any(claim.line and not given_to_another(claim, reading) for claim in place):
        return place
    is_written = any(claim.line for claim in place)
    return [claim for claim in place if not claim.line and not (is_written and claim.method in SECOND_HAND)]


def _is_prominent(place: Spellings, reading: Reading) -> bool:
    pages = {claim.page for claim in place if claim.page}
    return len(pages) > 1 or any(page is reading.pages[0] or _is_about(page, "contact_page") for page in pages)


def _is_mentioned_in_passing(place: Spellings, reading: Reading) -> bool:
    """Beside a sure address, whether this is rather an event's venue, a house for sale or a supplier's seat."""
    best = place[0]
    pages = {claim.page for claim in place if claim.page}
    has_door = best.value.region and _HOUSE_NUMBER.search(best.value.street)
    needed = DOUBTFUL if has_door or best.value.postcode or best.value.district else UNSURE
    if len(pages) == 1 and best.confidence < needed:
        return True
    if len(pages) == 1 and all(map(_follows_house_price, place)):
        return True
    if pages <= reading.once(legal_pages):
        return bool(best.value.country != reading.country)
    if _is_prominent(place, reading):
        return False
    in_prose = best.line is not None and len(best.line.text) > len(str(best.value)) + MAX_PROSE_AROUND
    return in_prose or any(_is_about(page, "listing_page") for page in pages)


def _follows_house_price(claim: Claim) -> bool:
    return bool(claim.page and claim.line and _HOUSE_PRICE.match(claim.page.lines[claim.line.number - 1].text))


def _is_about(page: Page, topic: str) -> bool:
    path = path_of(page.url).partition("?")[0].replace("-", " ").replace("_", " ")
    return bool(phrase_pattern(topic).search(plain(path)))


def _merged(place: Spellings) -> Claim:
    """The fullest spelling, with its gaps filled from the others."""
    ranked = sorted(place, key=_fullness, reverse=True)
    addresses = dict.fromkeys(claim.value for claim in ranked)
    spellings = [{part.name: getattr(address, part.name) for part in fields(Address)} for address in addresses]
    parts = {name: next((each[name] for each in spellings if each[name]), None) for name in spellings[0]}
    parts["street"], parts["city"] = _best_street(list(addresses)), _best_town(ranked)
    taken = {parts["city"], *(parts["street"] or "").split(", ")}
    for name in ("complement", "district"):
        parts[name] = ", ".join(part for part in (parts[name] or "").split(", ") if part not in taken) or None
    return replace(ranked[0], value=with_town_of_postcode(Address(**parts)), confidence=combined_confidence(place))


def _best_street(addresses: Sequence[Address]) -> str:
    """The first with a house number, unless another spelling shows it to be a building, or it runs into a copy."""
    beside = {name_key(name) for each in addresses for name in (each.complement or "").split(", ")}

    def merit(street: str) -> tuple[bool, bool, bool]:
        parts = street.split(", ")
        return name_key(street) not in beside, len(set(parts)) == len(parts), bool(_HOUSE_NUMBER.search(street))

    return max((each.street or "" for each in addresses), key=merit)


def _best_town(ranked: Spellings) -> str | None:
    """Of the spellings' towns, one that its region vouches for; else the largest, as the rest may be its suburbs."""
    named = [claim for claim in ranked if claim.value.city][:MAX_COMPARED]

    def merit(claim: Claim) -> tuple[bool, bool, bool, int]:
        own, is_vouched = claim.value, bool(claim.line and claim.value.region)
        as_full = (other.value for other in named if other.value.postcode or not own.postcode)
        is_district = any(own.city in (other.district or "").split(", ") for other in as_full)
        towns = towns_named(own.city, own.country, own.region)
        size = towns[0].population if towns and not is_vouched and claim.method not in SECOND_HAND else 0
        is_town = bool(towns or (is_vouched and own.postcode and not own.city.isupper()))
        return not is_district, is_town, is_vouched, size

    if len({claim.value.city for claim in named}) > 1:
        named.sort(key=merit, reverse=True)
    return next((claim.value.city for claim in named), None)


def _fullness(claim: Claim) -> tuple[bool, bool, bool, float]:
    """A map service respells streets and towns, so its version comes last."""
    return claim.method not in SECOND_HAND, bool(claim.value.city), bool(claim.value.postcode), claim.confidence


def _with_town(claim: Claim, reading: Reading) -> Claim:
    """A small firm often gives only its street or district, having named its town elsewhere."""
    located = with_town_of_site(claim.value, reading)
    return (
        claim
        if located is claim.value
        else replace(claim, value=located, confidence=min(claim.confidence, INFERRED_TOWN))
    )
