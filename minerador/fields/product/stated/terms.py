"""Amounts, stock states and texts, as they are written for machines."""

import html
import re
from decimal import Decimal
from functools import cache

from minerador.fields.product.shown.details import shortened
from minerador.money.amounts import parse_amount
from minerador.text import tidy
from minerador.words import section

_POINT_NUMBER = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,20})?(?:[eE]\+?[0-9])?")
_HTML_TAG = re.compile(r"<[^<>]*(?:>|$)")
_NOT_LETTERS = re.compile("[^a-z]")


def amount_of(text: str | None, country: str | None) -> Decimal | None:
    """Machines get a point whatever the country, though sites also put their visible text there."""
    if not text:
        return None
    if not _POINT_NUMBER.fullmatch(text):
        return parse_amount(text[:200], country) or None
    amount = Decimal(f"{Decimal(text):f}")
    # Floats leak as 19.989999999.
    is_float = len(str(amount).partition(".")[2]) > 3 and amount < 10**15
    return (is_float and round(amount, 2)) or amount or None


def stock_state(text: str | None) -> str | None:
    """schema.org's term for `https://schema.org/InStock`, `schema:InStock`, `IN_STOCK` and the like."""
    last = (text or "").rstrip("/").rpartition("/")[2].rpartition(":")[2]
    return _states().get(_NOT_LETTERS.sub("", last.lower()))


def plain(markup: str) -> str:
    return tidy(html.unescape(markup))


def summary(description: str | None) -> str | None:
    """The start of a description, which may be HTML."""
    return shortened(plain(_HTML_TAG.sub(" ", description[:1000]))) if description else None


@cache
def _states() -> dict[str, str]:
    return {word: state for state, words in section("offer.states").items() for word in (state.lower(), *words)}
