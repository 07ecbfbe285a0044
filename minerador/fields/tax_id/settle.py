"""Drops the tax numbers of other firms."""

from minerador.fields.claim import Claim, Reading, one_per_value
from minerador.fields.ownership import own_claims


def settle(claims: list[Claim], reading: Reading) -> list[Claim]:
    own = {claim.value for claim in own_claims(claims, reading)}
    return [claim.refused(None if claim.value in own else "it is someone else's") for claim in one_per_value(claims)]
