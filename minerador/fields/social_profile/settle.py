"""Chooses among the accounts on each network."""

from dataclasses import replace

from minerador.fields.claim import Reading
from minerador.fields.name.value import likeness, squash
from minerador.fields.ownership import own_claims
from minerador.fields.scanning import domain_labels
from minerador.fields.social_profile.value import handle_of
from minerador.fields.unsigned import MAX_CONFIDENCE, Claim, best_first, combine, group_by
from minerador.words import cues

OWN_NAME_DOUBT = 0.4

_THEME_ENDINGS = ("theme", "themes", "templates")


def settle(claims: list[Claim], reading: Reading) -> list[Claim]:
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


def _surer(claim: Claim) -> Claim:
    """The claim of a value that bears the site's own name."""
    return replace(claim, confidence=min(MAX_CONFIDENCE, 1 - (1 - claim.confidence) * OWN_NAME_DOUBT))
