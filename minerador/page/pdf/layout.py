"""Writes a PDF page's regions as headings, paragraphs and tables."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from statistics import median

from minerador.page.pdf.columns import Row, is_priced, regions
from minerador.page.pdf.phrases import Phrase

HEADING_HEIGHT = 1.2
"""In heights of the page's usual text."""
LINE_GAP = 0.7
"""Lines further apart than this, in heights of their text, do not continue each other."""
LEAST_SPACED_LETTERS = 3

Column = tuple[float, float]

_MID_SENTENCE = re.compile(r", .*\b[a-z]+$")


def page_html(phrases: Sequence[Phrase]) -> str:
    heading = HEADING_HEIGHT * median(phrase.height for phrase in phrases) if phrases else 0
    return "".join(f"<div>{''.join(_blocks(_mended(rows), heading))}</div>" for rows in regions(phrases))


def _mended(rows: list[Row]) -> list[Row]:
    """Joins what belongs on one row: spaced letters, a wrapped line, and a price set a little below its name."""
    mended: list[Row] = []
    for row in rows:
        if len(row) > LEAST_SPACED_LETTERS and sum(len(phrase.text) == 1 for phrase in row) >= len(row) - 1:
            row = [_joined(row)] if not is_priced(row) else row
        last = mended[-1] if mended else None
        if not last or (is_priced(last) and len(last) > 1) or row[0].top - last[0].bottom > LINE_GAP * last[0].height:
            mended.append(row)
        elif row[0].left > last[-1].right and is_priced(row) and not is_priced(last):
            last += row
        elif len(last) == 1 and _wraps(last[0], row[0]) and not (is_priced(last) and is_priced(row)):
            mended[-1] = [_joined([last[0], row[0]]), *row[1:]]
        else:
            mended.append(row)
    return mended


def _wraps(above: Phrase, below: Phrase) -> bool:
    is_alike = abs(above.height - below.height) < above.height / 20 and below.left < above.right
    runs_on = below.text[0].islower() or (below.text[0] in "$€£" and _MID_SENTENCE.search(above.text))
    return is_alike and above.is_bold == below.is_bold and bool(runs_on)


def _joined(phrases: Row) -> Phrase:
    left, right = min(phrase.left for phrase in phrases), max(phrase.right for phrase in phrases)
    return phrases[-1]._replace(text=" ".join(phrase.text for phrase in phrases), left=left, right=right)


def _blocks(rows: list[Row], heading: float) -> Iterator[str]:
    table: list[Row] = []
    for row in rows:
        is_heading = len(row) == 1 and row[0].height > heading
        if len(row) > 1 or (table and not is_heading):
            table.append(row)
            continue
        yield _table(table)
        table = []
        tag = "h2" if is_heading else "p"
        yield f"<{tag}>{_written(row[0])}</{tag}>"
    yield _table(table)


def _table(rows: list[Row]) -> str:
    if not rows:
        return ""
    columns = _columns(rows)
    return f"<table>{''.join(f'<tr>{_cells(row, columns)}</tr>' for row in rows)}</table>"


def _columns(rows: list[Row]) -> list[Column]:
    """The fullest rows set the columns, and a phrase that falls within one of them widens it."""
    columns: list[Column] = []
    for phrase in (phrase for row in sorted(rows, key=len, reverse=True) if len(row) > 1 for phrase in row):
        touched = [column for column in columns if _overlap(phrase, column) > 0]
        if len(touched) < 2:
            left, right = touched[0] if touched else (phrase.left, phrase.right)
            columns = [*(c for c in columns if c not in touched), (min(left, phrase.left), max(right, phrase.right))]
    return sorted(columns)


def _cells(row: Row, columns: list[Column]) -> str:
    cells: list[list[str]] = [[] for _ in columns]
    for phrase in row:
        touched = (number for number, column in enumerate(columns) if phrase.left < column[1])
        cells[next(touched, -1)].append(_written(phrase))
    return "".join(f"<td>{'<br>'.join(cell)}</td>" for cell in cells)


def _written(phrase: Phrase) -> str:
    return f"<b>{escape(phrase.text)}</b>" if phrase.is_bold else escape(phrase.text)


def _overlap(phrase: Phrase, column: Column) -> float:
    return min(phrase.right, column[1]) - max(phrase.left, column[0])
