"""Reads a table as users save it, and finds its header."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from minerador.errors import MineradorError
from minerador.tables.decoding import read_text
from minerador.tables.delimited import delimited_rows
from minerador.tables.json_rows import json_rows
from minerador.tables.row import Row
from minerador.text import fold, tidy, xml_safe

__all__ = ["Row", "Table", "read_rows", "read_sheets", "read_table", "read_text"]

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_HEADER_SEARCH_ROWS = 30
_PADDING = " \t\r\n\xa0\u200b\u202f\u3000\ufeff"
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_EXCEL_TEXT = re.compile(r'="([^"]*)"|\'([=+\-@].*)', re.S)


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: Iterator[Row]
    """Each has at least as many cells as there are columns."""

    def column(self, *names: str) -> int | None:
        """The position of the first of these names, whatever its case, accents or spacing."""
        keys = [_key(column) for column in self.columns]
        return next((keys.index(_key(name)) for name in names if _key(name) in keys), None)


def read_table(path: Path, wanted: Collection[str] = ()) -> Table:
    """The header is the first row with the most `wanted` names, on any sheet; else the first row of full width."""
    keys = {_key(name) for name in wanted}
    fallback = None
    for rows in read_sheets(path):
        start = list(islice(rows, _HEADER_SEARCH_ROWS))
        if not start:
            continue
        hits = [len(keys & {_key(cell) for cell in row.cells if len(cell) < 100}) for row in start]
        if any(hits):
            return _table(start, _best_header(start, hits), rows)
        fallback = fallback or _table(start, _first_full_row(start), rows)
    if fallback is None:
        raise MineradorError(f"{path} is empty")
    return fallback


def read_rows(path: Path) -> Iterator[Row]:
    """Every row that is not blank, from the first sheet that has any."""
    for rows in read_sheets(path):
        if first := next(rows, None):
            return chain([first], rows)
    return iter(())


def read_sheets(path: Path) -> Iterator[Iterator[Row]]:
    """The rows of each visible sheet; a text file is one sheet. The content decides the format, not the name."""
    try:
        with path.open("rb") as file:
            start = file.read(4096)
    except OSError as error:
        raise MineradorError(f"cannot read {path}: {error.strerror}") from error
    if start.startswith(_WORKBOOK_SIGNATURES):
        from minerador.tables.workbook import sheets

        return map(_cleaned, sheets(path))
    is_json = re.match(rb'\s*(?:(?:#|//|```).*+\s++)*+[\s\[]*\{\s*"', start.translate(None, b"\0\xef\xbb\xbf\xfe\xff"))
    return iter([_cleaned(json_rows(path) if is_json else delimited_rows(path))])


def _cleaned(rows: Iterator[Row]) -> Iterator[Row]:
    for row in rows:
        cells = [_cell(text) for text in row.cells]
        if (any(cells) or row.links) and not _is_code_fence(cells):
            yield Row(row.number, cells, row.links)


def _is_code_fence(cells: list[str]) -> bool:
    """Left around a table that was copied from a chat or a README."""
    return len(cells) == 1 and cells[0].startswith("```")


def _cell(text: str) -> str:
    text = xml_safe(_COLOUR_CODE.sub("", text)).strip(_PADDING)
    guarded = _EXCEL_TEXT.fullmatch(text) if text.startswith(("=", "'")) else None
    return (guarded[1] or guarded[2] or "") if guarded else text


def _best_header(start: list[Row], hits: list[int]) -> int:
    # A title such as "Sites" may be a wanted name too, but it stands above the first full row.
    full = _first_full_row(start)
    return max(range(len(start)), key=lambda index: (hits[index], index >= full or start[index].filled > 1, -index))


def _first_full_row(start: list[Row]) -> int:
    usual = max(Counter(row.filled for row in start).items(), key=lambda pair: (pair[1] * min(pair[0], 3), pair[0]))[0]
    return next(index for index, row in enumerate(start) if row.filled >= usual - (usual > 3))


def _table(start: list[Row], header: int, rest: Iterator[Row]) -> Table:
    names = start[header].cells
    width = max(index + 1 for row in start[header:] for index, cell in enumerate(row.cells) if cell or not index)
    columns = [tidy(name) for name in (names + [""] * width)[:width]]
    # Files joined end to end repeat their header.
    body = (row for row in chain(start[header + 1 :], rest) if row.cells != names)
    return Table(columns, (_fitted(row, width) for row in body))


def _fitted(row: Row, width: int) -> Row:
    cells = row.cells if any(row.cells[width:]) else (row.cells + [""] * width)[:width]
    return row._replace(cells=cells)


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", fold(name))
