"""Writes results to standard output, and everything else to standard error."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from minerador.cli.options import RowFormat
from minerador.tables.writing import cell_text, json_line, write_csv
from minerador.text import tidy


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
    cells = ([row.get(name) for name in columns] for row in chain(first, remaining))
    if row_format is RowFormat.CSV:
        write_csv(sys.stdout, columns, cells)
    else:
        _print_table(columns, [[tidy(cell_text(cell)) for cell in row] for row in cells])
    return count


def note(message: str) -> None:
    """Progress or a warning."""
    print(message, file=sys.stderr)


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
