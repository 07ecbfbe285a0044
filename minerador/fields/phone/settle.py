"""Settles phones, faxes and WhatsApp numbers together, since one number may be proposed as any of them."""

from dataclasses import replace

from rapidfuzz.distance import OSA

from minerador.fields.claim import Claim, Reading, best_first, group_by
from minerador.fields.ownership import merged_if_own

MAX_VALUES_COMPARED = 200
"""A slip is sought among the first numbers only. One that is missed stays as the site wrote it."""


def settle(proposed: list[Claim], reading: Reading) -> list[Claim]:
    mended = _mended_spellings([claim for claim in proposed if not claim.refusal])
    claims = [replace(claim, value=mended[claim.value]) if claim.value in mended else claim for claim in proposed]
    groups = group_by(claims, lambda claim: (claim.field, claim.value))
    settled = {key: merged_if_own(group, reading) for key, group in groups.items()}
    for (field, number), fax in settled.items():
        is_fax = field == "faxes" and fax.is_sure_enough and not fax.refusal and ("whatsapp", number) not in groups
        phones = groups.get(("phones", number), ())
        if is_fax and phones and not any(_calls_it_a_phone(claim) for claim in phones):
            settled["phones", number] = settled["phones", number].refused("it is a fax")
    return best_first(settled.values())


def _calls_it_a_phone(claim: Claim) -> bool:
    return "after_label" in claim.signs and not claim.refusal


def _mended_spellings(claims: list[Claim]) -> dict[str, str]:
    """Numbers that no page shows and that are one slip from a shown one, with the number that each stands for."""
    shown = list(dict.fromkeys(claim.value for claim in claims if claim.method == "text" and claim.is_sure_enough))
    unseen = {claim.value for claim in claims}.difference(shown)
    return {number: twin for number in unseen for twin in shown[:MAX_VALUES_COMPARED] if _is_slip(number, twin)}


def _is_slip(number: str, shown: str) -> bool:
    """Numbers that differ only in their last digits are more often two lines of one company."""
    are_neighbours = len(number) == len(shown) and number[:-2] == shown[:-2]
    return number[-8:] == shown[-8:] or (OSA.distance(number, shown) == 1 and not are_neighbours)
