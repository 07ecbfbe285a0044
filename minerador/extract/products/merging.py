"""Joins what several places say of one product."""

from collections.abc import Iterable

from minerador.extract.claim import Claim, Reading


def merge_products(claims: Iterable[Claim], reading: Reading) -> list[Claim]:
    return list({claim.value: claim for claim in claims}.values())
