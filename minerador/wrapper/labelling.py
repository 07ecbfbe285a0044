"""Names the columns: by what their values are, by the labels beside them, and by a table's headings."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations, islice, pairwise
from statistics import median

from minerador.money import amounts as price
from minerador.page.lines import text_of
from minerador.page.tables import grid, has_head, rows_of
from minerador.text import fold
from minerador.wrapper.columns import RESERVED_NAMES, Column, Role, is_struck, role_words
from minerador.wrapper.forms import DATE_PATTERN, URL_PATTERN
from minerador.wrapper.rows import Cell, Row

_SAMPLE = 7
_LONGEST_LABEL = 40
_PREFIX = re.compile(r"[^\W\d][^\d:]{1,29}(?::(?!/)|#)")
_TABLE_CELL = re.compile(r"/tr/td\[(\d+)\]")
_HEADING = re.compile(r"/h[1-6](?![a-z])")
_LINK = re.compile(r"/a(?![a-z])")
_ITEM = re.compile(r"./(?:a|li)(?![a-z])")
_WORD = re.compile(r"[^\W_]+")
_LETTERS = re.compile(r"[^\W\d_]{2}")


@dataclass
class _Draft:
    """A column while its name is being worked out. `cells` go by the number of their row."""

    cells: dict[int, Cell]
    label: str = ""
    prefix: str = ""
    heading: str = ""
    role: Role | None = None
    is_constant: bool = False

    @property
    def sample(self) -> list[Cell]:
        return list(islice(self.cells.values(), 0, None, len(self.cells) // _SAMPLE + 1))

    def mostly(self, test: Callable[[Cell], object]) -> bool:
        sample = self.sample
        return 2 * sum(bool(test(cell)) for cell in sample) > len(sample)


def label_columns(rows: Sequence[Row], width: int) -> tuple[Column, ...]:
    """One column for each of the first `width` cells of the rows."""
    drafts = [
        _Draft({number: cell for number, row in enumerate(rows) if (cell := row.cells[index])})
        for index in range(width)
    ]
    _read_labels(drafts, rows)
    filled = [draft for draft in drafts if draft.cells and not draft.is_constant]
    for draft in filled:
        draft.role = _role(draft)
    _tell_prices_apart([draft for draft in filled if draft.role is Role.PRICE])
    if not any(draft.role is Role.NAME for draft in filled):
        _choose_name([draft for draft in filled if draft.role is None])
    return _named(drafts, len(rows))


def _read_labels(drafts: Sequence[_Draft], rows: Sequence[Row]) -> None:
    headings = _headings(rows[0])
    labels: dict[int, str] = {}
    for draft in drafts:
        texts = {cell.text for cell in draft.cells.values()}
        before = Counter(labels.pop(number, "") for number in draft.cells)
        if not texts:
            continue
        first = draft.sample[0]
        if position := _TABLE_CELL.match(first.place):
            draft.heading = headings.pop(int(position[1]), "")
            draft.label = draft.heading[:_LONGEST_LABEL]
        [(label, count)] = before.most_common(1)
        if label and count >= 0.8 * len(draft.cells) and "/button" not in first.place:
            draft.label = label
        elif len(texts) == 1 and len(first.text) <= 40 and first.text.endswith(":"):
            draft.is_constant = True
            labels |= dict.fromkeys(draft.cells, first.text)
        elif len(draft.cells) > 1 and (prefix := _PREFIX.match(first.text)) and _all_open_with(texts, prefix[0]):
            draft.label = draft.prefix = prefix[0]
        elif len(texts) == 1 and len(draft.cells) == len(rows) > 2 and not draft.label:
            # Equal prices or dates are still values.
            draft.is_constant = not any(map(str.isdigit, first.text))


def _all_open_with(texts: set[str], prefix: str) -> bool:
    return all(text.startswith(prefix) for text in texts)


def _headings(row: Row) -> dict[int, str]:
    """The texts over the first record, by position: those of a table's heads, or of a row just like the record's."""
    if not row.elements or (first := row.elements[0]).tag != "tr":
        return {}
    table = next(first.iterancestors("table"), None)
    if table is None or first not in (rows := rows_of(table)):
        return {}
    above = rows[: rows.index(first)]
    if not has_head(table):
        like = [other for other in above if len(other) == len(first) > 1][-1:]
        return {number: text_of(cell) for other in like for number, cell in enumerate(other, 1)}
    texts: dict[int, dict[str, None]] = {}
    for other, cells in zip(above, grid(table), strict=False):
        is_head = len(set(cells)) > 1 and bool(other.xpath("parent::thead or (th and not(td[normalize-space()]))"))
        for number, cell in enumerate(cells if is_head else (), 1):
            texts.setdefault(number, {})[text_of(cell) if cell is not None else ""] = None
    return {number: " ".join(filter(None, levels)) for number, levels in texts.items()}


def _role(draft: _Draft) -> Role | None:
    label = " ".join(_WORD.findall(fold(draft.label.replace("#", " no"))))
    stated = next((role for role, words in role_words("labels").items() if words.fullmatch(label)), None)
    has_digits = draft.mostly(lambda cell: any(map(str.isdigit, cell.text)))
    if stated is Role.NAME or (stated and has_digits):
        return stated
    if draft.mostly(lambda cell: URL_PATTERN.fullmatch(cell.text.removeprefix(draft.prefix).strip())):
        return Role.URL
    if not has_digits:
        return None
    if draft.mostly(lambda cell: _price_in(cell.text, "")):
        return _price_role(draft)
    if draft.mostly(lambda cell: _is_date(cell.text.removeprefix(draft.prefix))):
        return Role.DATE
    return Role.SKU if draft.mostly(lambda cell: role_words("classes")[Role.SKU].search(_classes(cell))) else None


def _is_date(text: str) -> bool:
    found = DATE_PATTERN.search(text) if len(text) <= 45 else None
    return found is not None and 3 * len(found[0]) >= len(text)


def _classes(cell: Cell) -> str:
    stated = "" if cell.element is None else f"{cell.element.get('class', '')} {cell.element.get('itemprop', '')}"
    return f"{' '.join(cell.place.split('/')[-2:])} {stated}".lower()


def _price_in(text: str, label: str) -> price.Price | None:
    """The first price of a text that says little else."""
    prices = price.find_prices(f"{label} {text}".lstrip()) if len(text) <= 60 else []
    return prices[0] if prices and len(text) - sum(each.end - each.start for each in prices) <= 24 else None


def _price_role(draft: _Draft) -> Role | None:
    label = "" if draft.prefix else draft.label
    roles = Counter(found.role for cell in draft.sample if (found := _price_in(cell.text, label)))
    stated = max(roles, key=roles.__getitem__, default=None)
    if stated is price.Role.OLD or draft.mostly(lambda cell: is_struck(cell.place)):
        return Role.OLD_PRICE
    return Role.PRICE if stated in (price.Role.CURRENT, price.Role.FROM) else None


def _tell_prices_apart(drafts: Sequence[_Draft]) -> None:
    """Of two bare prices in one record, the one that is always higher is the old one."""
    bare = [draft for draft in drafts if not draft.label and draft.mostly(lambda cell: len(cell.text) <= 14)]
    for pair in combinations(bare[:4], 2):
        shared = sorted(pair[0].cells.keys() & pair[1].cells.keys())[:_SAMPLE]
        for high, low in (pair, pair[::-1]):
            amounts = [(_amount(high.cells[number]), _amount(low.cells[number])) for number in shared]
            if amounts and all(less < more < 10 * less for more, less in amounts):
                high.role = Role.OLD_PRICE


def _amount(cell: Cell) -> Decimal:
    return price.parse_amount(cell.text) or Decimal(0)


def _choose_name(drafts: Sequence[_Draft]) -> None:
    """Records of another layout keep their names in another column, so the best columns that do not overlap win."""
    scored = [(_name_likelihood(draft), draft) for draft in drafts if draft.mostly(lambda c: _LETTERS.search(c.text))]
    scored.sort(key=lambda pair: -pair[0])
    named: set[int] = set()
    for likelihood, draft in scored:
        likely = likelihood / len(draft.cells) >= 0.6 * scored[0][0] / len(scored[0][1].cells)
        if likely and named.isdisjoint(draft.cells):
            draft.role = Role.NAME
            named.update(draft.cells)


def _name_likelihood(draft: _Draft) -> float:
    """A name differs from record to record, is a phrase and not a paragraph, and is often a heading or a link."""
    length = median(len(cell.text) for cell in draft.sample)
    signs = (
        2 * draft.mostly(lambda cell: _HEADING.search(cell.place))
        + draft.mostly(lambda cell: _LINK.search(cell.place))
        + draft.mostly(lambda cell: role_words("classes")[Role.NAME].search(_classes(cell)))
    )
    distinct = len({cell.text for cell in draft.cells.values()})
    return distinct * (1 + signs) * min(1, (length / 15) ** 0.5, 70 / length)


def _named(drafts: Sequence[_Draft], rows: int) -> tuple[Column, ...]:
    """The fullest columns choose first, so that `price` is the one that most records have."""
    taken = {name: set(range(rows)) for name in RESERVED_NAMES}
    names: dict[int, str] = {}
    for index, draft in sorted(enumerate(drafts), key=lambda pair: (not pair[1].role, -len(pair[1].cells))):
        if draft.is_constant:
            continue
        label = "_".join(_WORD.findall(draft.label.lower()))
        role = "shown_url" if draft.role is Role.URL else draft.role and draft.role.value
        choices = (role, label, f"{role or label or 'column'}_{index + 1}", f"column__{index + 1}")
        name = next(name for name in choices if name and taken.setdefault(name, set()).isdisjoint(draft.cells))
        taken[name].update(draft.cells)
        names[index] = name
    for index, (before, draft) in enumerate(pairwise(drafts), 1):
        if index - 1 in names and index in names and _lengthens(before, draft, rows):
            names[index] = names[index - 1]
    return tuple(
        Column(names.get(index), draft.role, draft.prefix, draft.heading) for index, draft in enumerate(drafts)
    )


def _lengthens(before: _Draft, draft: _Draft, rows: int) -> bool:
    """Tags, authors and colours are one field with a varying number of links or list items."""
    if before.role or draft.role or draft.label or not before.cells or not 0 < len(draft.cells) < rows:
        return False
    place = draft.sample[0].place
    return place == before.sample[0].place and bool(_ITEM.search(place))
