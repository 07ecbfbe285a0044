"""Reads a list of things to buy, from a user's table or from Python values."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from minerador.errors import MineradorError
from minerador.knowledge.numbers import decimal_mark, is_ambiguous, read_number
from minerador.measures import UNITS, Quantity, unit_named
from minerador.measures.units import PIECE
from minerador.tables.reading import read_rows, read_table
from minerador.text import tidy
from minerador.words import cues, entries

MOST_ITEMS = 1000
LARGEST_QUANTITY = 1_000_000

Listed = str | PathLike[str] | Mapping[str, object] | Iterable[str | Sequence[object] | Mapping[str, object]]
"""A file, or items such as `"flour"`, `("flour", 5, "kg")` and `{"item": "flour", "quantity": 5}`."""

_COLUMNS = ("item", "quantity", "unit")
_WITH_UNIT = re.compile(r"[x×]?\s*([-−]?[0-9.,][0-9.,'’\s]*)[x×]?\s*([^\W\d].*)?", re.I)


class Item(NamedTuple):
    words: str
    amount: Decimal
    unit: str | None
    """One of `UNITS`, or None for packs as they are sold."""


class _Line(NamedTuple):
    place: str
    item: str
    quantity: str
    unit: str


def read_list(listed: Listed, warn: Callable[[str], None]) -> list[Item]:
    lines: list[_Line] = []
    for line in _of_file(Path(listed), warn) if isinstance(listed, str | PathLike) else _of_values(listed):
        if len(lines) == MOST_ITEMS:
            raise MineradorError(f"a list holds at most {MOST_ITEMS:,} items")
        lines.append(line)
    is_file = isinstance(listed, str | PathLike)
    mark = decimal_mark(_number_and_unit(line)[0] for line in lines) if is_file else "."
    totals: dict[tuple[str, str | None], Decimal] = {}
    for line in lines:
        if line.item in cues("freight.totals"):
            warn(f"{line.place} is a total, and is left out")
            continue
        if not line.quantity and is_file and any(each.quantity for each in lines):
            warn(f"{line.place} has no quantity, which is taken as 1")
        words, amount, unit = _item(line, mark)
        if not (words and amount):
            warn(f"{line.place} has {'a quantity of 0' if words else 'no item'}, and is left out")
            continue
        if (words, unit) in totals:
            warn(f"{line.place}: {words!r} is listed again, and its quantities are added")
        totals[words, unit] = totals.get((words, unit), 0) + amount
    if not totals:
        raise MineradorError(f"{listed if is_file else 'the list'} has nothing to buy")
    return [Item(words, amount, unit) for (words, unit), amount in totals.items()]


def _of_file(path: Path, warn: Callable[[str], None]) -> Iterator[_Line]:
    """With no header, the columns are item, quantity and unit."""
    names = [entries(f"shopping.{column}") for column in _COLUMNS]
    table = read_table(path, [name for each in names for name in each], warn)
    positions, rows = [table.column(*each) for each in names], table.rows
    if positions[0] is None:
        if any(each is not None for each in positions) or not _WITH_UNIT.fullmatch([*table.columns, ""][1] or "1"):
            raise MineradorError(f"{path} has no column called item; its columns are {', '.join(table.columns)}")
        positions, rows = [0, 1, 2], read_rows(path, lambda _: None)
    elif positions[1] is None and len(table.columns) > 1:
        warn(f"{path} has no column called quantity, so one of each item is bought")
    for row in rows:
        cells = [row.cells[at] if at is not None and at < len(row.cells) else "" for at in positions]
        if any(cells):
            yield _Line(f"{path}, row {row.number}", *cells)


def _of_values(listed: Mapping[str, object] | Iterable[object]) -> Iterator[_Line]:
    for number, each in enumerate(listed.items() if isinstance(listed, Mapping) else listed, 1):
        if isinstance(each, Mapping) and (unknown := [key for key in each if key not in _COLUMNS]):
            raise MineradorError(f"item {number} has the key {unknown[0]!r}; the keys are {', '.join(_COLUMNS)}")
        values = [each.get(column) for column in _COLUMNS] if isinstance(each, Mapping) else each
        cells = [*values, None, None] if isinstance(values, list | tuple) else [values, None, None]
        yield _Line(f"item {number}", *("" if cell is None else str(cell) for cell in cells[: len(_COLUMNS)]))


def _number_and_unit(line: _Line) -> tuple[str, str]:
    """The quantity's cell may hold its unit: `5 kg`."""
    found = _WITH_UNIT.fullmatch(line.quantity)
    if not found or read_number(line.quantity, ".") is not None:
        return line.quantity or "1", line.unit
    return found[1].strip(), found[2] or line.unit


def _item(line: _Line, mark: str | None) -> Item:
    number, unit = _number_and_unit(line)
    amount = read_number(number, mark)
    if amount is None and is_ambiguous(number):
        raise MineradorError(f"{line.place}: {number} can be read in two ways; write it without a thousands mark")
    if amount is None or not 0 <= amount <= LARGEST_QUANTITY:
        raise MineradorError(f"{line.place}: {line.quantity!r} is no quantity from 0 to {LARGEST_QUANTITY:,}")
    if not unit or unit in cues("shopping.packs"):
        return Item(tidy(line.item), amount, None)
    size = unit_named(unit) or (Quantity(Decimal(1), PIECE) if unit in cues("shopping.pieces") else None)
    if size is None:
        raise MineradorError(f"{line.place}: {unit!r} is no unit; use {', '.join(UNITS)}, g, ml, lb, pack or the like")
    return Item(tidy(line.item), *size.times(amount))
