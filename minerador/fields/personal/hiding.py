"""Tells whether a text gives away one of a record's personal contacts."""

import re
from collections.abc import Iterable

from minerador.fields.phone.value import SUBSCRIBER_DIGITS


def is_quoted_in(text: str, contacts: Iterable[str]) -> bool:
    lowered, digits = text.lower(), re.sub(r"\D", "", text)
    return any(_names_mailbox(lowered, c) if "@" in c else c[-SUBSCRIBER_DIGITS:] in digits for c in contacts)


def _names_mailbox(text: str, address: str) -> bool:
    """The address may be spelt out, as in `ana [at] larkfield [dot] example`."""
    box, _, domain = address.partition("@")
    return bool(re.search(rf"{re.escape(box)}\W*(?:[a-z]{{2,9}}\W+)?{re.escape(domain.partition('.')[0])}", text))
