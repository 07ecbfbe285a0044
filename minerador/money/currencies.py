"""Currencies, their signs, and how each country writes an amount."""

import re
import tomllib
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Any

from minerador.resources import resource

MAX_DIGITS = 15

# Spaces and apostrophes set thousands apart, but Spaniards also write 6'50 for six and a half.
NUMBER = re.compile(
    r"[0-9]{1,3}(?:[ \xa0\u202f'’][0-9]{3}(?![0-9])){1,4}(?:[.,][0-9]{1,2}(?![0-9]))?"
    r"|[0-9]{1,3}['’´][0-9]{2}(?![0-9])|[0-9]+(?:[.,][0-9]+)*"
)
_PLAIN = re.compile(rf"[0-9]{{1,{MAX_DIGITS}}}(?:\.[0-9]{{1,2}})?")
_RAISED_COMMA = re.compile(r"['’´](?=[0-9]{2}$)")
_SPACING = re.compile(r"[ \xa0\u202f'’]")
_GROUPED = re.compile(r"[0-9]+|[1-9][0-9]{0,2}(?:(?:\.[0-9]{3})+|(?:,[0-9]{2,3})*,[0-9]{3})")


@dataclass(frozen=True)
class Signs:
    """The signs that stand before and after an amount on one country's sites, with the currency each means there."""

    before: dict[str, str]
    after: dict[str, str]
    minor: str | None
    """The one among `after` that counts hundredths."""


def currency_of(country: str | None) -> str | None:
    """The ISO currency of an ISO country: `BR` gives `BRL`."""
    return _currencies().get((country or "").upper())


def currency_named(text: str | None, country: str | None = None) -> str | None:
    """The ISO currency that a code or a sign stands for."""
    text = (text or "").strip()
    if text.upper() in _table()["countries"]:
        return text.upper()
    signs = signs_in(country)
    return signs.before.get(text) or signs.after.get(text)


def minor_units(currency: str | None) -> int:
    """How many decimals its amounts are written with."""
    return 0 if currency in _table()["no_decimals"] else 3 if currency in _table()["three_decimals"] else 2


def country_using(currency: str | None) -> str | None:
    """The first country listed for a currency, by which its sign is read."""
    countries: str | None = _table()["countries"].get(currency)
    return countries[:2] if countries else None


@cache
def signs_in(country: str | None) -> Signs:
    table, local = _table(), currency_of(country)

    def meanings(section: str) -> dict[str, str]:
        return {sign: local if local and local in codes else codes[:3] for sign, codes in table[section].items()}

    either = {code: code for code in table["countries"] if code not in table["words_not_codes"]}
    either |= meanings("either_side") | dict.fromkeys(table["local"].get(country, ()), local or "")
    after = {sign: code for sign, code in either.items() if len(sign) > 1 or not sign.isalpha()}
    if minor := table["minor"].get(country):
        after[minor] = local or ""
    return Signs(either | meanings("before"), after | meanings("after"), minor)


def read_number(digits: str, country: str | None = None, currency: str | None = None) -> Decimal | None:
    """The value of a match of `NUMBER`, or None if it is no amount, as a date or a version is not."""
    if _PLAIN.fullmatch(digits):
        return Decimal(digits)
    if len(digits) > 2 * MAX_DIGITS:
        return None
    digits = _SPACING.sub("", _RAISED_COMMA.sub(",", digits))
    cut = max(digits.rfind("."), digits.rfind(","))
    whole, fraction = digits, ""
    if cut >= 0 and _is_decimal_mark(digits, cut, country, currency):
        whole, fraction = digits[:cut], digits[cut + 1 :]
    if not _GROUPED.fullmatch(whole):
        return None
    whole = whole.replace(".", "").replace(",", "")
    return Decimal(f"{whole}.{fraction}" if fraction else whole) if len(whole) <= MAX_DIGITS else None


def _is_decimal_mark(digits: str, cut: int, country: str | None, currency: str | None) -> bool:
    mark, whole = digits[cut], digits[:cut]
    if len(digits) - cut - 1 != 3:
        return True
    if mark in whole:
        return False
    if not whole.isdigit() or len(whole) > 3 or whole.startswith("0"):
        return True
    # What is left is like 3.350. Three decimals are rare, so only a firm convention makes it a fraction.
    table = _table()
    if currency in table["three_decimals"]:
        return mark == "."
    if currency in table["decimal_comma_currencies"] or (country and country in table["decimal_comma"].split()):
        return mark == "," and len(whole) == 1 and currency in (None, currency_of(country))
    return (
        mark == "." and currency != "EUR" and (country is not None or (len(whole) == 1 and currency in ("USD", "GBP")))
    )


@cache
def _currencies() -> dict[str, str]:
    return {country: code for code, countries in _table()["countries"].items() for country in countries.split()}


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(resource("ontology", "products", "currencies.toml").read_text(encoding="utf-8"))
