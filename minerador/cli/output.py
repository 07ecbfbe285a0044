"""Writes results to standard output, and everything else to standard error."""

import io
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, BinaryIO, cast

from minerador.cli.options import RowFormat
from minerador.tables.writing import cell_text, json_line, write_csv
from minerador.text import tidy

_MONEY = frozenset("price old_price net_price unit_price freight delivered cost fee free_over total".split())
_AMOUNT = re.compile(r"(\d+)(?:\.(\d+))?")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def print_rows(rows: Iterable[Mapping[str, Any]], row_format: RowFormat, columns: Sequence[str] = ()) -> int:
    """Print the rows and return their number. Without `columns`, the first row's keys are the columns."""
    count = 0

    def counted() -> Iterable[Mapping[str, Any]]:
        nonlocal count
        for row in rows:
            count += 1
            yield row

    remaining = iter(counted())
    if row_format is RowFormat.JSONL:
        sys.stdout.writelines(map(json_line, remaining))
        return count
    first = [row] if (row := next(remaining, None)) is not None else []
    columns = columns or [name for row in first for name in row]
    cells = (_cells(row, columns) for row in chain(first, remaining))
    if row_format is RowFormat.CSV:
        shown = ([printable(cell) for cell in row] for row in cells) if sys.stdout.isatty() else cells
        write_csv(sys.stdout, columns, shown)
    else:
        _print_table(list(map(printable, columns)), [[printable(tidy(cell)) for cell in row] for row in cells])
    return count


def _cells(row: Mapping[str, Any], columns: Sequence[str]) -> list[str]:
    """Money gets the decimals of the row's currency."""
    cells = [cell_text(row.get(name)) for name in columns]
    if isinstance(currency := row.get("currency") or row.get("Currency"), str):
        from minerador.money.currencies import minor_units

        for index, name in enumerate(columns):
            if name.lower() in _MONEY and (amount := _AMOUNT.fullmatch(cells[index])):
                decimals = (amount[2] or "").rstrip("0").ljust(minor_units(currency), "0")
                cells[index] = f"{amount[1]}.{decimals}".rstrip(".")
    return cells


def note(message: str) -> None:
    """Progress or a warning."""
    print(printable(message), file=sys.stderr)


def warn(message: str) -> None:
    note(f"warning: {message}")


def printable(text: str) -> str:
    """With a mark in place of each character that a terminal would obey."""
    return _CONTROL.sub("\ufffd", text)


def result_stream() -> BinaryIO:
    """Standard output for UTF-8. A pipe or a file gets it as it is, and a terminal as `printable` would leave it."""
    return cast(BinaryIO, _Terminal()) if sys.stdout.isatty() else sys.stdout.buffer


class _Terminal(io.RawIOBase):
    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        sys.stdout.write(printable(bytes(data).decode()))
        return len(data)


def _print_table(columns: Sequence[str], rows: list[list[str]]) -> None:
    if not rows or not columns:
        return
    if sys.stdout.isatty() and len(rows) <= 1000:
        _print_wrapped(columns, rows)
        return
    # A pipe gets whole values on one line each, which grep can use; it is also far quicker.
    widths = [min(60, max(map(len, column))) for column in zip(columns, *rows, strict=True)]
    for row in (columns, *rows):
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def _print_wrapped(columns: Sequence[str], rows: list[list[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name in columns:
        table.add_column(Text(name), overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    Console().print(table)
