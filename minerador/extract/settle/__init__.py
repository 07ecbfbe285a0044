"""The settling step: from everything that the pages claim to the values that the record keeps."""

from collections.abc import Iterable

from minerador.extract.claim import Claim, Reading
from minerador.extract.settle.weighing import group_by, one_per_value


def settle(claims: Iterable[Claim], reading: Reading) -> list[Claim]:
    """One claim for each value that is kept, with its best evidence and final confidence, best first in each field."""
    by_field = group_by(claims, lambda claim: claim.field)
    return [kept for field, group in by_field.items() for kept in _settle_field(field, group, reading)]


def _settle_field(field: str, claims: list[Claim], reading: Reading) -> Iterable[Claim]:
    # Imported here because both modules use this package's weighing.
    if field == "addresses":
        from minerador.extract.settle.addresses import settle_addresses

        return settle_addresses(claims, reading)
    if field == "products":
        from minerador.extract.products.merging import merge_products

        return merge_products(claims, reading)
    return one_per_value(claims)
