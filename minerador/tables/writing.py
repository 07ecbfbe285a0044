"""Writes rows so that text stays text."""

import csv
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, TextIO

_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
# JSON may hold these bare, but a terminal would obey them.
_CONTROL = re.compile("[\x7f-\x9f]")
_NUMBER = re.compile(r"-\d+(?:\.\d+)?")


def _json_default(value: Any) -> str:
    return format(value, "f") if isinstance(value, Decimal) else str(value)


_encode = json.JSONEncoder(ensure_ascii=False, default=_json_default).encode


def json_line(row: Mapping[str, Any]) -> str:
    """One line of JSON Lines, with money as a decimal string."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", _encode(row)) + "\n"


def cell_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list | tuple):
        return "; ".join(map(cell_text, value))
    return _encode(value) if isinstance(value, dict) else _json_default(value)


def write_csv(out: TextIO, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    writer = csv.writer(out)
    if columns:
        writer.writerow(map(inert_cell, columns))
    writer.writerows(map(inert_cell, row) for row in rows)


def inert_cell(value: Any) -> str:
    """A cell that a spreadsheet would run as a formula gets an apostrophe in front."""
    text = cell_text(value)
    return "'" + text if text.startswith(_FORMULA_START) and not _NUMBER.fullmatch(text) else text
