"""Rows of a CSV file, whatever its separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from minerador.errors import MineradorError
from minerador.tables.decoding import open_text
from minerador.tables.row import Row

MAX_CELL_CHARACTERS = 10_000_000

_SEPARATORS = "\t;,|"
_SAMPLE_LINES = 200
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?\s*$', re.I)


def delimited_rows(path: Path) -> Iterator[Row]:
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    with open_text(path) as file:
        sample = list(islice(file, _SAMPLE_LINES))
        if sample and (declared := _DECLARED_SEPARATOR.match(sample[0])):
            separator, sample[0] = declared[1], "\n"
        else:
            separator = _separator(sample)
        quoting = csv.QUOTE_NONE if separator == "\t" and not _quotes_pair_up(sample, "\t") else csv.QUOTE_MINIMAL
        # The mark after the last line comes back as a row of its own, unless an open quote swallows it.
        lines = chain(sample, file, ["\0"])
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, quoting=quoting)  # type: ignore[arg-type]
        number = 1
        try:
            for cells in reader:
                if cells == ["\0"]:
                    return
                if cells and cells[-1].endswith("\0") and reader.line_num > number:
                    raise MineradorError(f"{path}, line {number}: a quote is opened and never closed")
                yield Row(number, cells)
                number = reader.line_num + 1
        except csv.Error as error:
            raise MineradorError(f"{path}, line {number}: {error}") from error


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
