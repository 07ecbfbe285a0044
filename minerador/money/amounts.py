"""Amounts of money in text, each tied to its currency sign and given a role."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache
from itertools import groupby, islice
from typing import NamedTuple

from minerador.money.currencies import NUMBER, Signs, currency_named, currency_of, read_number, signs_in
from minerador.money.roles import PAYABLE, REACH, Role, announces_new_price, joins_range, read_wording

__all__ = ["PAYABLE", "Price", "Role", "currency_named", "currency_of", "find_prices", "parse_amount", "signed_digits"]

_LONGEST_SIGN = 6
_CENTS_AFTER_SIGN = re.compile(r"[0-9]{2}(?![\w.,%€])")
_HUNDREDTHS = re.compile(r"(?<![\w-])[1-9][0-9][a-z](?!\.?\w)")
"""`50p`, but not `720p` or `10p.m.`"""
_BARE_RANGE_END = re.compile(r" ?[-–] ?([0-9]{1,9})(?:[.,][0-9]{2})?(?![\w%]| ?[%x]| (?!per )[a-z])")
_NEXT_NUMBER = re.compile(rf"[ .]?(?:{NUMBER.pattern})")
_WITH_CENTS = re.compile(r"[.,][0-9]{2}$")
_CODE = re.compile("[A-Z]{3}")
_NEVER_SPACED = ("USD", "GBP", "BRL")
"""After these a space ends the amount: `$5 100 sheets` is five dollars."""
_SCALE = re.compile(r"(?:[kKMB]|MM|m|bn)(?:(?![\w²])|(?=[A-Z][a-z]))")


class Price(NamedTuple):
    """`start` and `end` take in the sign. `unit` is what the amount buys, such as `kg` or `month`."""

    amount: Decimal
    currency: str | None
    start: int
    end: int
    role: Role = Role.CURRENT
    instalments: int | None = None
    unit: str | None = None


_Written = tuple[str, str, int, int]
"""The digits, the currency, and the start and end."""


def find_prices(text: str, country: str | None = None) -> list[Price]:
    """Every amount that has a currency sign, in order. The country settles a bare `$` and a form like `3.350`."""
    amounts = list(_signed_amounts(text, country))
    prices: list[Price] = []
    for index, (amount, currency, start, end) in enumerate(amounts):
        left = prices[-1].end if index else 0
        right = amounts[index + 1][2] if index + 1 < len(amounts) else len(text)
        before, after = text[max(left, start - REACH) : start], text[end : min(right, end + REACH)]
        role, instalments, unit = read_wording(before, after)
        if (
            _SCALE.match(after)
            or (before in ("-", "+", "−") and not index)
            or before.endswith(("(+", " +", "(-", "<", "< "))
        ):
            role = Role.OTHER
        elif role is Role.CURRENT and (top := _BARE_RANGE_END.match(after)) and int(top[1]) > amount:
            role, end = Role.FROM, end + top.end()
        prices.append(Price(amount, currency, start, end, role, instalments, unit))
        if index:
            prices[-2:] = _as_pair(prices[-2], prices[-1], before)
    return prices


def signed_digits(text: str, country: str | None = None) -> list[tuple[int, int]]:
    """The spans, in order, where a sign touches a digit. Every amount has one, and no number is read to find them."""
    leading, trailing = _sign_patterns(country)
    spans, size = [match.span() for match in trailing.finditer(text)], len(text)
    taken = {end for _, end in spans}
    leads = (match for match in leading.finditer(text[::-1]) if size - match.start("sign") not in taken)
    return sorted(spans + [(size - match.end("sign"), size - match.start()) for match in leads])


def parse_amount(text: str, country: str | None = None) -> Decimal | None:
    """The one amount that a short text states, with or without a sign: what one would pay, if there are several."""
    if prices := find_prices(text, country):
        return next((price for price in prices if price.role in PAYABLE), prices[0]).amount
    numbers = list(islice(NUMBER.finditer(text), 2))
    if len(numbers) != 1 or text[: numbers[0].start()].strip() in ("-", "−"):
        return None
    return read_number(numbers[0][0], country)


def _as_pair(first: Price, second: Price, between: str) -> tuple[Price, Price]:
    if first.role in PAYABLE and first.currency == second.currency:
        if first.amount < second.amount and joins_range(between):
            return first._replace(role=Role.FROM, unit=first.unit or second.unit), second._replace(role=Role.OTHER)
        if first.amount > second.amount and second.role is Role.CURRENT and announces_new_price(between):
            return first._replace(role=Role.OLD), second
    return first, second


def _signed_amounts(text: str, country: str | None) -> Iterator[tuple[Decimal, str, int, int]]:
    signs = signs_in(country)
    leading, trailing = _sign_patterns(country)
    backwards, size, taken = text[::-1], len(text), 0
    for number in NUMBER.finditer(text):
        start, end = number.span()
        if start < taken:
            continue
        after = trailing.match(text, end - 1)
        before = leading.match(backwards, size - 1 - start, size - taken)
        if before and (before["sign"][::-1].lower() != "euro" or _WITH_CENTS.search(number[0])):
            digits, currency, start, end = _after_sign(number, before, after, signs)
        elif after and after["sign"] == signs.minor:
            if not _HUNDREDTHS.match(text, start):
                continue
            digits, currency, end = f"0.{number[0]}", signs.after[after["sign"]], after.end()
        elif after and not (start > taken and text[start - 1].isalpha()) and not _sign_leads_next(number, after):
            digits, currency, start, end = _before_sign(number, after, signs)
        else:
            continue
        if (amount := read_number(digits, country, currency)) is not None:
            taken = end
            yield amount, currency, start, end


def _after_sign(number: re.Match[str], sign: re.Match[str], after: re.Match[str] | None, signs: Signs) -> _Written:
    """As in `$19`, `$.99`, `NZD $19` and `$19 CAD`. `sign` was matched backwards."""
    digits, end = number[0], number.end()
    point, symbol, code = sign.groups("")
    coded = code and signs.before.get(code[::-1])
    currency = coded or signs.before[symbol[::-1]]
    if " " in digits and currency in _NEVER_SPACED:
        digits = digits.partition(" ")[0]
        end = number.start() + len(digits)
    elif after and _CODE.fullmatch(after["sign"]) and not _CODE.fullmatch(symbol):
        currency, end = signs.after[after["sign"]], after.end()
    start = len(number.string) - sign.end("code" if coded else "sign")
    return f"0.{digits}" if point else digits, currency, start, end


def _before_sign(number: re.Match[str], sign: re.Match[str], signs: Signs) -> _Written:
    """As in `19,90 €` and `19€90`."""
    digits, end = number[0], sign.end()
    if cents := _cents_after(number, sign):
        digits, end = f"{digits},{cents[0]}", cents.end()
    return digits, signs.after[sign["sign"]], number.start(), end


def _cents_after(number: re.Match[str], sign: re.Match[str]) -> re.Match[str] | None:
    whole_euros = sign["sign"] == "€" and not sign["gap"] and number[0].replace(" ", "").isdigit()
    return _CENTS_AFTER_SIGN.match(number.string, sign.end()) if whole_euros else None


def _sign_leads_next(number: re.Match[str], sign: re.Match[str]) -> bool:
    """In `size 2 $349` the sign belongs to the number after it, but in `12 € 14 €` each number has its own."""
    text = number.string
    following = _NEXT_NUMBER.match(text, sign.end())
    if not following or _cents_after(number, sign):
        return False
    has_its_own = text[following.end() : following.end() + _LONGEST_SIGN].lstrip().startswith(sign["sign"])
    return not has_its_own and (sign["sign"][-1] in "$£" or number[0].isdigit())


@cache
def _sign_patterns(country: str | None) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Each matches a number's outermost digit and the sign beside it.

    The first is for the reversed text, which makes looking behind as cheap as looking ahead.
    """
    signs = signs_in(country)
    leading, trailing = _any_sign(sign[::-1] for sign in signs.before), _any_sign(signs.after)
    return (
        re.compile(rf"[0-9](?:(?P<point>\.)(?=[$£])|\s{{0,2}}+){leading}(?: ?(?P<code>[A-Z]{{3}})\b)?"),
        re.compile(rf"[0-9](?:[.,]-)?+(?P<gap>[ \xa0\u202f]?+){trailing}"),
    )


def _any_sign(signs: Iterable[str]) -> str:
    """The longest sign that is no part of a word. Grouped by their first characters, few need to be tried."""
    ordered = sorted(signs, key=lambda sign: (sign[0], not sign[-1].isalpha(), -len(sign)))
    groups = {
        re.escape(first): "|".join(re.escape(sign[1:]) for sign in group)
        for first, group in groupby(ordered, lambda sign: sign[0])
    }
    either = "|".join(f"{first}(?:{rests})" for first, rests in groups.items())
    return rf"(?=[{''.join(groups)}])(?P<sign>(?:{either})(?!(?<=[^\W\d_])[A-Za-zÀ-ž]))"
