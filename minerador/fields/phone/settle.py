"""Settles phones, faxes, e-mail addresses and social profiles: drops slips, leftovers and other people's."""

from dataclasses import replace

from rapidfuzz.distance import OSA

from minerador.fields.claim import Claim, Reading
from minerador.fields.email.value import is_placeholder
from minerador.fields.name.value import likeness, squash
from minerador.fields.ownership import belongs_to_another, is_legal_page
from minerador.fields.scanning import domain_labels, label_of, site_labels
from minerador.fields.social_profile.value import handle_of
from minerador.fields.weighing import MAX_CONFIDENCE, best_first, combine, group_by, one_per_value
from minerador.words import cues

MIN_CONFIDENCE = 0.5
CUED_PHONE = 0.84
"""Only a number that the text calls a phone is proposed with more confidence than this."""
OWN_NAME_DOUBT = 0.4
FOREIGN_DOMAIN_PENALTY = 0.2
MAX_CLAIMS_CHECKED = 4
MAX_VALUES_COMPARED = 200

_THEME_ENDINGS = ("theme", "themes", "templates")


def own_claims(claims: list[Claim], reading: Reading) -> list[Claim]:
    """The claims of the values that at least one place gives as the company's own."""
    kept: list[Claim] = []
    for group in group_by(claims, lambda claim: claim.value).values():
        sample = group[:: len(group) // MAX_CLAIMS_CHECKED + 1]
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
    """Numbers that no page shows and that are one slip from a shown one, with the number that each stands for."""
    shown = list(dict.fromkeys(c.value for c in claims if c.method == "text" and c.confidence >= MIN_CONFIDENCE))
    unseen = {claim.value for claim in claims}.difference(shown)
    return {number: twin for number in unseen for twin in shown[:MAX_VALUES_COMPARED] if _is_slip(number, twin)}


def _is_slip(number: str, shown: str) -> bool:
    """Numbers that differ only in their last digits are more often two lines of one company."""
    are_neighbours = len(number) == len(shown) and number[:-2] == shown[:-2]
    return number[-8:] == shown[-8:] or (OSA.distance(number, shown) == 1 and not are_neighbours)


def settle_emails(claims: list[Claim], reading: Reading) -> list[Claim]:
    """An address at the site's own domain is the company's wherever it stands; others must not be someone else's."""
    labels = site_labels(reading)
    groups = group_by(claims, lambda claim: claim.value)
    own = {address for address in groups if _is_at_home(address.partition("@")[2], labels, reading)}
    kept = []
    for address, group in groups.items():
        box, _, domain = address.partition("@")
        if box in cues("email.machine_boxes") or (is_placeholder(address) and domain != reading.site):
            continue
        claim = combine(group)
        if address in own:
            kept.append(_surer(claim))
        elif own_claims(group, reading) and not _is_a_vendors(domain) and not _is_an_authoritys(domain, group):
            if not own or domain.partition(".")[0] in cues("email.public_domains"):
                kept.append(claim)
            elif not _only_on_legal_pages(group) and not _is_left_by_a_theme(domain, group, labels):
                kept.append(replace(claim, confidence=claim.confidence - FOREIGN_DOMAIN_PENALTY))
    return _sure(best_first(kept))


def _is_at_home(domain: str, labels: tuple[str, ...], reading: Reading) -> bool:
    return domain == reading.site or label_of(domain) in labels


def _surer(claim: Claim) -> Claim:
    """The claim of a value that bears the site's own name."""
    return replace(claim, confidence=min(MAX_CONFIDENCE, 1 - (1 - claim.confidence) * OWN_NAME_DOUBT))


def _is_a_vendors(domain: str) -> bool:
    return any(part in cues("owner.vendors") or part.endswith(_THEME_ENDINGS) for part in domain.split(".")[:-1])


def _is_an_authoritys(domain: str, group: list[Claim]) -> bool:
    return any(part in cues("email.official_labels") for part in domain.split(".")[1:]) and _only_on_legal_pages(group)


def _only_on_legal_pages(group: list[Claim]) -> bool:
    return all(claim.page and is_legal_page(claim.page) for claim in group)


def _is_left_by_a_theme(domain: str, group: list[Claim], labels: tuple[str, ...]) -> bool:
    """Nobody proof-reads the address behind an icon, so one at a stranger's domain is the theme's default."""
    is_unseen = all(claim.method == "link" and claim.line is None for claim in group)
    return is_unseen and not any(label[:4] in domain for label in labels)


def settle_profiles(claims: list[Claim], reading: Reading) -> list[Claim]:
    """Of several accounts on one network, those named like the site or declared win, or else those on most pages."""
    labels = domain_labels(reading)
    kept: list[Claim] = []
    for network in group_by(claims, lambda claim: claim.value.split("/")[2]).values():
        chosen: list[Claim] = []
        unsure: list[list[Claim]] = []
        for profile, group in group_by(network, lambda claim: claim.value).items():
            if _is_named_like(handle_of(profile), labels):
                chosen.append(_surer(combine(group)))
            elif _is_a_vendors_account(profile):
                continue
            elif any(claim.method == "markup" for claim in group):
                chosen.append(combine(group))
            else:
                unsure.append(group)
        kept += chosen or [combine(group) for group in _most_widespread(unsure) if own_claims(group, reading)]
    return best_first(kept)


def _most_widespread(groups: list[list[Claim]]) -> list[list[Claim]]:
    """The accounts that most pages link to; none if many tie, as those of a team or of clients do."""
    spread = [len({claim.page for claim in group}) for group in groups]
    most = max(spread, default=0)
    widest = [group for group, pages in zip(groups, spread, strict=True) if pages == most]
    return widest if len(widest) <= 2 else []


def _is_named_like(handle: str, labels: tuple[str, ...]) -> bool:
    squashed = squash(handle).decode()
    return likeness(handle, labels) >= 0.5 or any(len(squashed) > 4 and squashed in label for label in labels)


def _is_a_vendors_account(profile: str) -> bool:
    handle = handle_of(profile)
    return cues("owner.vendors").found_in(handle.removesuffix("com")) or handle.endswith(_THEME_ENDINGS)


def _sure(claims: list[Claim]) -> list[Claim]:
    return [claim for claim in claims if claim.confidence >= MIN_CONFIDENCE]
