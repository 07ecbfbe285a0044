"""Products from tables whose heads or columns say more than a row does alone: price lists and matrices."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from minerador.fields.claim import Claim
from minerador.fields.product.memory import remembered
from minerador.fields.product.outline import Outline
from minerador.fields.product.prices.quote import Details, quote
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.prices.unsigned import bare_tag
from minerador.fields.product.shown.details import link_of, shortened
from minerador.fields.product.shown.titles import CODE, MAX_NAME
from minerador.fields.product.wording import (
    WORD,
    has_word_for,
    is_listed_as,
    is_option,
    names_no_product,
    without_fillers,
)
from minerador.fields.weights import Signs
from minerador.money.amounts import Role, currency_named, currency_of
from minerador.page.dom import Element
from minerador.page.lines import Line

_CELL_TAGS = frozenset(("th", "td"))
_IN_TABLE = Signs("product", in_list=True, in_table=True)
_MOST_COLUMNS = 60
_MOST_LINES_IN_CELL = 6
_MOST_ROWS_ABOVE = 3


class _Cell(NamedTuple):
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
        if self.tags or len(text) > MAX_NAME or text.isdigit():
            return False
        return bool(WORD.search(text)) and not is_listed_as("furniture", text)


_Row = dict[int, _Cell]


def table_claims(outline: Outline, tags: Sequence[PriceTag], country: str | None) -> tuple[list[Claim], set[int]]:
    """The products of the page's tables, and the numbers of the lines that those account for."""
    by_line: defaultdict[int, list[PriceTag]] = defaultdict(list)
    for tag in tags:
        by_line[tag.line.number].append(tag)
    claims: list[Claim] = []
    used: set[int] = set()
    for table in _tables(outline, tags):
        head: _Row = {}
        above: list[_Row] = []
        for row in _rows(outline, table, by_line):
            row = _with_bare_prices(row, head, country)
            if not any(cell.tags for cell in row.values()):
                head = row if _is_head(row, head, above) else head
            elif (found := _row_claims(outline, row, head, above)) is not None:
                claims += found
                for line in (line for cell in row.values() for line in cell.lines):
                    used.add(line.number)
                    by_line.pop(line.number, None)
            above = [*above[1 - _MOST_ROWS_ABOVE :], row]
    return claims, used


def _tables(outline: Outline, tags: Sequence[PriceTag]) -> list[Element]:
    """The tables that hold a price, or a head that announces prices."""
    cells = [line for line in outline.lines if line.element.tag in _CELL_TAGS]
    if not cells and not (tags and outline.page.elements("table")):
        return []
    short = (line for line in cells if len(line.text) < 40 and not line.text[-1].isdigit())
    heads = (line for line in short if is_listed_as("price_column", line.text))
    lines = chain((tag.line for tag in tags), heads)
    nests = [list(islice(line.element.iterancestors("table"), 2)) for line in lines]
    # Old shops wrap each price in a small table of its own, inside the one that lines it up with its name.
    outer = (nest[1] for nest in nests if len(nest) > 1 and len(outline.span(nest[0])) <= _MOST_LINES_IN_CELL)
    tables = dict.fromkeys(chain((nest[0] for nest in nests if nest), outer))
    return [table for table in tables if not outline.is_aside(table)]


def _rows(outline: Outline, table: Element, by_line: dict[int, list[PriceTag]]) -> Iterator[_Row]:
    """The cells that hold text, by column. A cell that spans rows is repeated in each."""
    hanging: dict[int, tuple[_Cell | None, int]] = {}
    for tr in (tr for child in table for tr in ([child] if child.tag == "tr" else child.iterchildren("tr"))):
        row = {column: cell for column, (cell, _) in hanging.items() if cell}
        taken, column = set(hanging), 0
        hanging = {column: (cell, left - 1) for column, (cell, left) in hanging.items() if left > 1}
        for element in islice(tr.iterchildren("td", "th"), _MOST_COLUMNS):
            while column in taken:
                column += 1
            span = outline.span(element)
            if len(span) > _MOST_LINES_IN_CELL:
                row = {}
                break
            if span:
                lines = outline.lines[span.start : span.stop]
                text = " ".join([line.text for line in lines])
                row[column] = _Cell(text, lines, [tag for n in span for tag in by_line.get(n, ())])
            if (height := _extent(element, "rowspan")) > 1 and column < _MOST_COLUMNS:
                hanging[column] = (row.get(column), height - 1)
            column += _extent(element, "colspan")
        if row:
            yield dict(sorted(row.items()))


def _extent(cell: Element, attribute: str) -> int:
    value = cell.get(attribute, "")
    return max(1, int(value)) if value.isdecimal() and len(value) < 4 else 1


def _is_head(row: _Row, head: _Row, above: list[_Row]) -> bool:
    if len(row) < 2:
        return False
    if any(
        is_listed_as("price_column", cell.text) or cell.lines[0].element.tag == "th" for cell in list(row.values())[1:]
    ):
        return True
    return not head and all(len(earlier) < 2 for earlier in above) and all(len(cell.text) < 60 for cell in row.values())


def _with_bare_prices(row: _Row, head: _Row, country: str | None) -> _Row:
    """Under a head such as `Price (R$)` a plain number is a price."""
    for column, cell in row.items():
        title = head[column].text if column in head and not cell.tags and cell.text[-1].isdigit() else ""
        if title and is_listed_as("price_column", title) and not is_listed_as("figure_column", title):
            named = (currency_named(word.strip("()"), country) for word in title.split())
            tag = bare_tag(cell.lines[0], next(filter(None, named), currency_of(country)), country)
            if tag and tag.prices[0].start == 0:
                row[column] = cell._replace(tags=[tag])
    return row


def _row_claims(outline: Outline, row: _Row, head: _Row, above: list[_Row]) -> list[Claim] | None:
    """None if the row is better read as cards."""
    priced = [column for column, cell in row.items() if cell.is_price]
    if not priced or len(priced) < sum(bool(cell.tags) for cell in row.values()):
        return None
    if is_listed_as("side_charge", next(iter(row.values())).text):
        return []
    titles = {column: cell.text for column, cell in head.items()}
    names = [column for column, cell in row.items() if cell.is_name and without_fillers(cell.text)]
    if not names or all(is_listed_as("price_column", row[column].text) for column in names):
        return _column_claims(outline, row, priced, head, above) if len(priced) > 1 else None
    if (names[0] > priced[0] and not titles) or any(priced[0] < column < priced[-1] for column in names):
        return None
    if not any(column in titles for column in priced):
        return None
    return list(_headed_claims(outline, row, titles, names, priced))


def _headed_claims(
    outline: Outline, row: _Row, titles: dict[int, str], names: list[int], priced: list[int]
) -> Iterator[Claim]:
    kinds = {column: _column_kinds(titles.get(column, "")) for column in row}

    def under(kind: str) -> int | None:
        return next((column for column in row if kind in kinds[column] and column not in priced), None)

    sku, brand = under("sku"), under("brand")
    is_code = CODE.fullmatch(row[names[0]].text) and "model" not in kinds[names[0]]
    if sku is None and len(names) > 1 and is_code:
        sku = names[0]
    plain = [column for column in names if column not in (sku, brand)] or names
    named = column if (column := under("name")) in plain and column is not None else plain[0]
    title, *more = row[named].lines
    features = ", ".join([line.text for line in more] + [row[column].text for column in plain if column != named])
    old = [_as_old(tag) for column in priced if "old" in kinds[column] for tag in row[column].tags]
    columns = [c for c in priced if "old" not in kinds[c] and not _is_side_column(titles.get(c, ""))]
    columns = columns[:1] + [column for column in columns[1:] if "tier" not in kinds[column]]
    is_matrix = len(columns) > 1 or any(is_option(titles.get(column, "")) for column in columns)
    if names_no_product(title.text):
        return
    snippet = " | ".join([cell.text for cell in row.values()])
    details = Details(
        features=shortened(features),
        sku=None if sku is None else row[sku].text,
        brand=None if brand is None else row[brand].text,
        url=link_of(outline, title, title.text),
    )
    for column in columns or (priced[:1] if old else []):
        details["name"] = f"{title.text} {titles.get(column, '')}".rstrip() if is_matrix else title.text
        if product := quote(old + row[column].tags if columns else old, **details):
            yield Claim("products", product, outline.page, snippet, "table", _IN_TABLE, title)


def _column_claims(outline: Outline, row: _Row, priced: list[int], head: _Row, above: list[_Row]) -> list[Claim] | None:
    """A row of nothing but prices: the products stand side by side, with their names above."""
    rows = [head] if len(row) > len(priced) and head else above[::-1]
    names = next((each for each in rows if all(column in each and each[column].is_name for column in priced)), None)
    if names is None:
        return None
    claims = []
    for column in priced:
        title = names[column].lines[0]
        product = quote(row[column].tags, name=title.text, url=link_of(outline, title, title.text))
        if product and not names_no_product(title.text):
            claims.append(
                Claim(
                    "products", product, outline.page, f"{title.text} | {row[column].text}", "table", _IN_TABLE, title
                )
            )
    return claims


@remembered
def _column_kinds(title: str) -> frozenset[str]:
    kinds = ("sku", "brand", "model", "name", "old", "tier")
    return frozenset(kind for kind in kinds if is_listed_as(f"{kind}_column", title))


@remembered
def _is_side_column(title: str) -> bool:
    return (
        is_listed_as("other_column", title)
        or is_listed_as("side_charge", title)
        or has_word_for("no_product", title)
        or has_word_for("other_money", title)
    )


def _as_old(tag: PriceTag) -> PriceTag:
    return tag._replace(prices=tuple(price._replace(role=Role.OLD) for price in tag.prices))
