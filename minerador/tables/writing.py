"""Writes rows so that text stays text."""

import csv
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, TextIO

_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
_NUMBER = re.compile(r"-\d+(?:\.\d+)?")


def _json_default(value: Any) -> str:
    return format(value, "f") if isinstance(value, Decimal) else str(value)


_encode = json.JSONEncoder(ensure_ascii=False, default=_json_default).encode


def json_line(row: Mapping[str, Any]) -> str:
    """One line of JSON Lines, with money as a decimal string."""
    return _encode(row) + "\n"


def cell_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list | tuple):
        return "; ".join(map(cell_text, value))
    return _encode(value) if isinstance(value, dict) else _json_default(value)


def write_csv(out: TextIO, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """A cell that a spreadsheet would run as a formula gets an apostrophe in front."""
    writer = csv.writer(out)
    if columns:
        writer.writerow(map(_inert, columns))
    writer.writerows([_inert(cell_text(cell)) for cell in row] for row in rows)


def _inert(text: str) -> str:
    return "'" + text if text.startswith(_FORMULA_START) and not _NUMBER.fullmatch(text) else text
