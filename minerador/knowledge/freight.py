"""Freight as users keep it: in a table of its own, or in a column of the list that they mined."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from minerador.knowledge.numbers import decimal_mark, is_ambiguous, read_number
from minerador.record.company import Column
from minerador.resources import resource
from minerador.text import fold
from minerador.values.price_signs import currency_named

_MONEY = re.compile(r"([^\d.,]{0,8}?)\s*([-−]?[\d.,](?:[\d.,'’\s]{0,24}\d)?)\s*([^\d]{0,8})")
_WORD = re.compile(r"[^\W_]+")
# Many countries write their own money so. It is then taken to be the product's currency.
_SHARED_SIGNS = ("$", "kr", "kr.", "¥")


@dataclass(frozen=True)
class FreightColumns:
    """Positions in a header."""

    amount: int
    destination: int | None
    currency: int | None
    named_currency: str | None
    """From a header such as `Freight (USD)`."""


@cache
def words() -> dict[str, list[str]]:
    return tomllib.loads(resource("kb", "columns.toml").read_text(encoding="utf-8"))


def column_called(header: Sequence[str], role: str) -> int | None:
    """The position of the first name listed for this role, leaving aside a currency after the name."""
    keys = [_header_key(name) for name in header]
    return next((keys.index(name) for name in words()[role] if name in keys), None)


def freight_columns(header: Sequence[str], *, is_freight_table: bool) -> FreightColumns | None:
    """A column called `amount` or `price` is freight only in a table that is known to be about freight."""
    amount = column_called(header, "freight")
    if amount is None and is_freight_table:
        amount = column_called(header, "amount")
    if amount is None:
        return None
    destination = column_called(header, "destination")
    if destination is None and is_freight_table:
        destination = column_called(header, "place")
    signs = re.findall(r"\b[A-Za-z]{3}\b|[A-Z]{0,2}[$€£]", header[amount].replace("_", " "))
    named = next(filter(None, map(_currency, signs)), None)
    return FreightColumns(amount, destination, column_called(header, "currency"), named)


def is_unknown(cell: str) -> bool:
    return _plain(cell) in words()["unknown"]


def without_sign(cell: str) -> str:
    """`R$ 30,00` gives `30,00`. Any other text stays as it is."""
    return _split_money(cell)[0]


def amounts_mark(cells: Iterable[str]) -> str | None:
    return decimal_mark(map(without_sign, cells))


def read_freight(row: Sequence[str], columns: FreightColumns, mark: str | None) -> tuple[Decimal, str | None] | None:
    """The amount and currency, or None where the cell says that it is unknown. ValueError says what is wrong."""
    cell = row[columns.amount]
    stated = row[columns.currency] if columns.currency is not None else ""
    if is_unknown(cell):
        return None
    if stated and not currency_named(stated):
        raise ValueError(f"{stated!r} is no currency; write a code such as USD")
    currency = _currency(stated) or columns.named_currency
    if _plain(cell) in words()["free"]:
        return Decimal(0), currency
    digits, signs = _split_money(cell)
    if is_ambiguous(digits) and mark is None:
        raise ValueError(f"{cell!r} could have thousands or decimals; write it with two decimals, or with no mark")
    amount = read_number(digits, mark)
    if amount is None or amount < 0:
        raise ValueError(f"{cell!r} is no amount of freight; write a number, or leave the cell empty if it is unknown")
    return amount, next(filter(None, map(_currency, signs)), currency)


def listed_freight(cells: Sequence[Column]) -> tuple[Decimal, str | None] | None:
    """The freight on a site's own row of the mined list, unless that row ties it to a destination."""
    columns = freight_columns([cell.name or "" for cell in cells], is_freight_table=False) if cells else None
    if columns is None or columns.destination is not None:
        return None
    try:
        return read_freight([cell.value or "" for cell in cells], columns, None)
    except ValueError:
        return None


def _split_money(cell: str) -> tuple[str, list[str]]:
    found = _MONEY.fullmatch(cell)
    signs = [sign.strip() for sign in (found[1], found[3]) if sign.strip()] if found else []
    return (found[2], signs) if found and all(map(currency_named, signs)) else (cell, [])


def _plain(cell: str) -> str:
    return " ".join(_WORD.findall(fold(cell)))


def _currency(sign: str) -> str | None:
    return None if not sign or sign in _SHARED_SIGNS else currency_named(sign)


def _header_key(name: str) -> str:
    tokens = _WORD.findall(re.sub(r"\([^()]*\)|\b[a-z]{0,2}\$", " ", fold(name)))
    return " ".join(token for token in tokens if not (len(token) == 3 and len(tokens) > 1 and currency_named(token)))
