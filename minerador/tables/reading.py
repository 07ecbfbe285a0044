"""Reads a table as users save it, and finds its header."""

import re
import warnings
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Literal, NamedTuple
from unicodedata import normalize

from minerador.errors import MineradorError
from minerador.tables.decoding import read_text
from minerador.tables.delimited import delimited_rows
from minerador.tables.json_rows import json_rows
from minerador.tables.row import Row, Tab, Warn
from minerador.text import fold, tidy, xml_safe

__all__ = ["HEADER_SEARCH_ROWS", "Row", "Table", "read_rows", "read_table", "read_text"]

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
HEADER_SEARCH_ROWS = 30
_LONGEST_NAME = 100
_JSON_START = re.compile(rb'\s*(?:(?:#|//|```).*+\s++)*+[\s\[]*\{\s*"')
_NUMBER_WITH_COMMA = re.compile(r"[^\d,]{0,4}\d{1,3}(?:\.\d{3})*,(?:\d{3}(?:\.\d+)?|\d\d?)[^\d,]{0,4}")
_PADDING = " \t\r\n\xa0\u200b\u202f\u3000\ufeff"
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_EXCEL_TEXT = re.compile(r'="([^"]*)"|\'([=+\-@].*)', re.S)


class Sample(NamedTuple):
    """A sheet whose first rows have been read, to find its header by."""

    sheet: str
    start: list[Row]
    rest: Iterator[Row]


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: Iterator[Row]
    """Each has at least as many cells as there are columns."""

    def column(self, *names: str) -> int | None:
        """The position of the first of these names, whatever its case, accents or spacing."""
        keys = [_key(column) for column in self.columns]
        return next((keys.index(_key(name)) for name in names if _key(name) in keys), None)


def read_table(path: Path, wanted: Collection[str] = (), warn: Warn = warnings.warn) -> Table:
    """The header is the first row with the most `wanted` names, on any sheet; else the first row of full width."""
    keys = {_key(name) for name in wanted}
    samples = read_samples(path, HEADER_SEARCH_ROWS, warn)
    for sample in samples:
        hits = [len(keys & {_key(cell) for cell in row.cells if len(cell) < _LONGEST_NAME}) for row in sample.start]
        if any(hits):
            warn_of_other_sheets(path, samples, sample, warn)
            header = _best_header(sample.start, hits)
            for row in sample.start[header:]:
                _unsplit(path, row, sample.start[header])
            return _table(sample.start, header, (_unsplit(path, row, sample.start[header]) for row in sample.rest))
    warn_of_other_sheets(path, samples, samples[0], warn)
    return _table(samples[0].start, _first_full_row(samples[0].start), samples[0].rest)


def read_rows(path: Path, warn: Warn = warnings.warn) -> Iterator[Row]:
    """Every row that is not blank, from the first sheet that has any."""
    first = read_samples(path, 1, warn)[0]
    return chain(first.start, first.rest)


def read_samples(path: Path, size: int, warn: Warn) -> list[Sample]:
    """Each visible sheet that is not blank, less its blank rows. There is at least one."""
    tabs = ((tab.name, _cleaned(tab.rows)) for tab in read_tabs(path, warn))
    if samples := [Sample(name, start, rows) for name, rows in tabs if (start := list(islice(rows, size)))]:
        return samples
    raise MineradorError(f"{path} is empty")


def warn_of_other_sheets(path: Path, samples: list[Sample], chosen: Sample, warn: Warn) -> None:
    if others := [repr(sample.sheet) for sample in samples if sample is not chosen]:
        warn(f"{path}: only the sheet {chosen.sheet!r} is read, not {', '.join(others)}")


def read_tabs(path: Path, warn: Warn) -> Iterator[Tab]:
    """The rows as they stand."""
    match kind_of(path):
        case "workbook":
            from minerador.tables.workbook import sheets

            yield from sheets(path)
        case "json":
            yield Tab("", json_rows(path))
        case "delimited":
            yield Tab("", delimited_rows(path, warn))


def kind_of(path: Path) -> Literal["workbook", "json", "delimited"]:
    """The content decides, not the name."""
    try:
        with path.open("rb") as file:
            start = file.read(4096)
    except OSError as error:
        raise MineradorError(f"cannot read {path}: {error.strerror}") from error
    if start.startswith(_WORKBOOK_SIGNATURES):
        return "workbook"
    return "json" if _JSON_START.match(start.translate(None, b"\0\xef\xbb\xbf\xfe\xff")) else "delimited"


def _cleaned(rows: Iterator[Row]) -> Iterator[Row]:
    for row in rows:
        cells = [_cell(text) for text in row.cells]
        if (any(cells) or row.links) and not _is_code_fence(cells):
            yield Row(row.number, cells, row.links)


def _is_code_fence(cells: list[str]) -> bool:
    """Left around a table that was copied from a chat or a README."""
    return len(cells) == 1 and cells[0].startswith("```")


def _cell(text: str) -> str:
    text = normalize("NFC", xml_safe(_COLOUR_CODE.sub("", text))).strip(_PADDING)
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


def _unsplit(path: Path, row: Row, header: Row) -> Row:
    """Refuses a row that runs past its header because the comma of a number was taken for a separator."""
    if len(row.cells) > len(header.cells):
        for joined in filter(_NUMBER_WITH_COMMA.fullmatch, map(",".join, pairwise(row.cells))):
            cause = f"the row has more cells than the header; if {joined} is one number, put it in quotes"
            raise MineradorError(f"{path}, line {row.number}: {cause}")
    return row


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", fold(name))
