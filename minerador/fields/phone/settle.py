"""Settles phones, faxes and WhatsApp numbers: drops slips and other people's."""

from dataclasses import replace

from rapidfuzz.distance import OSA

from minerador.fields.claim import Reading
from minerador.fields.ownership import own_claims
from minerador.fields.unsigned import Claim, one_per_value

MIN_CONFIDENCE = 0.5
CUED_PHONE = 0.84
"""Only a number that the text calls a phone is proposed with more confidence than this."""
MAX_VALUES_COMPARED = 200


def settle(proposed: list[Claim], reading: Reading) -> list[Claim]:
    """Phones, faxes and WhatsApp numbers are settled together, since one number may be proposed as any of them."""
    phones, faxes, whatsapp = ([c for c in proposed if c.field == name] for name in ("phones", "faxes", "whatsapp"))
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


def _sure(claims: list[Claim]) -> list[Claim]:
    return [claim for claim in claims if claim.confidence >= MIN_CONFIDENCE]
