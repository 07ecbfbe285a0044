"""Products from tables whose heads or columns say more than a row does alone: price lists and matrices."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minerador.fields.claim import Claim
from minerador.fields.product.memory import remembered
from minerador.fields.product.outline import Outline
from minerador.fields.product.prices.quote import Details, quote
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.prices.tax import tax_bases
from minerador.fields.product.shown.details import availability, link_of, shortened
from minerador.fields.product.shown.headings import heading_over
from minerador.fields.product.shown.names import CODE
from minerador.fields.product.shown.options import variants_of
from minerador.fields.product.shown.rows import Cell, PricedRow, Row, priced_rows
from minerador.fields.product.wording import has_word_for, is_furniture, is_listed_as, is_option, without_fillers
from minerador.fields.weights import Signs
from minerador.money.amounts import Role
from minerador.page.lines import Line

_IN_TABLE = Signs("product", in_list=True, in_table=True)
_KINDS_OF_COLUMN = ("sku", "brand", "model", "name", "old", "tier", "option")
_LONGEST_OPTION = 40


class _Offer(NamedTuple):
    title: Line
    name: str
    option: str
    tags: list[PriceTag]
    details: Details


def table_claims(outline: Outline, tags: Sequence[PriceTag], country: str | None) -> tuple[list[Claim], set[int]]:
    """The products of the page's tables, and the numbers of the lines that those account for."""
    claims: list[Claim] = []
    used: set[int] = set()
    for rows in priced_rows(outline, tags, country, used):
        repeats = Counter((id(row.head), column, cell.text) for row in rows for column, cell in row.cells.items())
        for row in rows:
            if (offers := _offers(outline, row, repeats)) is None:
                continue
            used.update(line.number for cell in row.cells.values() for line in cell.lines)
            snippet = " | ".join([cell.text for cell in row.cells.values()])
            for title, name, option, own, details in offers:
                named = details | Details(name=f"{name} {option}".strip(), group=name if option and name else None)
                if product := quote(own, **named):
                    claims.append(Claim("products", product, outline.page, snippet, "table", _IN_TABLE, title))
    return claims, used


def _offers(outline: Outline, row: PricedRow, repeats: Counter[tuple[int, int, str]]) -> list[_Offer] | None:
    """None if the row is better read as cards."""
    cells = row.cells
    priced = [column for column, cell in cells.items() if cell.is_price]
    if not priced or len(priced) < sum(bool(cell.tags) for cell in cells.values()):
        return None
    if is_listed_as("side_charge", next(iter(cells.values())).text):
        return []
    names = [column for column, cell in cells.items() if cell.is_name and without_fillers(cell.text)]
    if all(is_listed_as("price_column", cells[column].text) for column in names):
        return _side_by_side(outline, row, priced) if len(priced) > 1 else None
    is_called_price = is_listed_as("price_column", row.head.get(priced[0], ""))
    if any(priced[0] < column < priced[-1] for column in names) or (names[0] > priced[0] and not is_called_price):
        return None
    is_shared = repeats[id(row.head), names[0], cells[names[0]].text] > 1 and len(names) > 1
    if not (any(column in row.head for column in priced) or is_shared or _rise(cells, priced)):
        return None
    return list(_named_by_row(outline, row, names, priced, repeats))


def _rise(cells: Row, priced: list[int]) -> bool:
    """Prices that rise along a row are those of sizes, where falling ones may be an old and a new."""
    prices = [cells[column].tags[0].prices[0] for column in priced]
    amounts = [price.amount for price in prices if price.role is Role.CURRENT]
    return len(amounts) == len(prices) > 1 and amounts == sorted(set(amounts))


def _named_by_row(
    outline: Outline, row: PricedRow, names: list[int], priced: list[int], repeats: Counter[tuple[int, int, str]]
) -> Iterator[_Offer]:
    cells, head = row.cells, row.head
    kinds = {column: _kinds_of_column(head.get(column, "")) for column in cells}

    def under(kind: str) -> int | None:
        return next((column for column in cells if kind in kinds[column] and column not in priced), None)

    sku, brand = under("sku"), under("brand")
    if sku is None and len(names) > 1 and CODE.fullmatch(cells[names[0]].text) and "model" not in kinds[names[0]]:
        sku = names[0]
    plain = [column for column in names if column not in (sku, brand)] or names
    named = next((column for column in plain if "name" in kinds[column]), plain[0])
    title, *more = cells[named].lines
    others = [column for column in plain if column != named]
    # A name that several rows share needs what tells them apart.
    short = [column for column in others if column < priced[0] and len(cells[column].text) <= _LONGEST_OPTION]
    telling = [c for c in short if is_option(cells[c].text) or "option" in kinds[c]] or short[:1]
    telling = telling if repeats[id(head), named, cells[named].text] > 1 else []
    details = Details(
        features=shortened(
            ", ".join([line.text for line in more] + [cells[c].text for c in others if c not in telling])
        ),
        sku=None if sku is None else cells[sku].text,
        brand=None if brand is None else cells[brand].text,
        availability=availability(cell.text for cell in cells.values()),
        url=link_of(outline, title, title.text),
    )
    name, of_row = title.text, [cells[column].text for column in telling]
    for of_column, tags in _price_columns(row, priced):
        if is_option(name) and of_column and not is_option(of_column):
            yield _Offer(title, of_column, " ".join([name, *of_row]), tags, details)
        elif is_option(name) and (over := _title_of(outline, row, named)):
            yield _Offer(title, over, " ".join([name, *of_row, of_column]).strip(), tags, details)
        else:
            yield _Offer(title, name, " ".join([*of_row, of_column]).strip(), tags, details)


def _title_of(outline: Outline, row: PricedRow, named: int) -> str | None:
    """What a table of sizes prices: said by a row across it, by the head over the sizes, or by a heading."""
    corner = row.head.get(named, "")
    is_title = corner and not _kinds_of_column(corner) and not is_furniture(corner)
    return row.section or (corner if is_title else heading_over(outline, row.cells[named].lines[0]))


def _price_columns(row: PricedRow, priced: list[int]) -> list[tuple[str, list[PriceTag]]]:
    """The prices of each variant, by the head that names it. Columns for a former price or for tax join the others."""
    old: list[PriceTag] = []
    by_option: dict[object, tuple[str, list[PriceTag]]] = {}
    for column in priced:
        title, tags = row.head.get(column, ""), row.cells[column].tags
        kinds, bases = _kinds_of_column(title), tax_bases(title)
        if "old" in kinds:
            old += [tag._replace(prices=tuple(p._replace(role=Role.OLD) for p in tag.prices)) for tag in tags]
        elif not _is_side_column(title) and not (by_option and "tier" in kinds):
            option = "" if bases or not without_fillers(title) else title
            by_option.setdefault(option if title else column, (option, []))[1].extend(
                tag._replace(tax=bases) if bases else tag for tag in tags
            )
    # Beside a plain `Price`, a `Price per unit` or a column with no head is only worked out from it.
    columns = [
        (option, tags)
        for key, (option, tags) in by_option.items()
        if "" not in by_option or not (isinstance(key, int) or is_listed_as("price_column", option))
    ]
    if len(columns) == 1 and not (is_option(columns[0][0]) or _is_matrix(row)):
        columns = [("", columns[0][1])]
    variants = [(f"{title} {option}".strip(), own) for title, tags in columns for option, own in variants_of(tags)]
    return [(option, old + tags) for option, tags in variants] or [("", old)]


def _is_matrix(row: PricedRow) -> bool:
    """A row may fill only one of the columns that others have prices in."""
    titles = {row.head.get(column, "") for column in row.price_columns}
    return sum(not _kinds_of_column(title) and not _is_side_column(title) for title in titles if title) > 1


def _side_by_side(outline: Outline, row: PricedRow, priced: list[int]) -> list[_Offer] | None:
    """A row of nothing but prices: the products have their names above."""
    rows = row.above[:1] if len(row.cells) > len(priced) and row.head else row.above[:0:-1] + row.above[:1]
    names = next((each for each in rows if all(column in each and each[column].is_name for column in priced)), None)
    if names is None:
        return None
    return [_plan(outline, names[column], row.cells[column], names, priced) for column in priced]


def _plan(outline: Outline, name: Cell, price: Cell, names: Row, priced: list[int]) -> _Offer:
    title, corner = name.lines[0], next(iter(names))
    details = Details(url=link_of(outline, title, title.text))
    if is_option(title.text) and corner not in priced and names[corner].is_name:
        return _Offer(title, names[corner].text, title.text, price.tags, details)
    return _Offer(title, title.text, "", price.tags, details)


@remembered
def _kinds_of_column(title: str) -> frozenset[str]:
    return frozenset(kind for kind in _KINDS_OF_COLUMN if is_listed_as(f"{kind}_column", title))


@remembered
def _is_side_column(title: str) -> bool:
    is_listed = is_listed_as("other_column", title) or is_listed_as("side_charge", title)
    return is_listed or has_word_for("no_product", title) or has_word_for("other_money", title)
