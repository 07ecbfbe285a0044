"""Freight as users keep it: in a table of its own, or in a column of the list that they mined."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice

from minerador.fields.name.value import name_key
from minerador.knowledge.keys import phrase
from minerador.knowledge.numbers import decimal_mark, is_ambiguous, read_number
from minerador.money.currencies import currency_named, currency_of
from minerador.places.areas import is_place
from minerador.record.company import Company
from minerador.text import fold, tidy
from minerador.words import cues, entries, words_of

_MONEY = re.compile(r"([^\d.,]{0,8}?)\s*([-−]?[\d.,](?:[\d.,'’\s]{0,24}\d)?)\s*([^\d]{0,8})")
_SAMPLE_CELLS = 20
# Many countries write their own money so.
_SHARED_SIGNS = ("$", "kr", "kr.", "¥")


@dataclass(frozen=True)
class FreightColumns:
    """Positions in a header."""

    amount: int
    destination: int | None
    currency: int | None
    sign: str
    """From a header such as `Freight (USD)`."""
    region: int | None = None
    """A column that says in which state the destination lies."""


@dataclass(frozen=True)
class Charge:
    destination: str | None
    """None for anywhere."""
    amount: Decimal
    signs: tuple[str, ...]
    """Those of the cell, of the currency column and of the header, in that order."""

    def arguments(self, country: str | None) -> tuple[str | None, Decimal, str | None]:
        """Destination, amount and currency, for a company of this country. No currency stands for the product's."""
        for sign in sorted(self.signs, key=_SHARED_SIGNS.__contains__):
            currency = currency_named(sign, country)
            # A `$` is a Canadian supplier's own dollar, but never a German supplier's euro.
            if sign not in _SHARED_SIGNS or (country and currency != currency_of(country)):
                return self.destination, self.amount, currency
        return self.destination, self.amount, None


def column_called(header: Sequence[str], *roles: str) -> int | None:
    """The position of the first name listed for these roles, leaving aside a currency after the name."""
    keys = [_header_key(name) for name in header]
    return next((keys.index(name) for role in roles for name in entries(f"freight.{role}") if name in keys), None)


def freight_columns(header: Sequence[str], *, is_freight_table: bool) -> FreightColumns | None:
    """A column called `amount` or `price` is freight only in a table that is known to be about freight."""
    amount = column_called(header, "freight")
    if amount is None and is_freight_table:
        amount = column_called(header, "amount")
    if amount is None:
        return None
    destination, region = column_called(header, "destination"), None
    if destination is None and is_freight_table:
        destination, region = column_called(header, "place"), column_called(header, "region")
    signs = re.findall(r"\b[A-Za-z]{3}\b|[A-Z]{0,2}[$€£]", header[amount].replace("_", " "))
    sign = min(filter(currency_named, signs), key=_SHARED_SIGNS.__contains__, default="")
    return FreightColumns(amount, destination, column_called(header, "currency"), sign, region)


def names_destination(heading: str) -> bool:
    return cues("freight.served").found_in(heading) and may_name_destination(heading)


def may_name_destination(heading: str) -> bool:
    return not cues("freight.origin", "freight.notes").found_in(heading)


def are_places(cells: Iterable[str]) -> bool:
    """Whether most of the first few are."""
    sample = list(islice(dict.fromkeys(filter(_place_or_none, cells)), _SAMPLE_CELLS))
    return 2 * sum(map(is_place, sample)) > len(sample)


def destination_of(row: Sequence[str], columns: FreightColumns) -> str | None:
    """None for anywhere."""
    if columns.destination is None:
        return None
    place = _place_or_none(row[columns.destination])
    if columns.region is None or columns.region == columns.destination:
        return place
    region = _place_or_none(row[columns.region])
    return f"{place}, {region}" if place and region and is_place(f"{place}, {region}") else place or region


def is_unknown(cell: str) -> bool:
    return not words_of(cell) or cell in cues("freight.unknown")


def is_free(cell: str) -> bool:
    return cell in cues("freight.free")


def without_sign(cell: str) -> str:
    """`R$ 30,00` gives `30,00`. Any other text stays as it is."""
    return _split_money(cell)[0]


def amounts_mark(cells: Iterable[str]) -> str | None:
    return decimal_mark(map(without_sign, cells))


def read_freight(row: Sequence[str], columns: FreightColumns, mark: str | None) -> Charge | None:
    """None where the cell says that it is unknown. ValueError says what is wrong."""
    cell = row[columns.amount]
    stated = row[columns.currency] if columns.currency is not None else ""
    if is_unknown(cell):
        return None
    if stated and not currency_named(stated):
        raise ValueError(f"{stated!r} is no currency; write a code such as USD")
    digits, signs = ("0", []) if is_free(cell) else _split_money(cell)
    if is_ambiguous(digits) and mark is None:
        raise ValueError(f"{cell!r} could have thousands or decimals; write it with two decimals, or with no mark")
    amount = read_number(digits, mark)
    if amount is None or amount < 0:
        raise ValueError(f"{cell!r} is no amount of freight; write a number, or leave the cell empty if it is unknown")
    return Charge(destination_of(row, columns), amount, tuple(filter(None, (*signs, stated, columns.sign))))


def listed_freight(company: Company) -> tuple[str | None, Decimal | None, str | None] | None:
    """The destination, amount and currency on a site's own row of the mined list. An `n/a` has no amount."""
    header, row = _listed_row(company)
    columns = freight_columns(header, is_freight_table=False) if header else None
    if columns is None:
        return None
    if columns.destination is None:
        served = (index for index, name in enumerate(header) if names_destination(name) and are_places([row[index]]))
        columns = replace(columns, destination=next((index for index in served if index != columns.amount), None))
    # Several rows of one company were joined, and nothing tells which amount went with which destination.
    if columns.destination is not None and any(header.count(name) > 1 for name in header):
        return None
    try:
        charge = read_freight(row, columns, None)
    except ValueError:
        return None
    if charge is None:
        return (destination_of(row, columns), None, None) if row[columns.amount] else None
    return charge.arguments(home_country(company))


def home_country(company: Company) -> str | None:
    return company.country or next((address.country for address in company.addresses if address.country), None)


def known_as(company: Company) -> set[str]:
    """The keys under which a table finds it: its sites, its names, and what the mined list calls it."""
    header, row = _listed_row(company)
    listed = column_called(header, "company", "name") if header else None
    names = filter(None, (company.name, company.legal_name, None if listed is None else row[listed]))
    return {company.site, *company.aliases, *(key for name in names for key in name_keys(name))}


def name_keys(name: str) -> list[str]:
    """The name's words, and then the looser key that leaves out its legal form. Neither looks like a site."""
    return [key for key in (phrase(name), f"~{name_key(name)}") if key.strip("~ ")]


def _listed_row(company: Company) -> tuple[list[str], list[str]]:
    return [cell.name or "" for cell in company.columns], [cell.value or "" for cell in company.columns]


def _split_money(cell: str) -> tuple[str, list[str]]:
    found = _MONEY.fullmatch(cell)
    signs = [sign.strip() for sign in (found[1], found[3]) if sign.strip()] if found else []
    return (found[2], signs) if found and all(map(currency_named, signs)) else (cell, [])


def _place_or_none(cell: str) -> str | None:
    return tidy(cell) if words_of(cell) and cell not in cues("freight.anywhere") else None


def _header_key(name: str) -> str:
    tokens = words_of(re.sub(r"\([^()]*\)|\b[a-z]{0,2}\$", " ", fold(name)))
    return " ".join(token for token in tokens if not (len(token) == 3 and len(tokens) > 1 and currency_named(token)))
