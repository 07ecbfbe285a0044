"""A user's table as Prolog facts: one for each row, named after the file, with one argument for each column."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path

from minerador.errors import MineradorError
from minerador.knowledge import freight
from minerador.knowledge.numbers import decimal_mark, is_ambiguous, read_number
from minerador.knowledge.prolog.library import Predicate
from minerador.knowledge.prolog.shards import Snapshot
from minerador.knowledge.terms import atom, call
from minerador.sources.names import site_name
from minerador.tables.reading import Row, read_rows, read_table
from minerador.text import fold

_FREIGHT = "freight"
_MOST_NAMED = 5
_CODE = re.compile(r"[0+][0-9]+|[0-9]{16,}")


class TableFacts:
    def __init__(self, path: Path, snapshot: Snapshot) -> None:
        self._path, self._snapshot = path, snapshot
        self.predicates: list[Predicate] = []
        self.warnings: list[str] = []
        self._name = _predicate_name(path)
        self._header, self._rows = _header_and_rows(path, self._name)
        self._site = freight.column_called(self._header, "site")
        self._company = freight.column_called(self._header, "company")

    def text(self) -> str:
        lines: dict[int, str] = {}
        for number, clause in self._clauses():
            lines[number] = lines.get(number, "") + f"{clause}. "
        declarations = "".join(f":- dynamic({atom(each.name)}/{each.arity}). " for each in self.predicates)
        return declarations + "\n".join(lines.get(number, "") for number in range(1, max(lines, default=0) + 1))

    def _clauses(self) -> Iterator[tuple[int, str]]:
        about_freight = not {*freight.words()[_FREIGHT]}.isdisjoint(self._name.split("_"))
        columns = freight.freight_columns(self._header, is_freight_table=about_freight)
        names_companies = self._site is not None or self._company is not None
        if columns and names_companies and (about_freight or self._has_amounts(columns.amount)):
            yield from self._freight_clauses(columns)
        elif self._name == _FREIGHT:
            raise MineradorError(
                f"{self._path} needs the columns site and amount, and may have destination and currency; "
                f"it has {', '.join(self._header)}"
            )
        if self._name != _FREIGHT:
            yield from self._plain_clauses()

    def _has_amounts(self, index: int) -> bool:
        """A column called `shipping` may hold only yes and no."""
        cells = [row.cells[index] for row in self._rows]
        return any(read_number(freight.without_sign(cell), ".") is not None for cell in cells) or all(
            freight.is_free(cell) or freight.is_unknown(cell) for cell in cells
        )

    def _plain_clauses(self) -> Iterator[tuple[int, str]]:
        used = [i for i, name in enumerate(self._header) if name or any(row.cells[i] for row in self._rows)]
        arguments = tuple(_variable(self._header[index], index) for index in used)
        self.predicates.append(Predicate(self._name, arguments, "A row of your table.", self._path.name))
        for row, *values in zip(self._rows, *map(self._values, used), strict=True):
            yield row.number, call(self._name, *values)

    def _values(self, index: int) -> Sequence[object]:
        """Numbers if the whole column is numbers, so that a column has one type."""
        texts = [row.cells[index].replace("\xa0", " ") or None for row in self._rows]
        if index == self._site:
            return [self._site_of(row) or text for row, text in zip(self._rows, texts, strict=True)]
        digits = [freight.without_sign(text) if text and not freight.is_unknown(text) else None for text in texts]
        if index == freight.column_called(self._header, _FREIGHT):
            digits = ["0" if each and freight.is_free(each) else each for each in digits]
        filled = [(row, each) for row, each in zip(self._rows, digits, strict=True) if each]
        is_code = not {*freight.words()["codes"]}.isdisjoint(re.findall("[a-z]+", fold(self._header[index])))
        if is_code or not filled or any(_CODE.fullmatch(each) for _, each in filled):
            return texts
        if strays := [row for row, each in filled if read_number(each, ".") is None]:
            if len(strays) < len(filled) / 2:
                cause = f"{strays[0].cells[index]!r} is no number, so the column {self._header[index]} is read as text"
                self.warnings.append(f"{self._path.name}:{strays[0].number}: {cause}")
            return texts
        mark = decimal_mark(each for _, each in filled)
        return [self._number(row, each, mark) for row, each in zip(self._rows, digits, strict=True)]

    def _number(self, row: Row, digits: str | None, mark: str | None) -> Decimal | int | None:
        if digits is None:
            return None
        if mark is None and is_ambiguous(digits):
            raise MineradorError(
                f"{self._path}:{row.number}: {digits!r} could have thousands or decimals; "
                "write it with two or four decimals, or with no mark"
            )
        number = read_number(digits, mark)
        return int(number) if number is not None and number.as_tuple().exponent == 0 else number

    def _freight_clauses(self, columns: freight.FreightColumns) -> Iterator[tuple[int, str]]:
        mark = freight.amounts_mark(row.cells[columns.amount] for row in self._rows)
        strangers = []
        for row in self._rows:
            try:
                charge = freight.read_freight(row.cells, columns, mark)
            except ValueError as error:
                raise MineradorError(f"{self._path}:{row.number}: {error}") from None
            if charge is None:
                continue
            names = [row.cells[index] for index in (self._site, self._company) if index is not None]
            written = next(filter(None, names), "")
            site = self._site_of(row)
            if site is None:
                strangers.append(f"{written or 'no site'} (line {row.number})")
            payee = site or site_name(written) or written
            yield row.number, call(_FREIGHT, payee, *charge.arguments(self._snapshot.country_of(payee)))
        if strangers:
            more = f" and {len(strangers) - _MOST_NAMED} more" if len(strangers) > _MOST_NAMED else ""
            self.warnings.append(
                f"{self._path.name}: no single mined company is {', '.join(strangers[:_MOST_NAMED])}{more}"
            )

    def _site_of(self, row: Row) -> str | None:
        """The key of the row's company, from its address in any form, from a link, or else from its name."""
        given = [index for index in (self._site, self._company) if index is not None and row.cells[index]]
        for index in given[:1]:
            cell = row.cells[index]
            for key in (cell, site_name(cell), site_name(row.links.get(index, "")), *freight.name_keys(cell)):
                if key and len(found := self._snapshot.companies_called(key)) == 1:
                    return found[0][1]
        return None


def _predicate_name(path: Path) -> str:
    """`Supplier ratings.csv` gives `supplier_ratings`, and `taxaLocomocao.csv` stays as it is."""
    if re.fullmatch(r"[a-z]\w*", path.stem, re.ASCII):
        return path.stem
    return "_".join(re.findall(r"[^\W_]+", fold(path.stem))) or "table"


def _header_and_rows(path: Path, name: str) -> tuple[list[str], list[Row]]:
    wanted = [
        word for role in ("site", "company", _FREIGHT, "destination", "currency") for word in freight.words()[role]
    ]
    table = read_table(path, wanted)
    rows = list(filter(_is_entry, table.rows))
    if table.column(*wanted) is not None or not _is_data(table.columns, rows):
        return table.columns, rows
    rows = [row._replace(cells=row.cells + [""] * len(table.columns)) for row in read_rows(path)]
    header = ["site", "destination", "amount", "currency"] if name == _FREIGHT else []
    return (header + [""] * len(table.columns))[: len(table.columns)], rows


def _is_entry(row: Row) -> bool:
    """A row of totals is none, nor is a row of dashes under the header."""
    filled = [cell for cell in row.cells if cell.strip("-–—()[] ")]
    return bool(filled) and not (fold(filled[0]).rstrip(":") in freight.words()["totals"] and "" in row.cells)


def _is_data(first: list[str], rows: list[Row]) -> bool:
    """Whether what passed for a header is a row like the others: it has a number wherever the next row has one."""

    def numeric(cells: list[str]) -> set[int]:
        return {index for index, cell in enumerate(cells) if read_number(freight.without_sign(cell), ".") is not None}

    years = all(re.fullmatch(r"(?:19|20)\d\d", first[index]) for index in numeric(first))
    return not years and (not rows or numeric(rows[0].cells) <= numeric(first))


def _variable(name: str, index: int) -> str:
    return "".join(word.capitalize() for word in re.findall(r"[^\W_]+", name)) or f"Column{index + 1}"
