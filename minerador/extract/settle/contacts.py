"""Settles phones, faxes, e-mail addresses and social profiles: drops slips, leftovers and other people's."""

from dataclasses import replace

from rapidfuzz.distance import OSA

from minerador.extract.claim import Claim, Reading
from minerador.extract.scanning import domain_labels
from minerador.extract.settle.ownership import belongs_to_another, is_legal_page
from minerador.extract.settle.weighing import best_first, combine, group_by, one_per_value
from minerador.values.cues import cues
from minerador.values.email import is_placeholder
from minerador.values.name import likeness, squash
from minerador.values.social import handle_of

MIN_CONFIDENCE = 0.5
CUED_PHONE = 0.84
"""Only a number that the text calls a phone is proposed with more confidence than this."""
OWN_DOMAIN_DOUBT = 0.4
FOREIGN_DOMAIN_PENALTY = 0.2
MAX_CLAIMS_CHECKED = 4
MAX_VALUES_COMPARED = 200


def own_claims(claims: list[Claim], reading: Reading) -> list[Claim]:
    """The claims of the values that at least one place gives as the company's own."""
    kept: list[Claim] = []
    for group in group_by(claims, lambda claim: claim.value).values():
        # A link stands for the whole of its line, while text knows which words come before it.
        witnesses = [claim for claim in group if claim.method != "link"] or group
        sample = witnesses[: MAX_CLAIMS_CHECKED - 1] + witnesses[MAX_CLAIMS_CHECKED - 1 :][-1:]
        if not all(belongs_to_another(claim, reading) for claim in sample):
            kept += group
    return kept


def settle_numbers(phones: list[Claim], faxes: list[Claim], whatsapp: list[Claim], reading: Reading) -> list[Claim]:
    """Phones, faxes and WhatsApp numbers are settled together, since one number may be proposed as any of them."""
    mended = _mended_spellings(phones + faxes)
    phones, faxes, whatsapp = (
        own_claims([replace(c, value=mended[c.value]) if c.value in mended else c for c in claims], reading)
        for claims in (phones, faxes, whatsapp)
    )
    kept_faxes = _sure(one_per_value(faxes))
    only_fax = {claim.value for claim in kept_faxes} - {claim.value for claim in whatsapp}
    fax_lines = {(claim.value, claim.line) for claim in faxes}
    only_fax -= {
        c.value for c in phones if c.confidence > CUED_PHONE or (c.method == "text" and (c.value, c.line) in fax_lines)
    }
    kept_phones = _sure(one_per_value(claim for claim in phones if claim.value not in only_fax))
    return kept_phones + kept_faxes + _sure(one_per_value(whatsapp))


def _mended_spellings(claims: list[Claim]) -> dict[str, str]:
    """Numbers that no page shows and that lack or add one digit, with the shown number that each stands for."""
    shown = list(dict.fromkeys(c.value for c in claims if c.method == "text" and c.confidence >= MIN_CONFIDENCE))
    unseen = {claim.value for claim in claims}.difference(shown)
    return {
        number: twin
        for number in unseen
        for twin in shown[:MAX_VALUES_COMPARED]
        if (len(twin) != len(number) and OSA.distance(number, twin) == 1) or number[-8:] == twin[-8:]
    }


def settle_emails(claims: list[Claim], reading: Reading) -> list[Claim]:
    labels = domain_labels(reading)
    groups = group_by(claims, lambda claim: claim.value)
    has_own = any(_is_own_domain(address, labels) for address in groups)
    kept = []
    for address, group in groups.items():
        box, _, domain = address.partition("@")
        at_home = domain == reading.site or _is_own_domain(address, labels)
        if box in cues("email.machine_boxes") or (is_placeholder(address) and domain != reading.site):
            continue
        claim = combine(group)
        if at_home:
            kept.append(replace(claim, confidence=min(0.99, 1 - (1 - claim.confidence) * OWN_DOMAIN_DOUBT)))
        elif own_claims(group, reading) and not _is_a_vendors(domain):
            if domain.partition(".")[0] in cues("email.public_domains"):
                kept.append(claim)
            elif not (has_own and all(other.page and is_legal_page(other.page) for other in group)):
                kept.append(replace(claim, confidence=claim.confidence - FOREIGN_DOMAIN_PENALTY * has_own))
    return _sure(best_first(kept))


def _is_own_domain(address: str, labels: tuple[str, ...]) -> bool:
    return any(squash(part).decode() in labels for part in address.partition("@")[2].split(".")[:-1])


def _is_a_vendors(domain: str) -> bool:
    return any(part in cues("owner.vendors") for part in domain.split(".")[:-1])


def settle_profiles(claims: list[Claim], reading: Reading) -> list[Claim]:
    """Of several accounts on one network, those named like the site win, or else those on most pages."""
    labels = domain_labels(reading)
    kept: list[Claim] = []
    for network in group_by(claims, lambda claim: claim.value.split("/")[2]).values():
        groups = group_by(network, lambda claim: claim.value)
        named = [g for profile, g in groups.items() if _is_named_like(handle_of(profile), labels)]
        kept += [
            replace(c, confidence=min(0.99, 1 - (1 - c.confidence) * OWN_DOMAIN_DOUBT)) for c in map(combine, named)
        ]
        others = [g for profile, g in groups.items() if g not in named and not _is_a_vendors_account(profile)]
        declared = [group for group in others if any(claim.method == "markup" for claim in group)]
        if not named and not declared and others:
            spread = [len({claim.page for claim in group}) for group in others]
            widest = [group for group, pages in zip(others, spread, strict=True) if pages == max(spread)]
            declared = [group for group in widest if len(widest) <= 2 and own_claims(group, reading)]
        kept += map(combine, declared)
    return best_first(kept)


def _is_named_like(handle: str, labels: tuple[str, ...]) -> bool:
    squashed = squash(handle).decode()
    return likeness(handle, labels) >= 0.5 or any(len(squashed) > 4 and squashed in label for label in labels)


def _is_a_vendors_account(profile: str) -> bool:
    handle = handle_of(profile)
    return cues("owner.vendors").found_in(handle.removesuffix("com")) or handle.endswith(("theme", "themes"))


def _sure(claims: list[Claim]) -> list[Claim]:
    return [claim for claim in claims if claim.confidence >= MIN_CONFIDENCE]
