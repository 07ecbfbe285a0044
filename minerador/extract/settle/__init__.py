"""The settling step: from everything that the pages claim to the values that the record keeps."""

from collections.abc import Iterable

from minerador.fields.address.settle import settle_addresses
from minerador.fields.claim import Claim, Reading
from minerador.fields.name.settle import settle_names
from minerador.fields.phone.settle import own_claims, settle_emails, settle_numbers, settle_profiles
from minerador.fields.weighing import group_by, one_per_value


def settle(claims: Iterable[Claim], reading: Reading) -> list[Claim]:
    """One claim for each value that is kept, with its best evidence and final confidence, best first in each field."""
    by_field = group_by(claims, lambda claim: claim.field)
    names, legal_names, phones, faxes, whatsapp = (
        by_field.pop(field, []) for field in ("name", "legal_name", "phones", "faxes", "whatsapp")
    )
    kept = settle_names(names, legal_names, reading) + settle_numbers(phones, faxes, whatsapp, reading)
    for field, group in by_field.items():
        kept += _settle_field(field, group, reading)
    return kept


def _settle_field(field: str, claims: list[Claim], reading: Reading) -> Iterable[Claim]:
    if field == "emails":
        return settle_emails(claims, reading)
    if field == "social_profiles":
        return settle_profiles(claims, reading)
    if field == "tax_ids":
        return one_per_value(own_claims(claims, reading))
    if field == "description":
        return one_per_value(claims)[:1]
    if field == "addresses":
        return settle_addresses(claims, reading)
    if field == "products":
        # Imported late, since that package imports this one.
        from minerador.fields.product.settle import merge_products

        return merge_products(claims, reading)
    return one_per_value(claims)
