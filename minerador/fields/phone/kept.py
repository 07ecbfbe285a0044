"""Finds a site's kept phones again in its text, for the rules that ask whose each one is."""

import re
from collections.abc import Iterator

from minerador.fields.claim import Reading
from minerador.fields.phone.text import RUN
from minerador.fields.phone.value import SUBSCRIBER_DIGITS


def kept_phones_in(text: str, reading: Reading) -> Iterator[tuple[str, re.Match[str]]]:
    """Each with the run of digits that holds it."""
    by_ending = reading.once(_by_ending)
    for run in RUN.finditer(text) if by_ending else ():
        digits = "".join(filter(str.isdigit, run[0]))
        for end in range(SUBSCRIBER_DIGITS, len(digits) + 1):
            if alike := by_ending.get(digits[end - SUBSCRIBER_DIGITS : end]):
                # Branches in different areas often share their last digits.
                yield max(alike, key=lambda phone: sum(digits.endswith(phone[-n:], 0, end) for n in (8, 9, 10))), run


def _by_ending(reading: Reading) -> dict[str, list[str]]:
    phones: dict[str, list[str]] = {}
    for claim in reading.kept("phones"):
        phones.setdefault(claim.value[-SUBSCRIBER_DIGITS:], []).append(claim.value)
    return phones
