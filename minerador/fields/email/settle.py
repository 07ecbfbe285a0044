"""Drops placeholders, leftovers and other people's e-mail addresses."""

from dataclasses import replace

from minerador.fields.claim import Reading
from minerador.fields.email.value import is_placeholder
from minerador.fields.ownership import is_legal_page, own_claims
from minerador.fields.scanning import label_of, site_labels
from minerador.fields.unsigned import MAX_CONFIDENCE, Claim, best_first, combine, group_by
from minerador.words import cues

MIN_CONFIDENCE = 0.5
OWN_NAME_DOUBT = 0.4
FOREIGN_DOMAIN_PENALTY = 0.2

_THEME_ENDINGS = ("theme", "themes", "templates")


def settle(claims: list[Claim], reading: Reading) -> list[Claim]:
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


def _sure(claims: list[Claim]) -> list[Claim]:
    return [claim for claim in claims if claim.confidence >= MIN_CONFIDENCE]
