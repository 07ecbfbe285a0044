"""Parts a PDF page into regions in reading order: columns that stand side by side are read one after the other."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean

from minerador.page.pdf.phrases import Phrase

LEAST_ROWS = 3
LEAST_LEVEL_SHARE = 0.6
"""In one table, at least this share of the rows reach across a gap between columns."""
LEAST_PROSE_LENGTH = 30
LEAST_NAME_LENGTH = 6
MAX_GUTTERS_TRIED = 40
MAX_DEPTH = 12

Row = list[Phrase]

_ENDS_IN_AMOUNT = re.compile(r"(?:[$€£]\s?\d[\d.,]*|\d[.,](?:\d\d|[-–]+)|\d\s?[$€£])\W{0,3}(?:\w{1,4}\W?)?$|^\d{1,4}$")


def rows_of(phrases: Sequence[Phrase]) -> list[Row]:
    rows: list[Row] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.top + phrase.bottom):
        if rows and rows[-1][0].is_level_with(phrase):
            rows[-1].append(phrase)
        else:
            rows.append([phrase])
    return [sorted(row, key=lambda phrase: phrase.left) for row in rows]


def is_priced(row: Row) -> bool:
    return bool(_ENDS_IN_AMOUNT.search(row[-1].text))


def regions(phrases: Sequence[Phrase], depth: int = 0) -> Iterator[list[Row]]:
    rows = rows_of(phrases)
    partings = [(end - start, -x, start) for x in _gutters(phrases) for start, end in _parted_bands(rows, x)]
    if not partings or depth == MAX_DEPTH:
        yield rows
        return
    length, negated, start = max(partings)
    above, band, below = ([p for row in part for p in row] for part in _cut(rows, start, start + length))
    for part in (above, [p for p in band if p.left < -negated], [p for p in band if p.left >= -negated], below):
        yield from regions(part, depth + 1) if part else ()


def _cut(rows: list[Row], start: int, end: int) -> tuple[list[Row], ...]:
    return rows[:start], rows[start:end], rows[end:]


def _gutters(phrases: Sequence[Phrase]) -> list[int]:
    """Where a column may begin: just left of the long phrases that start with a word."""
    names = sorted((p for p in phrases if _is_name(p)), key=lambda phrase: -len(phrase.text))
    return list(dict.fromkeys(int(name.left // 4) * 4 - 1 for name in names))[:MAX_GUTTERS_TRIED]


def _parted_bands(rows: list[Row], x: int) -> Iterator[tuple[int, int]]:
    """The runs of rows that nothing crosses at `x`, and whose two sides are not one table."""
    start = 0
    for is_crossed, run in groupby(rows, key=lambda row: any(p.left < x < p.right for p in row)):
        band = list(run)
        left = [side for row in band if (side := [p for p in row if p.left < x])]
        right = [side for row in band if (side := [p for p in row if p.left >= x])]
        if not is_crossed and min(len(left), len(right)) >= LEAST_ROWS and _are_apart(left, right, len(band)):
            yield start, start + len(band)
        start += len(band)


def _are_apart(left: list[Row], right: list[Row], rows: int) -> bool:
    if sum(_is_name(row[0]) for row in right) < len(right) / 2 or _repeats_itself(right):
        return False
    priced_left, priced_right = (sum(is_priced(row) for row in s) for s in (left, right))
    if priced_left > 1 and priced_right > 1 and sum(any(map(_is_name, row)) for row in left) > 1:
        return True
    level = len(left) + len(right) - rows
    is_prose = all(fmean(len(row[0].text) for row in side) > LEAST_PROSE_LENGTH for side in (left, right))
    return level < LEAST_LEVEL_SHARE * min(len(left), len(right)) or (is_prose and priced_right < LEAST_ROWS)


def _repeats_itself(rows: list[Row]) -> bool:
    """As a column of units or of sizes does."""
    return len({row[0].text for row in rows}) <= len(rows) / 2


def _is_name(phrase: Phrase) -> bool:
    return sum(map(str.isalpha, phrase.text)) >= min(LEAST_NAME_LENGTH, max(3, len(phrase.text) - 1))
