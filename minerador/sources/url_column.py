"""Finds the header of a list, if it has one, and the column with the web addresses."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from minerador.errors import MineradorError
from minerador.sources.names import is_platform, web_address
from minerador.tables.reading import HEADER_SEARCH_ROWS, Row
from minerador.text import fold, tidy
from minerador.words import cues, words_of

_MOST_TITLE_ROWS = 3
_LONGEST_HEADING = 4
_LONGEST_CELL = 5_000
_BETWEEN = re.compile(r"[\s;,|]+")
_FORMULA = re.compile(r'=(?:HYPERLINK|HIPERLINK)\("([^"]+)"', re.I)
_BULLET = re.compile(r"(?:[-*•]|\d{1,6}[.)]) ")
_FILE_NAME = re.compile(r"\.(?:jpe?g|png|gif|svg|webp|pdf|csv|xlsx?|txt)$", re.I)
_PAGE_NAME = re.compile(r"\.(?:html?|php|aspx?)$", re.I)


class Layout(NamedTuple):
    column: int
    header: Row | None
    first_line: int
    """Where the data starts, below any title and the header."""


def address_in(row: Row, column: int) -> str | None:
    """The cell's web address. Its text outranks its hyperlink, which goes stale when a cell is typed over."""
    text = row.cell(column)
    if web_address(text):
        return text
    formula = _FORMULA.match(text)
    words = _BETWEEN.split(_BULLET.sub("", text[:_LONGEST_CELL], count=1))
    marked = (word for word in words if word.lower().lstrip("(<").startswith(("http", "www.")))
    guesses = (row.links.get(column, ""), formula[1] if formula else "", words[0], *marked)
    return next((guess for guess in guesses if guess and web_address(guess)), None)


def addresses_in(row: Row, column: int) -> list[str]:
    """Several, if the cell holds nothing but addresses."""
    words = [word for word in _BETWEEN.split(_BULLET.sub("", row.cell(column), count=1)) if word]
    if len(words) > 1 and all(map(_is_address, words)):
        return words
    return [address] if (address := address_in(row, column)) else []


def addresses_among(text: str) -> list[str]:
    """The words of a text that may be a company's site."""
    return [word for word in _BETWEEN.split(text[:_LONGEST_CELL]) if _is_address(word) and _may_be_company_site(word)]


def _is_address(word: str) -> bool:
    """A page's name, such as `offers.html`, has the form of a domain."""
    return bool(web_address(word)) and ("/" in word or not _PAGE_NAME.search(word))


def find_layout(path: Path, sample: list[Row], chosen: str | None) -> Layout | None:
    """None if no column of this sheet will do."""
    column = _chosen_column(sample, chosen) if chosen else _likely_column(path, sample)
    if column is None:
        return None
    header = _header_position(sample, column, chosen)
    if header is not None:
        return Layout(column, sample[header], sample[header].number + 1)
    first = _first_data(sample, column)
    titles = [row.number for row in sample[: first if first < len(sample) else 0] if address_in(row, column)]
    return Layout(column, None, max(titles, default=0) + 1)


def is_url_heading(text: str) -> bool:
    words = re.findall(r"[a-z]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:60])))
    is_named = cues("columns.urls").among([*words, "".join(words)])
    return is_named and len(words) <= _LONGEST_HEADING and "@" not in text and not addresses_among(text)


def _chosen_column(sample: list[Row], chosen: str) -> int | None:
    for row in sample[:HEADER_SEARCH_ROWS]:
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
    is_named = header is not None and is_url_heading(sample[header].cell(column))
    filled = sum(bool(row.cell(column)) for row in sample[0 if header is None else header + 1 :])
    is_alone = all(row.filled <= 1 for row in sample)
    if not is_named and not (found and (is_alone or 2 * len(found) >= filled)):
        return (False,)
    has_sites = 2 * len(sites) >= len(found) > 0
    return has_sites, is_named, any(web_address(row.cell(column)) for row in sites), True


def _may_be_company_site(address: str) -> bool:
    return not is_platform(urlsplit(web_address(address) or "").hostname or "") and not _FILE_NAME.search(address)


def _header_position(sample: list[Row], column: int, chosen: str | None) -> int | None:
    start = sample[:HEADER_SEARCH_ROWS]
    usual = Counter(row.filled for row in sample).most_common(1)[0][0]
    first = _first_data(sample, column)
    if first == len(sample) and not chosen:
        # With no address to end the search, a firm called `Web Works` would pass for a heading.
        least = max(usual, min(2, max(row.filled for row in start)))
        first = next((at + 1 for at, row in enumerate(start) if row.filled >= least), first)
    cells = [row.cell(column) for row in start]
    above = [at for at, cell in enumerate(cells[:first]) if _same_name(cell, chosen) or not _stands_for_site(cell)]
    named = [at for at in above if _same_name(cells[at], chosen) or is_url_heading(cells[at])]
    if named:
        return max(named, key=lambda at: (min(start[at].filled, usual), -len(cells[at].split()), -at))
    full = [at for at in above if cells[at] and start[at].filled >= usual - (usual > 3)]
    return full[0] if full else None


def _stands_for_site(text: str) -> bool:
    """`No website`, `n/a` or an e-mail address, which fills a row of data and heads no column."""
    return "@" in text or cues("columns.no_url").opens(words_of(text[:60]))


def _first_data(sample: list[Row], column: int) -> int:
    """The position of the first row whose address is no title's; past the end if there is none."""
    usual = Counter(row.filled for row in sample).most_common(1)[0][0]
    found = [at for at, row in enumerate(sample) if address_in(row, column)]
    bare = {at for at in found if web_address(sample[at].cell(column))}

    def is_title(at: int) -> bool:
        row = sample[at]
        if any(_heads(below, row, column) for below in sample[at + 1 : _MOST_TITLE_ROWS + 1]):
            return True
        opens_with_address = web_address(_BETWEEN.split(_BULLET.sub("", row.cell(column), count=1))[0])
        is_prose = not opens_with_address and (usual > 1 or 2 * len(bare) >= len(found))
        return row.filled == 1 and (usual > 2 or is_prose)

    return next((at for at in found if not is_title(at)), len(sample))


def _heads(row: Row, above: Row, column: int) -> bool:
    """Whether the row is a header under a title, and no row of data that says `no website`."""
    text = row.cell(column)
    return is_url_heading(text) and (row.filled > above.filled if " " in text else row.filled >= above.filled)


def _column_name(sample: list[Row], column: int) -> str:
    header = _header_position(sample, column, None)
    return str(column + 1) if header is None else repr(tidy(sample[header].cell(column)))


def _same_name(cell: str, chosen: str | None) -> bool:
    return bool(chosen) and fold(tidy(cell)) == fold(tidy(chosen or ""))
