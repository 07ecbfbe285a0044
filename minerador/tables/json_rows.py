"""Rows of a JSON Lines file, or of one JSON array of objects."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from minerador.errors import MineradorError
from minerador.tables.decoding import read_text
from minerador.tables.row import Row
from minerador.tables.writing import cell_text

_BETWEEN_OBJECTS = re.compile(r"(?:[\s,\[\]\ufeff\x1a]++|(?:#|//|```).*)*+")


def json_rows(path: Path) -> Iterator[Row]:
    """First a header with every key that any object has. A list becomes one cell, joined by semicolons."""
    objects = [(number, {key: cell_text(value) for key, value in held.items()}) for number, held in _objects(path)]
    keys = list({key: None for _, held in objects for key in held})
    yield Row(0, keys)
    for number, held in objects:
        yield Row(number, [held.get(key, "") for key in keys])


def _objects(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    text = read_text(path)
    decoder = json.JSONDecoder(strict=False, parse_float=str, parse_int=str)
    start = end = 0
    number = 1
    while (gap := _BETWEEN_OBJECTS.match(text, end)) and gap.end() < len(text):
        number += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            held, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise MineradorError(f"{path}, line {error.lineno}: not JSON: {error.msg}") from error
        except RecursionError as error:
            raise MineradorError(f"{path}, line {number}: nested too deeply") from error
        if not isinstance(held, dict):
            raise MineradorError(f"{path}, line {number}: each row must be a JSON object")
        yield number, held
