"""Merges the spellings of each address, keeps branches apart, and drops what is not the company's."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from minerador.extract.addresses import MAP_LINK
from minerador.extract.claim import Claim, Reading
from minerador.extract.settle.ownership import belongs_to_another
from minerador.extract.settle.weighing import best_first, combine, group_by
from minerador.values.address import Address
from minerador.values.addresses.assembly import NO_LOCALITY
from minerador.values.addresses.comparing import Likeness, is_placeholder

MAX_ADDRESSES = 500


@dataclass
class _Branch:
    likeness: Likeness
    claims: list[Claim] = field(default_factory=list)


def settle_addresses(claims: Sequence[Claim], reading: Reading) -> list[Claim]:
    """One claim for each place, holding the parts of all its spellings, best first."""
    own = [claim for claim in claims if not is_placeholder(claim.value) and not belongs_to_another(claim, reading)]
    branches = _branches(own)
    written = [group for group in branches if any(_is_whole(claim) and claim.method != MAP_LINK for claim in group)]
    kept = written or [group for group in branches if any(map(_is_whole, group))][:1] or branches[:1]
    return best_first(map(_merged, kept))


def _is_whole(claim: Claim) -> bool:
    return claim.confidence > NO_LOCALITY


def _branches(claims: Sequence[Claim]) -> list[list[Claim]]:
    """Each spelling joins the first surer one that it fits, so a vague spelling never ties two branches together."""
    branches: list[_Branch] = []
    for address, group in group_by(best_first(claims), lambda claim: claim.value).items():
        likeness = Likeness.of(address)
        if branch := next((each for each in branches if each.likeness.is_same(likeness)), None):
            branch.claims += group
        elif len(branches) < MAX_ADDRESSES:
            branches.append(_Branch(likeness, group))
    return [branch.claims for branch in branches]


def _merged(claims: Sequence[Claim]) -> Claim:
    """A map service respells streets and towns, so its version only fills gaps."""
    ranked = sorted(claims, key=lambda claim: (claim.method == MAP_LINK, -claim.confidence))
    spellings: list[Address] = list(dict.fromkeys(claim.value for claim in ranked))
    parts = {name: next(filter(None, (getattr(each, name) for each in spellings)), None) for name in Address.__slots__}
    numbered = (each.street for each in spellings if any(map(str.isdigit, each.street or "")))
    address = replace(Address(**parts), street=next(numbered, parts["street"]))
    if address.district == address.city:
        address = replace(address, district=None)
    return replace(combine(claims), value=address)
