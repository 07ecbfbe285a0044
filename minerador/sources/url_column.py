"""Finds the header of a list, if it has one, and the column with the web addresses."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from minerador.errors import MineradorError
from minerador.sources.names import is_platform, web_address
from minerador.sources.wordlists import word_lists
from minerador.tables.reading import Row
from minerador.text import fold, tidy

_HEADER_SEARCH_ROWS = 30
_FORMULA = re.compile(r'=(?:HYPERLINK|HIPERLINK)\("([^"]+)"', re.I)
_BULLET = re.compile(r"(?:[-*•]|\d{1,6}[.)]) ")
_FILE_NAME = re.compile(r"\.(?:jpe?g|png|gif|svg|webp|pdf|csv|xlsx?|txt)$", re.I)


class Layout(NamedTuple):
    column: int
    header: Row | None
    body_start: int
    """The position, among the sampled rows, of the first row of data."""


def address_in(row: Row, column: int) -> str | None:
    """The cell's web address. Its text outranks its hyperlink, which goes stale when a cell is typed over."""
    text = _cell(row, column)
    if web_address(text):
        return text
    formula = _FORMULA.match(text)
    words = re.split(r"[\s;,|]+", _BULLET.sub("", text[:500], count=1))
    marked = (word for word in words if word.lower().lstrip("(<").startswith(("http", "www.")))
    guesses = (row.links.get(column, ""), formula[1] if formula else "", words[0], *marked)
    return next((guess for guess in guesses if guess and web_address(guess)), None)


def find_layout(path: Path, sample: list[Row], chosen: str | None) -> Layout | None:
    """None if no column of this sheet will do."""
    column = _chosen_column(sample, chosen) if chosen else _likely_column(path, sample)
    if column is None:
        return None
    header = _header_position(sample, column, chosen)
    return Layout(column, None, 0) if header is None else Layout(column, sample[header], header + 1)


def is_url_heading(text: str) -> bool:
    words = re.findall(r"[a-z]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:60])))
    headings = word_lists("columns")["urls"]
    return len(words) <= 4 and not web_address(text) and any(word in headings for word in [*words, "".join(words)])


def _chosen_column(sample: list[Row], chosen: str) -> int | None:
    for row in sample[:_HEADER_SEARCH_ROWS]:
        for column, cell in enumerate(row.cells):
            if _same_name(cell, chosen):
                return column
    width = max(len(row.cells) for row in sample)
    return int(chosen) - 1 if chosen.isdecimal() and 1 <= int(chosen) <= width else None


def _likely_column(path: Path, sample: list[Row]) -> int | None:
    width = max(len(row.cells) for row in sample)
    ranks = {column: rank for column in range(width) if any(rank := _rank(sample, column))}
    best = [column for column, rank in ranks.items() if rank == max(ranks.values())]
    if len(best) > 1:
        names = ", ".join(_column_name(sample, column) for column in best)
        raise MineradorError(f"{path} has web addresses in several columns: {names}. Choose one with --url-column")
    return best[0] if best else None


def _rank(sample: list[Row], column: int) -> tuple[bool, ...]:
    """Whether the column holds sites, is named for them, and shows them as text; all false if it is no candidate."""
    found = [(row, address) for row in sample if (address := address_in(row, column))]
    sites = [row for row, address in found if _may_be_company_site(address)]
    header = _header_position(sample, column, None)
    is_named = header is not None and is_url_heading(_cell(sample[header], column))
    filled = sum(bool(_cell(row, column)) for row in sample[0 if header is None else header + 1 :])
    is_alone = all(row.filled <= 1 for row in sample)
    if not is_named and not (found and (is_alone or 2 * len(found) >= filled)):
        return (False,)
    has_sites = 2 * len(sites) >= len(found) > 0
    return has_sites, is_named, any(web_address(_cell(row, column)) for row in sites), True


def _may_be_company_site(address: str) -> bool:
    return not is_platform(urlsplit(web_address(address) or "").hostname or "") and not _FILE_NAME.search(address)


def _header_position(sample: list[Row], column: int, chosen: str | None) -> int | None:
    start = sample[:_HEADER_SEARCH_ROWS]
    usual = Counter(row.filled for row in sample).most_common(1)[0][0]
    # An address in a title, alone on its row, is not the first row of data.
    is_data = [bool(address_in(row, column)) and (row.filled > 1 or usual <= 2) for row in start]
    above = range(is_data.index(True) if any(is_data) else len(start))
    cells = [_cell(row, column) for row in start]
    named = [at for at in above if (chosen and _same_name(cells[at], chosen)) or is_url_heading(cells[at])]
    if named:
        return max(named, key=lambda at: (min(start[at].filled, usual), -len(cells[at].split()), -at))
    full = [at for at in above if cells[at] and start[at].filled >= usual - (usual > 3)]
    return full[0] if full else None


def _column_name(sample: list[Row], column: int) -> str:
    header = _header_position(sample, column, None)
    return str(column + 1) if header is None else repr(tidy(_cell(sample[header], column)))


def _same_name(first: str, second: str) -> bool:
    return fold(tidy(first)) == fold(tidy(second))


def _cell(row: Row, column: int) -> str:
    return row.cells[column] if column < len(row.cells) else ""
