"""Amounts of money in text, each tied to its currency sign and given a role."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from minerador.values.price_roles import REACH, Role, announces_new_price, joins_range, read_wording
from minerador.values.price_signs import NUMBER, currency_named, currency_of, read_number, signs_in

__all__ = ["Price", "Role", "currency_named", "currency_of", "find_prices", "parse_amount", "price_spans"]

_LONGEST_SIGN = 6
_CENTS_AFTER_SIGN = re.compile(r"[0-9]{2}(?![\w.,%€])")
_BARE_RANGE_END = re.compile(r" ?[-–] ?([0-9]{1,9})(?:[.,][0-9]{2})?(?![\w%]| ?[a-z%])")
_SCALE = re.compile(r"(?:[kKMB]|MM|m|bn)(?![\w²])")


class Price(NamedTuple):
    """`start` and `end` take in the sign. `unit` is what the amount buys, such as `kg` or `month`."""

    amount: Decimal
    currency: str | None
    start: int
    end: int
    role: Role = Role.CURRENT
    instalments: int | None = None
    unit: str | None = None


def find_prices(text: str, country: str | None = None) -> list[Price]:
    """Every amount that has a currency sign, in order. The country settles a bare `$` and a form like `3.350`."""
    amounts = list(_signed_amounts(text, country))
    prices: list[Price] = []
    for index, price in enumerate(amounts):
        left = amounts[index - 1].end if index else 0
        right = amounts[index + 1].start if index + 1 < len(amounts) else len(text)
        before, after = (
            text[max(left, price.start - REACH) : price.start],
            text[price.end : min(right, price.end + REACH)],
        )
        role, instalments, unit = read_wording(before, after)
        if (
            _SCALE.match(after)
            or (before in ("-", "+", "−") and not index)
            or before.endswith(("(+", " +", "(-", "<", "< "))
        ):
            role = Role.OTHER
        elif role is Role.CURRENT and (top := _BARE_RANGE_END.match(after)) and int(top[1]) > price.amount:
            role = Role.FROM
        prices.append(Price(price.amount, price.currency, price.start, price.end, role, instalments, unit))
        if index:
            prices[-2:] = _as_pair(prices[-2], prices[-1], before)
    return prices


def price_spans(text: str, country: str | None = None) -> list[tuple[int, int]]:
    """Where the amounts stand, without the cost of reading their roles."""
    return [(price.start, price.end) for price in _signed_amounts(text, country)]


def parse_amount(text: str, country: str | None = None) -> Decimal | None:
    """The one amount that a short text states, with or without a sign: what one would pay, if there are several."""
    if prices := find_prices(text, country):
        return next((price for price in prices if price.role in (Role.CURRENT, Role.FROM)), prices[0]).amount
    numbers = NUMBER.findall(text)
    return read_number(numbers[0], country) if len(numbers) == 1 else None


def _as_pair(first: Price, second: Price, between: str) -> tuple[Price, Price]:
    if first.role in (Role.CURRENT, Role.FROM) and first.currency == second.currency:
        if first.amount < second.amount and joins_range(between):
            return first._replace(role=Role.FROM, unit=first.unit or second.unit), second._replace(role=Role.OTHER)
        if first.amount > second.amount and second.role is Role.CURRENT and announces_new_price(between):
            return first._replace(role=Role.OLD), second
    return first, second


def _signed_amounts(text: str, country: str | None) -> Iterator[Price]:
    signs = signs_in(country)
    leading, trailing = _sign_patterns(country)
    taken = 0
    for number in NUMBER.finditer(text):
        start, end = number.span()
        if start < taken:
            continue
        digits = number[0]
        after = trailing.match(text, end)
        # The pattern is written backwards, which makes looking behind as cheap as looking ahead.
        if before := leading.match(text[max(taken, start - _LONGEST_SIGN - 5) : start][::-1]):
            currency = signs.before[before["sign"][::-1]]
            if before["code"]:
                currency = currency_named(before["code"][::-1]) or currency
            if before["point"]:
                digits = f"0.{digits}"
            if " " in digits and currency in ("USD", "GBP", "BRL"):
                digits = digits.partition(" ")[0]
                end, after = start + len(digits), None
            start -= before.end() if before["code"] and currency_named(before["code"][::-1]) else before.end("sign")
            if after and len(after["sign"]) == 3 and after["sign"].isupper() and after["sign"] != before["sign"][::-1]:
                currency, end = signs.after[after["sign"]], after.end()
        elif after and not (start > taken and text[start - 1].isalpha()):
            currency, end = signs.after[after["sign"]], after.end()
            cents = _CENTS_AFTER_SIGN.match(text, end) if after["sign"] == "€" else None
            if cents and digits.replace(" ", "").isdigit() and not after["gap"]:
                digits, end = f"{digits},{cents[0]}", cents.end()
            elif _sign_leads_next(text, after, digits):
                continue
        else:
            continue
        if (amount := read_number(digits, country, currency)) is not None:
            taken = end
            yield Price(amount, currency, start, end)


def _sign_leads_next(text: str, sign: re.Match[str], digits: str) -> bool:
    """In `size 2 $349` the sign belongs to the number after it."""
    following = text[sign.end() : sign.end() + 2]
    if following[:1].isdigit():
        return bool(sign["gap"]) or "$" in sign["sign"] or digits.isdigit()
    if not following.lstrip(" .")[:1].isdigit():
        return False
    later = NUMBER.match(text, sign.end() + 1)
    return not (later and text[later.end() : later.end() + _LONGEST_SIGN].lstrip().startswith(sign["sign"])) and (
        "$" in sign["sign"] or "£" in sign["sign"] or digits.isdigit()
    )


@cache
def _sign_patterns(country: str | None) -> tuple[re.Pattern[str], re.Pattern[str]]:
    def any_of(signs: Iterable[str]) -> str:
        ordered = sorted(signs, key=len, reverse=True)
        words = "|".join(re.escape(sign) for sign in ordered if sign[-1].isalpha())
        symbols = "|".join(re.escape(sign) for sign in ordered if not sign[-1].isalpha())
        return rf"(?P<sign>(?:{words})(?![A-Za-zÀ-ž])|{symbols})"

    signs = signs_in(country)
    backwards = any_of(sign[::-1] for sign in signs.before)
    return (
        re.compile(rf"(?:(?P<point>\.)(?=[$£])|\s{{0,2}}){backwards}(?: ?(?P<code>[A-Z]{{3}})\b)?"),
        re.compile(rf"(?:[.,]-)?(?P<gap>[ \xa0\u202f]?){any_of(signs.after)}"),
    )
