"""A table as a grid, with `rowspan` and `colspan` resolved."""

from collections.abc import Iterator

from minerador.page.dom import Element

MAX_SPAN = 100
"""A cell that claims more columns than this takes this many."""
MAX_ROWS_TO_HEAD = 3


def rows_of(table: Element) -> list[Element]:
    """The table's own rows, without those of tables inside it."""
    return [row for child in table for row in ([child] if child.tag == "tr" else child.iterchildren("tr"))]


def has_head(table: Element) -> bool:
    """Whether one of the first rows is all headings, as in a table of data."""
    rows = rows_of(table)[:MAX_ROWS_TO_HEAD]
    return any(len(row) > 1 and all(cell.tag == "th" or row.xpath("parent::thead") for cell in row) for row in rows)


def grid(table: Element) -> list[list[Element | None]]:
    """For each of `rows_of(table)`, its cells by column. A cell is repeated in every place that it spans."""
    hanging: dict[int, tuple[Element, int]] = {}
    rows = []
    for number, row in enumerate(rows_of(table)):
        hanging = {column: span for column, span in hanging.items() if span[1] > number}
        cells = {column: cell for column, (cell, _) in hanging.items()}
        for column, cell in _placed(row, cells):
            cells[column] = cell
            hanging[column] = cell, number + span_of(cell, "rowspan")
        rows.append([cells.get(column) for column in range(max(cells, default=-1) + 1)])
    return rows


def _placed(row: Element, taken: dict[int, Element]) -> Iterator[tuple[int, Element]]:
    column = 0
    for cell in row.iterchildren("td", "th"):
        for _ in range(min(span_of(cell, "colspan"), MAX_SPAN)):
            while column in taken:
                column += 1
            yield column, cell


def span_of(cell: Element, name: str) -> int:
    written = cell.get(name, "").strip()[:6]
    return max(1, int(written)) if written.isascii() and written.isdigit() else 1
