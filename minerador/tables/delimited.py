"""Rows of a CSV file, whatever its separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, tee
from pathlib import Path

from minerador.errors import MineradorError
from minerador.tables.decoding import open_text
from minerador.tables.row import Row, Warn

MAX_CELL_CHARACTERS = 10_000_000

_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 200
DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?\s*$', re.I)


def delimited_rows(path: Path, warn: Warn) -> Iterator[Row]:
    """Every record, blank ones too."""
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    with open_text(path) as file:
        sample = list(islice(file, _SAMPLE_LINES))
        separator = separator_of(sample)
        if sample and DECLARED_SEPARATOR.match(sample[0]):
            sample[0] = "\n"
        quoting = csv.QUOTE_NONE if separator == "\t" and not _quotes_pair_up(sample, "\t") else csv.QUOTE_MINIMAL
        # The mark after the last line comes back as a row of its own, unless an open quote swallows it.
        lines, copies = tee(chain(sample, file, ["\0"]))
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, quoting=quoting)  # type: ignore[arg-type]
        number = 1
        try:
            for cells in reader:
                if cells == ["\0"]:
                    return
                if len(record := list(islice(copies, reader.line_num + 1 - number))) > 1:
                    _check_quotes(record, separator, f"{path}, line {number}", warn)
                yield Row(number, cells)
                number = reader.line_num + 1
        except csv.Error as error:
            raise MineradorError(f"{path}, line {number}: {error}") from error


def separator_of(lines: list[str]) -> str:
    declared = DECLARED_SEPARATOR.match(lines[0]) if lines else None
    return declared[1] if declared else _separator(lines[:_SAMPLE_LINES])


def _check_quotes(record: list[str], separator: str, place: str, warn: Warn) -> None:
    """A record of several lines has a line break in a cell, or else a stray quote that ran on to the next one."""
    closed = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', "".join(record))
    try:
        [cells] = csv.reader([closed], delimiter=separator, skipinitialspace=True, strict=True)
    except csv.Error:
        raise MineradorError(f"{place}: a quote is opened and never closed") from None
    if len(cells) > 1 and all(line.count(separator) >= len(cells) - 1 for line in record):
        warn(f"{place}: a quote makes one row of {len(record)} lines that each look like a row; is it a stray one?")


def _separator(sample: list[str]) -> str:
    """The separator that cuts the most rows into the same number of cells."""

    def fit(separator: str) -> tuple[float, int]:
        try:
            rows = [row for row in csv.reader(sample, delimiter=separator, skipinitialspace=True) if any(row)]
        except csv.Error:
            return 0, 0
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if not widths:
            return 0, 0
        width, count = widths.most_common(1)[0]
        # Rows may be short, but seldom longer than the first full one; and decimal commas leave the header whole.
        first = next(len(row) for row in rows if len(row) > 1)
        fitting = sum(number for cells, number in widths.items() if cells <= max(first, width))
        return (count + fitting) / len(rows), -_SEPARATORS.index(separator)

    fits = {separator: fit(separator) for separator in _SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best][0] else ","


def _quotes_pair_up(sample: list[str], separator: str) -> bool:
    try:
        for _ in csv.reader(sample, delimiter=separator, strict=True):
            pass
    except csv.Error as error:
        return len(sample) == _SAMPLE_LINES and "end of data" in str(error)
    return True
