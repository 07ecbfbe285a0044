"""Writes a PDF page's regions as headings, paragraphs and tables."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape

from minerador.page.pdf.columns import LEAST_ROWS, Row, is_priced, regions
from minerador.page.pdf.phrases import Phrase

HEADING_HEIGHT, SMALL_HEIGHT = 1.15, 0.92
"""In heights of the largest text that is common on the page."""
COMMON_SHARE = 0.2
LINE_GAP = 0.7
"""Lines further apart than this, in heights of their text, do not continue each other."""
LEAST_SPACED_LETTERS = 3

Column = tuple[float, float]

_SIGNS = ("$", "R$", "£", "€", "CHF")
_DECIMAL = re.compile(r"[\d., ]+[.,]\d\d")
_MID_SENTENCE = re.compile(r", .*\b[a-z]+$")


def page_html(phrases: Sequence[Phrase]) -> str:
    heights = Counter(round(phrase.height * 2) / 2 for phrase in phrases if any(map(str.isalpha, phrase.text)))
    common = [height for height, count in heights.items() if count >= max(LEAST_ROWS, COMMON_SHARE * heights.total())]
    usual = max(common, default=0) or min(heights, default=0)
    return "".join(f"<div>{''.join(_blocks(_mended(rows), usual))}</div>" for rows in regions(phrases))


def _mended(rows: list[Row]) -> list[Row]:
    """Joins what belongs on one row: spaced letters, a wrapped line, and a price set a little below its name."""
    mended: list[Row] = []
    for row in map(_with_signs, rows):
        if len(row) > LEAST_SPACED_LETTERS and sum(len(phrase.text) == 1 for phrase in row) >= len(row) - 1:
            row = [_joined(row)] if not is_priced(row) else row
        last = mended[-1] if mended else None
        if not last or (is_priced(last) and len(last) > 1) or row[0].top - last[0].bottom > LINE_GAP * last[0].height:
            mended.append(row)
        elif row[0].left > last[-1].right and is_priced(row) and not is_priced(last):
            last += row
        elif len(last) == 1 and _wraps(last[0], row[0]) and not (is_priced(last) and is_priced(row)):
            mended[-1] = [_joined([last[0], row[0]]), *row[1:]]
        elif len(last) == 1 and len(row) > 1 and is_priced(row) and _describes(last[0], row[0]):
            last += row[1:]
            mended.append(row[:1])
        else:
            mended.append(row)
    return mended


def _describes(above: Phrase, below: Phrase) -> bool:
    """A price may be level with the description under its name."""
    return below.text[0].islower() and below.text.count(" ") > 2 and above.height < 2 * below.height


def _with_signs(row: Row) -> Row:
    """A spreadsheet sets the currency sign at the edge of its cell, far from the amount."""
    joined: Row = []
    for phrase in row:
        before = joined[-1].text if joined else ""
        if (before in _SIGNS and phrase.text[0].isdigit()) or (phrase.text == "€" and _DECIMAL.fullmatch(before)):
            phrase = _joined([joined.pop(), phrase])
        joined.append(phrase)
    return joined


def _wraps(above: Phrase, below: Phrase) -> bool:
    is_alike = abs(above.height - below.height) < above.height / 20 and below.left < above.right
    runs_on = below.text[0].islower() or (below.text[0] in "$€£" and _MID_SENTENCE.search(above.text))
    return is_alike and above.is_bold == below.is_bold and bool(runs_on)


def _joined(phrases: Row) -> Phrase:
    left, right = min(phrase.left for phrase in phrases), max(phrase.right for phrase in phrases)
    return phrases[-1]._replace(text=" ".join(phrase.text for phrase in phrases), left=left, right=right)


def _blocks(rows: list[Row], usual: float) -> Iterator[str]:
    table: list[Row] = []
    for row, below in zip(rows, [*rows[1:], []], strict=True):
        is_heading = len(row) == 1 and row[0].height > HEADING_HEIGHT * usual
        opens_table = len(below) > 1 and below[0].top - row[0].bottom < LINE_GAP * row[0].height
        if len(row) > 1 or ((table or opens_table) and not is_heading):
            table.append(row)
            continue
        yield _table(table, usual)
        table = []
        tag = "h2" if is_heading else "p"
        yield f"<{tag}>{_written(row[0], usual)}</{tag}>"
    yield _table(table, usual)


def _table(rows: list[Row], usual: float) -> str:
    if not rows:
        return ""
    columns = _columns(rows)
    return f"<table>{''.join(f'<tr>{_cells(row, columns, usual)}</tr>' for row in rows)}</table>"


def _columns(rows: list[Row]) -> list[Column]:
    """The fullest rows set the columns, and a phrase that falls within one of them widens it."""
    columns: list[Column] = []
    for phrase in (phrase for row in sorted(rows, key=len, reverse=True) if len(row) > 1 for phrase in row):
        touched = [column for column in columns if _overlap(phrase, column) > 0]
        if len(touched) < 2:
            left, right = touched[0] if touched else (phrase.left, phrase.right)
            columns = [*(c for c in columns if c not in touched), (min(left, phrase.left), max(right, phrase.right))]
    return sorted(columns)


def _cells(row: Row, columns: list[Column], usual: float) -> str:
    cells: list[list[str]] = [[] for _ in columns]
    for phrase in row:
        touched = (number for number, column in enumerate(columns) if phrase.left < column[1])
        cells[next(touched, -1)].append(_written(phrase, usual))
    return "".join(f"<td>{'<br>'.join(cell)}</td>" for cell in cells)


def _written(phrase: Phrase, usual: float) -> str:
    tag = "b" if phrase.is_bold else "small" if phrase.height < SMALL_HEIGHT * usual else None
    return f"<{tag}>{escape(phrase.text)}</{tag}>" if tag else escape(phrase.text)


def _overlap(phrase: Phrase, column: Column) -> float:
    return min(phrase.right, column[1]) - max(phrase.left, column[0])
