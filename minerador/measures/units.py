"""Units by their names in every language, and numbers as products' names write them."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from minerador.text import fold
from minerador.words import entries, section

PIECE = "piece"
UNITS = ("kg", "l", "m", "m2", PIECE)
NUMBER = r"(?:[0-9]{1,2}[ -])?[1-7][/⁄][2348](?![0-9])|[0-9]{1,7}(?:[.,][0-9]{1,4})?|(?<![\w.])\.[0-9]{1,3}"

_METRIC = {
    "kg": {"kg": "1", "g": "0.001", "t": "1000"},
    "l": {"l": "1", "dl": "0.1", "cl": "0.01", "ml": "0.001"},
    "m": {"m": "1", "cm": "0.01", "mm": "0.001"},
    "m2": {"m2": "1"},
}
# The pint is the British one, since it is British shops that sell by it. The other volumes are those of the US.
_CUSTOMARY = {
    "kg": {"lb": "0.45359237", "oz": "0.028349523125"},
    "l": {"fl_oz": "0.0295735295625", "gal": "3.785411784", "qt": "0.946352946", "pint": "0.56826125"},
    "m": {"ft": "0.3048", "yd": "0.9144"},
    "m2": {"sq_ft": "0.09290304"},
}
_FRACTION = re.compile(r"(?:([0-9]+)[ -])?([0-9])[/⁄]([0-9])")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_PLACES = Decimal("0.000001")


class Quantity(NamedTuple):
    amount: Decimal
    unit: str
    """One of `UNITS`."""

    def __str__(self) -> str:
        return f"{self.amount:f} {self.unit}"

    def times(self, factor: Decimal | int) -> "Quantity":
        amount = round(self.amount * factor / _PLACES) * _PLACES
        return Quantity(Decimal(f"{amount.normalize():f}"), self.unit)


class Unit(NamedTuple):
    size: Quantity
    metric: bool


def unit_named(name: str) -> Quantity | None:
    """What one of this unit is: `Grams` gives 0.001 kg, and `pcs` one piece."""
    unit = units().get(unit_key(name))
    if unit is None and unit_key(name) in map(unit_key, entries("measures.counts.pieces")):
        return Quantity(Decimal(1), PIECE)
    if unit is None and unit_key(name) in map(unit_key, entries("measures.dozen")):
        return Quantity(Decimal(12), PIECE)
    return unit.size if unit else None


def unit_key(name: str) -> str:
    return re.sub(r"[\s.]", "", fold(name))


@cache
def units() -> dict[str, Unit]:
    names = section("measures.units")
    return {
        unit_key(name): Unit(Quantity(Decimal(size), base), table is _METRIC)
        for table in (_METRIC, _CUSTOMARY)
        for base, sizes in table.items()
        for unit, size in sizes.items()
        for name in names[unit]
    }


def any_of(*lists: str) -> str:
    """A pattern for any word of these lists of `ontology/words/measures/`."""
    return pattern_of(entry for name in lists for entry in entries(f"measures.{name}"))


def pattern_of(words: Iterable[str]) -> str:
    written = sorted({fold(word) for word in words}, key=lambda word: (-len(word), word))
    return "(?:" + "|".join(r"[.\s-]{0,2}".join(map(re.escape, word.split())) for word in written) + ")"


def number(text: str, unit: Unit | None = None) -> Decimal:
    """`1.250` is a thousand and more of grams or feet, but one and a quarter of kilograms or litres."""
    if fraction := _FRACTION.fullmatch(text):
        return int(fraction[1] or 0) + Decimal(fraction[2]) / Decimal(fraction[3])
    large_unit = unit and unit.metric and unit.size.amount >= 1 and unit.size.unit != "m"
    if _THOUSANDS.fullmatch(text) and (text.endswith("000") or not large_unit):
        return Decimal(re.sub("[.,]", "", text))
    return Decimal(text.replace(",", "."))
