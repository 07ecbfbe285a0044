"""Tells the company's e-mail addresses from placeholders, leftovers and other people's."""

from minerador.fields.claim import Claim, Reading, best_first, group_by, merged
from minerador.fields.email.value import is_placeholder
from minerador.fields.name.domain import label_of, site_labels
from minerador.fields.ownership import belongs_to_vendor, merged_if_own
from minerador.fields.page_topics import legal_pages
from minerador.words import cues


def settle(claims: list[Claim], reading: Reading) -> list[Claim]:
    """An address at the site's own domain is the company's wherever it stands; others must not be someone else's."""
    domains = {claim.value.partition("@")[2] for claim in claims if not claim.refusal}
    own = {domain for domain in domains if domain == reading.site or label_of(domain) in reading.once(site_labels)}
    settled = []
    for address, group in group_by(claims, lambda claim: claim.value).items():
        box, _, domain = address.partition("@")
        claim = merged(group).noting(at_own_domain=True) if domain in own else _elsewhere(group, bool(own), reading)
        if box in cues("email.machine_boxes"):
            claim = claim.refused("it is a mailbox for the site's upkeep")
        if is_placeholder(address) and domain != reading.site:
            claim = claim.refused("it is a template's address")
        settled.append(claim)
    return best_first(settled)


def _elsewhere(group: list[Claim], has_own_domain: bool, reading: Reading) -> Claim:
    domain = group[0].value.partition("@")[2]
    first, *rest = domain.split(".")
    is_strange = has_own_domain and first not in cues("email.public_domains")
    is_official = any(part in cues("email.official_labels") for part in rest)
    # Nobody proof-reads the address behind an icon, so one at a stranger's domain is the theme's default.
    is_unseen = all(claim.method == "link" and claim.line is None for claim in group)
    claim = merged_if_own(group, reading).noting(
        only_on_legal_pages=(is_strange or is_official) and {c.page for c in group} <= reading.once(legal_pages),
        only_behind_icon=is_strange and is_unseen and not any(own[:4] in domain for own in reading.once(site_labels)),
    )
    return claim.refused("it is a vendor's" if any(map(belongs_to_vendor, [first, *rest[:-1]])) else None)
