"""A table of the user's own knowledge: its rows, the company of each, and what is wrong with them."""

import re
from collections import defaultdict
from pathlib import Path

from minerador.knowledge import freight
from minerador.knowledge.numbers import read_number
from minerador.knowledge.prolog.shards import Snapshot
from minerador.sources.names import site_name
from minerador.tables.reading import Row, read_rows, read_table
from minerador.text import fold
from minerador.words import cues, entries

FREIGHT = "freight"

_HEADER_ROLES = ("site", "company", "name", FREIGHT, "destination", "currency")


class UserTable:
    def __init__(self, path: Path, snapshot: Snapshot) -> None:
        self.path, self.snapshot = path, snapshot
        self.name = _predicate_name(path)
        self.is_about_freight = not {*entries("freight.freight")}.isdisjoint(self.name.split("_"))
        self.error: str | None = None
        """The first row that was refused. It stops every question, since an answer without that row could be wrong."""
        self.warnings: list[str] = []
        self.problems: dict[int, list[str]] = defaultdict(list)
        """The causes of the errors and warnings, by line."""
        self.header, self.rows = self._header_and_rows()
        self.site_column = freight.column_called(self.header, "site")
        self.company_column = freight.column_called(self.header, "company", "name")

    def refuse(self, line: int, cause: str) -> None:
        self.error = self.error or f"{self.path}:{line}: {cause}"
        self.problems[line].append(cause)

    def warn(self, line: int, cause: str) -> None:
        self.warnings.append(f"{self.path.name}:{line}: {cause}")
        self.problems[line].append(cause)

    def company_of(self, row: Row) -> str:
        """As the row writes it."""
        return "" if (index := self._naming_cell(row)) is None else row.cells[index]

    def site_of(self, row: Row) -> str | None:
        """The key of the row's company, from its address in any form, from a link, or else from its name."""
        if (index := self._naming_cell(row)) is not None:
            cell = row.cells[index]
            for key in (cell, site_name(cell), site_name(row.links.get(index, "")), *freight.name_keys(cell)):
                if key and len(found := self.snapshot.companies_called(key)) == 1:
                    return found[0][1]
        return None

    def _naming_cell(self, row: Row) -> int | None:
        columns = (self.site_column, self.company_column)
        return next((index for index in columns if index is not None and row.cells[index]), None)

    def _header_and_rows(self) -> tuple[list[str], list[Row]]:
        wanted = [word for role in _HEADER_ROLES for word in entries(f"freight.{role}")]
        table = read_table(self.path, wanted, self.warnings.append)
        rows = list(filter(_is_entry, table.rows))
        if table.column(*wanted) is not None or not _is_data(table.columns, rows):
            return table.columns, rows
        padding = [""] * len(table.columns)
        rows = [row._replace(cells=row.cells + padding) for row in read_rows(self.path, warn=lambda _: None)]
        freight_header = ["site", "amount"] if len(padding) == 2 else ["site", "destination", "amount", "currency"]
        header = freight_header if self.name == FREIGHT else []
        return (header + padding)[: len(padding)], rows


def _predicate_name(path: Path) -> str:
    """`Supplier ratings.csv` gives `supplier_ratings`, and `taxaLocomocao.csv` stays as it is."""
    if re.fullmatch(r"[a-z]\w*", path.stem, re.ASCII):
        return path.stem
    return "_".join(re.findall(r"[^\W_]+", fold(path.stem))) or "table"


def _is_entry(row: Row) -> bool:
    """A row of totals is none, nor is a row of dashes under the header."""
    filled = [cell for cell in row.cells if cell.strip("-–—()[] ")]
    return bool(filled) and not (filled[0] in cues("freight.totals") and "" in row.cells)


def _is_data(first: list[str], rows: list[Row]) -> bool:
    """Whether what passed for a header is a row like the others: it has a number wherever the next row has one."""

    def numeric(cells: list[str]) -> set[int]:
        return {index for index, cell in enumerate(cells) if read_number(freight.without_sign(cell), ".") is not None}

    years = all(re.fullmatch(r"(?:19|20)\d\d", first[index]) for index in numeric(first))
    return not years and (not rows or numeric(rows[0].cells) <= numeric(first))
