"""Checks the tables of exchange rates and tax rates, which the shipped rules calculate with."""

import re
from collections.abc import Sequence
from decimal import Decimal

from minerador.knowledge.numbers import read_number
from minerador.knowledge.user_table import UserTable
from minerador.money.currencies import currency_named
from minerador.places.countries import country_code

_PERCENTAGE = re.compile(r"[0-9]+(?:[.,][0-9]+)? *%")


def checked_rates(table: UserTable, line: int, values: Sequence[object]) -> Sequence[object]:
    """A row's values, with its currencies as the records write them. Any other table's stay as they are."""
    if table.name == "exchange_rate":
        return _exchange_rate(table, line, values)
    # Only warnings: a table of this name may be older than the rule, and mean something else.
    if table.name == "tax_rate" and (cause := _idle_tax_rate(table, line, values)):
        table.warn(line, f"{cause}, so no price gets this tax")
    return values


def _exchange_rate(table: UserTable, line: int, values: Sequence[object]) -> Sequence[object]:
    match values:
        case [source, target, rate]:
            # One word makes text of its whole column, and only that row is at fault.
            if (read_number(str(rate), ".") or 0) <= 0:
                table.refuse(line, "the rate must be a number above 0, in the third column")
            if [name.lower() for name in table.header[:2]] == ["to", "from"]:
                table.warn(line, f"this is read as 1 {source} for {rate} {target}; put the column from first")
            return [*(_currency(table, line, code) for code in (source, target)), rate]
    if line == table.rows[0].number:
        table.warn(line, "no price is converted unless the table has just the columns from, to and rate")
    return values


def _currency(table: UserTable, line: int, code: object) -> object:
    if currency_named(upper := str(code).upper()) == upper:
        return upper
    table.warn(line, f"{code or ''!r} is no currency; write a code such as USD")
    return code


def _idle_tax_rate(table: UserTable, line: int, values: Sequence[object]) -> str | None:
    *where, rate = values
    if len(where) > 1:
        return "the table has more columns than a country and a percentage" if line == table.rows[0].number else None
    if not (isinstance(rate, int | Decimal) or _PERCENTAGE.fullmatch(str(rate))):
        return "the rates in the table are not all like 20, nor all like 20%"
    if where and country_code(place := str(where[0])) != place and not table.snapshot.companies_called(place):
        return f"{place!r} is neither a mined site nor a country's code, such as {country_code(place) or 'GB'}"
    return None
