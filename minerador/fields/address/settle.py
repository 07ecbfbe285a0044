"""Merges the spellings of each address, keeps branches apart, and refuses what is not the company's."""

import re
from collections import defaultdict
from dataclasses import astuple, replace
from itertools import islice

from minerador.fields.address.branch_phones import phones_of
from minerador.fields.address.comparing import ComparedAddress
from minerador.fields.address.text.grammar import plain, words
from minerador.fields.address.text.reader import SURE
from minerador.fields.address.towns import with_town_of_postcode, with_town_of_site
from minerador.fields.address.value import Address
from minerador.fields.claim import Claim, Reading, best_first, group_by, merged
from minerador.fields.ownership import given_to_another, is_where_to_park
from minerador.fields.page_topics import legal_pages
from minerador.page.site import path_of
from minerador.places.gazetteer import towns_named
from minerador.places.names import place_key
from minerador.words import cues, words_of

MAX_ADDRESSES, MAX_COMPARED = 2000, 200
MAX_PROSE_AROUND = 100
MAX_IN_ONE_TOWN = 3
"""A site with more addresses than this does not lend them its town."""

_HOUSE_PRICE = re.compile(r"(?:R?\$|[£€]) ?(?:\d{3}|\d\d?[,.]\d{3})[,.]\d{3}\b")
_HOUSE_NUMBER = re.compile(r"(?i)\d|^one |\bs/ ?n")

Spellings = list[Claim]
"""The claims of one place, the surest first."""


def settle(claims: list[Claim], reading: Reading) -> list[Claim]:
    """One claim for each place, holding the parts of all its spellings."""
    claims = [claim.refused("it is a template's address" if _is_placeholder(claim.value) else None) for claim in claims]
    credible = [c for c in claims if not c.refusal and (c.is_sure_enough or "numbered_street" in c.signs)]
    places = _places(credible)
    judged = _against_each_other([_merged(place, reading) for place in places], places, reading)
    kept = [at for at, claim in enumerate(judged) if claim.is_sure_enough and not claim.refusal]
    if len(kept) > MAX_ADDRESSES:
        reading.note(f"only {MAX_ADDRESSES:,} of its {len(kept):,} addresses are kept")
    for rank, (at, phone) in enumerate(zip(kept, phones_of([places[at] for at in kept], reading), strict=True)):
        address = with_town_of_site(judged[at].value, reading) if len(kept) <= MAX_IN_ONE_TOWN else judged[at].value
        claim = replace(judged[at], value=replace(address, phone=phone))
        claim = claim.noting(town_from_elsewhere=address is not judged[at].value)
        judged[at] = claim.refused("the site has too many addresses" if rank >= MAX_ADDRESSES else None)
    if any(judged[at].value.city or judged[at].value.postcode for at in kept):
        judged = [c.refused(None if c.value.city or c.value.postcode else "it has no town or postcode") for c in judged]
    known = {id(claim) for claim in credible}
    return best_first([*judged, *{claim.value: claim for claim in claims if id(claim) not in known}.values()])


def _places(claims: list[Claim]) -> list[Spellings]:
    """Each spelling joins the first surer one that it fits, so a vague spelling never ties two branches together."""
    places: list[tuple[ComparedAddress, Spellings]] = []
    by_number: dict[str, list[int]] = defaultdict(list)
    for address, group in group_by(best_first(claims), lambda claim: claim.value).items():
        compared = ComparedAddress(address)
        # Only a place with no house number can be the same, or one with this number in its street or beside it.
        numbers = [*(compared.numbers or [""]), *filter(str.isdigit, compared.beside)]
        sharing = sorted({at for number in ("", *numbers) for at in by_number[number][:MAX_COMPARED]})
        rivals = islice((places[at] for at in sharing) if compared.numbers else places, MAX_COMPARED)
        if spellings := next((spellings for other, spellings in rivals if other.is_same(compared)), None):
            spellings += group
        else:
            for number in numbers:
                by_number[number].append(len(places))
            places.append((compared, group))
    return [spellings for _, spellings in places]


def _against_each_other(judged: list[Claim], places: list[Spellings], reading: Reading) -> list[Claim]:
    """What would do alone may be an event's venue, a house for sale or a supplier's seat beside a sure address."""
    written = [at for at, c in enumerate(judged) if c.is_sure_enough and not c.refusal and "second_hand" not in c.signs]
    if not written:
        own = [at for at, claim in enumerate(judged) if not claim.refusal]
        chosen = {*own[:1], *(at for at in own if "after_label" in judged[at].signs and judged[at].line)}
        return [
            c.noting(for_want_of_better=True) if at in chosen else _unless_written(c) for at, c in enumerate(judged)
        ]
    judged = list(map(_unless_written, judged))
    prominent = {at for at in written if _is_prominent(judged[at], places[at], reading)}
    has_sure_one = any(judged[at].signs.score >= SURE for at in prominent)
    others = {}
    for at in written:
        claim = judged[at].refused("it is where to park" if all(map(is_where_to_park, places[at])) else None)
        if has_sure_one:
            is_rare = "on_several_pages" not in claim.signs
            claim = claim.noting(overshadowed=is_rare, vaguer_than_another=is_rare and not claim.value.postcode)
            claim = claim.refused(_in_passing(claim, places[at], reading, is_prominent=at in prominent))
        if claim.refusal or not claim.is_sure_enough:
            others[at] = claim
    return [others.get(at, claim) for at, claim in enumerate(judged)] if len(others) < len(written) else judged


def _unless_written(claim: Claim) -> Claim:
    return claim.refused("it stands only in a map link or a summary" if "second_hand" in claim.signs else None)


def _is_prominent(claim: Claim, place: Spellings, reading: Reading) -> bool:
    return (
        "on_several_pages" in claim.signs
        or claim.page is reading.pages[0]
        or _is_on(place, "contact_page", "locator_page")
    )


def _in_passing(claim: Claim, place: Spellings, reading: Reading, *, is_prominent: bool) -> str | None:
    page, line = claim.page, claim.line
    if page and line and "overshadowed" in claim.signs and _HOUSE_PRICE.match(page.lines[line.number - 1].text):
        return "it stands under the price of a house"
    if {each.page for each in place} <= reading.once(legal_pages):
        return "it lies abroad and stands only on legal pages" if claim.value.country != reading.country else None
    in_prose = line and len(line.text) > len(str(claim.value)) + MAX_PROSE_AROUND
    is_aside = not is_prominent and (in_prose or _is_on(place, "listing_page"))
    return "it is mentioned in passing, or on a page of news or listings" if is_aside else None


def _is_on(place: Spellings, *topics: str) -> bool:
    paths = {path_of(claim.page.url).partition("?")[0] for claim in place if claim.page}
    return any(cues(f"address.{topic}").found_in(path) for path in paths for topic in topics)


def _merged(place: Spellings, reading: Reading) -> Claim:
    """The fullest spelling with its gaps filled from the others. Only markup outweighs a text that disowns it."""
    reasons = (given_to_another(claim, reading) for claim in place if claim.line)
    refusal = reason if (reason := next(reasons, None)) and all(reasons) else None
    if refusal and (declared := [claim for claim in place if not claim.line and "second_hand" not in claim.signs]):
        place, refusal = declared, None
    ranked = sorted(
        place, key=lambda c: ("second_hand" in c.signs, not c.value.city, not c.value.postcode, -c.signs.score)
    )
    addresses = list(dict.fromkeys(claim.value for claim in ranked))
    address = addresses[0]
    if addresses[1:]:
        address = Address(*(next(filter(None, parts), None) for parts in zip(*map(astuple, addresses), strict=True)))
        address = replace(address, street=_best_street(addresses), city=_best_town(ranked))
    taken = {address.city, *(address.street or "").split(", ")}
    complement, district = (
        ", ".join(part for part in (parts or "").split(", ") if part not in taken) or None
        for parts in (address.complement, address.district)
    )
    address = with_town_of_postcode(replace(address, complement=complement, district=district, phone=None))
    signs = merged([claim for claim in place if "second_hand" not in claim.signs] or place).signs
    for claim in place if signs.are_enough or "numbered_street" in signs else ():
        signs = signs.with_support_of(claim.signs)
    return replace(ranked[0], value=address, signs=signs, refusal=refusal)


def _best_street(addresses: list[Address]) -> str:
    """The first with a house number, unless another spelling shows it to be a building, or it runs into a copy."""
    beside = {place_key(name) for each in addresses for name in (each.complement or "").split(", ")}

    def merit(street: str) -> tuple[bool, bool, bool]:
        parts = street.split(", ")
        return place_key(street) not in beside, len(set(parts)) == len(parts), bool(_HOUSE_NUMBER.search(street))

    return max((each.street or "" for each in addresses), key=merit)


def _best_town(ranked: Spellings) -> str | None:
    """Of the spellings' towns, one that its region vouches for; else the largest, as the rest may be its suburbs."""
    named = [claim for claim in ranked if claim.value.city][:MAX_COMPARED]

    def merit(claim: Claim) -> tuple[bool, bool, bool, int]:
        own, is_vouched = claim.value, bool(claim.line and claim.value.region)
        as_full = (other.value for other in named if other.value.postcode or not own.postcode)
        is_district = any(own.city in (other.district or "").split(", ") for other in as_full)
        towns = towns_named(own.city, own.country, own.region)
        size = towns[0].population if towns and not is_vouched and "second_hand" not in claim.signs else 0
        return (
            not is_district,
            bool(towns or (is_vouched and own.postcode and not own.city.isupper())),
            is_vouched,
            size,
        )

    if len({claim.value.city for claim in named}) > 1:
        named.sort(key=merit, reverse=True)
    return next((claim.value.city for claim in named), None)


def _is_placeholder(address: Address) -> bool:
    tokens = words_of(f"{address.street} {address.district or ''} {address.city or ''}")
    digits = "".join(filter(str.isdigit, address.postcode or ""))
    is_filler = len(digits) > 4 and (len(set(digits)) == 1 or "1234567890".startswith(digits))
    is_label = plain(address.city or "") in words("part_label") or not set("[{<").isdisjoint(address.street or "")
    is_adrift = tokens[:2] == ["123", "main"] and not (address.postcode or address.region)
    is_counted_off = is_filler and not {"123", "1234", "12345", "000", "0000"}.isdisjoint(tokens)
    return is_label or is_adrift or is_counted_off or cues("address.placeholder").among(tokens)
