"""The rows of a page's tables that hold prices, each with the heads over it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from string import digits
from typing import NamedTuple

from minerador.fields.product.outline import Outline
from minerador.fields.product.prices.bare import bare_tag
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.shown.names import MAX_NAME
from minerador.fields.product.wording import EDGE_MARKS, WORD, is_furniture, is_listed_as, is_option
from minerador.money.amounts import currency_named, currency_of
from minerador.page.dom import Element
from minerador.page.lines import Line, text_of
from minerador.page.tables import grid

_MOST_LINES_IN_CELL = 6
_MOST_ROWS_ABOVE = 3
_LONGEST_HEAD = 60
_BARE_AMOUNT = re.compile(r"\d[\d.,' ]*(?:[.,][-–])?")


class Cell(NamedTuple):
    text: str
    lines: list[Line]
    tags: list[PriceTag]

    @property
    def is_price(self) -> bool:
        has_words = len(self.lines) > len(self.tags) + 1 or any(tag.label or tag.prose for tag in self.tags)
        return bool(self.tags) and not has_words

    @property
    def is_name(self) -> bool:
        text = self.lines[0].text
        if self.tags or len(text) > MAX_NAME or _BARE_AMOUNT.fullmatch(text.rstrip(" %")):
            return False
        return bool(WORD.search(text)) and not is_furniture(text)


Row = dict[int, Cell]


class PricedRow(NamedTuple):
    cells: Row
    head: dict[int, str]
    """The text over each column. Heads on two levels are joined."""
    above: list[Row]
    """The row of heads, which may be empty, and then the last few rows."""
    section: str
    """The last row that runs across the table."""
    price_columns: set[int]
    """The columns with a price in any row under these heads."""


def priced_rows(
    outline: Outline, tags: Sequence[PriceTag], country: str | None, used: set[int]
) -> Iterator[list[PricedRow]]:
    """The rows of each table. A price on one of the `used` lines belongs to an earlier table."""
    by_line: defaultdict[int, list[PriceTag]] = defaultdict(list)
    for tag in tags:
        by_line[tag.line.number].append(tag)
    heads: dict[int, dict[int, str]] = {}
    for table in _tables(outline, tags):
        found: list[PricedRow] = []
        caption, rows = table.find("caption"), list(_rows(outline, table, by_line, used))
        width = max((max(row) + 1 for row, _ in rows), default=0)
        last = PricedRow({}, heads.get(width, {}), [{}], "" if caption is None else _as_title(text_of(caption)), set())
        for row, spanned in rows:
            row = _with_bare_prices(row, last.head, country)
            if priced := [column for column, cell in row.items() if cell.tags]:
                last.price_columns.update(priced)
                found.append(last._replace(cells=_with_name_above(row, found[-1].cells if found else {})))
            elif len(row) == 1 and 0 in row and _as_title(row[0].text):
                last = last._replace(section=_as_title(row[0].text))
            elif _is_head(row, last):
                last = PricedRow({}, _joined_heads(last, spanned), [row], last.section, set())
            last = last._replace(above=[last.above[0], *last.above[1:][1 - _MOST_ROWS_ABOVE :], row])
        if outline.page.is_pdf and any(is_listed_as("price_column", title) for title in last.head.values()):
            heads[width] = last.head  # The table goes on after a heading, or on the next page.
        yield found


def _as_title(text: str) -> str:
    return text.strip(EDGE_MARKS) if len(text) < _LONGEST_HEAD and not is_furniture(text) else ""


def _with_name_above(row: Row, above: Row) -> Row:
    """A row that opens with a size under the size of the row before is one more size of that product."""
    first = min(row)
    if first in above and is_option(row[first].text) and is_option(above[first].text):
        return {column: cell for column, cell in above.items() if column < first} | row
    return row


def _tables(outline: Outline, tags: Sequence[PriceTag]) -> list[Element]:
    """The tables that hold a price, or a head that announces prices."""
    if not outline.page.elements("table"):
        return []
    if outline.page.is_pdf:
        return outline.page.elements("table")
    short = [line for line in outline.lines if len(line.text) < _LONGEST_HEAD and _is_in_cell(line.element)]
    has_numbers = any(_BARE_AMOUNT.fullmatch(line.text) for line in short)
    heads = (
        line
        for line in short
        if has_numbers and line.text[-1] not in digits and is_listed_as("price_column", line.text)
    )
    nests = [list(islice(line.element.iterancestors("table"), 2)) for line in chain((tag.line for tag in tags), heads)]
    # Old shops wrap each price in a small table of its own, inside the one that lines it up with its name.
    outer = (nest[1] for nest in nests if len(nest) > 1 and len(outline.span(nest[0])) <= _MOST_LINES_IN_CELL)
    tables = dict.fromkeys(chain((nest[0] for nest in nests if nest), outer))
    return [table for table in tables if not outline.is_aside(table)]


def _is_in_cell(block: Element) -> bool:
    return block.tag in ("th", "td") or ((parent := block.getparent()) is not None and parent.tag in ("th", "td"))


def _rows(
    outline: Outline, table: Element, by_line: dict[int, list[PriceTag]], used: set[int]
) -> Iterator[tuple[Row, Row]]:
    """The cells that hold text: each in its first column only, and in all that it spans."""
    for elements in grid(table):
        row: Row = {}
        spanned: Row = {}
        for column, element in enumerate(elements):
            span = range(0) if element is None else outline.span(element)
            if len(span) > _MOST_LINES_IN_CELL:
                break
            if span and column and element is elements[column - 1]:
                spanned[column] = spanned[column - 1]
            elif span:
                lines = outline.lines[span.start : span.stop]
                tags = [tag for number in span if number not in used for tag in by_line.get(number, ())]
                row[column] = spanned[column] = Cell(" ".join([line.text for line in lines]), lines, tags)
        else:
            if row:
                yield row, spanned


def _is_head(row: Row, last: PricedRow) -> bool:
    cells = list(row.values())
    if len(cells) < 2 and not is_listed_as("price_column", cells[0].text):
        return False
    if any(
        is_listed_as("price_column", cell.text) or cell.lines[0].element.tag == "th"
        for cell in cells[-2:][len(cells) == 2 :]
    ):
        return True
    if any(len(cell.text) >= _LONGEST_HEAD or len(cell.lines) > 2 for cell in cells):
        return False
    is_first = not last.above[0] and not last.price_columns and all(len(earlier) < 2 for earlier in last.above)
    return (
        is_first
        or (0 not in row and all(len(cell.text) < _LONGEST_HEAD / 2 for cell in cells))
        or (len(cells) > 2 and all(is_option(cell.text) for cell in cells[1:]))
    )


def _joined_heads(last: PricedRow, row: Row) -> dict[int, str]:
    """`Summer` over `Adult` and `Child` gives `Summer Adult`."""
    upper = last.head if last.above[0] and last.above[-1] is last.above[0] else {}
    both = {column: (upper.get(column, ""), cell.text) for column, cell in row.items()}
    return upper | {
        column: low if high == low or is_furniture(high) else f"{high} {low}".strip()
        for column, (high, low) in both.items()
    }


def _with_bare_prices(row: Row, head: dict[int, str], country: str | None) -> Row:
    """Under a head such as `Price (R$)` a plain number is a price."""
    for column, cell in row.items():
        title = head.get(column, "") if not cell.tags and _BARE_AMOUNT.fullmatch(cell.text) else ""
        if title and is_listed_as("price_column", title) and not is_listed_as("figure_column", title):
            named = (currency_named(word.strip("()"), country) for word in title.split())
            tag = bare_tag(cell.lines[0], next(filter(None, named), currency_of(country)), country)
            if tag and tag.prices[0].start == 0:
                row[column] = cell._replace(tags=[tag])
    return row
