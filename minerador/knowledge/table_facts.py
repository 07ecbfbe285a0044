"""A user's table as Prolog facts: one for each row, named after the file, with one argument for each column."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from minerador.errors import MineradorError
from minerador.knowledge import freight
from minerador.knowledge.freight_table import freight_clauses
from minerador.knowledge.numbers import decimal_mark, is_ambiguous, read_number
from minerador.knowledge.prolog.library import Predicate
from minerador.knowledge.rate_tables import checked_rates
from minerador.knowledge.terms import atom, call
from minerador.knowledge.user_table import FREIGHT, UserTable
from minerador.tables.reading import Row
from minerador.words import cues

_CODE = re.compile(r"[0+][0-9]+|[0-9]{16,}")


class TableFacts:
    def __init__(self, table: UserTable) -> None:
        self._table = table
        self.predicates: list[Predicate] = []
        self.by_line: dict[int, list[str]] = defaultdict(list)
        for line, clause in self._clauses():
            self.by_line[line].append(clause)

    def text(self) -> str:
        declarations = "".join(f":- dynamic({atom(each.name)}/{each.arity}). " for each in self.predicates)
        lines = (self.by_line.get(line, ()) for line in range(1, max(self.by_line, default=0) + 1))
        return declarations + "\n".join("".join(f"{clause}. " for clause in clauses) for clauses in lines)

    def _clauses(self) -> Iterator[tuple[int, str]]:
        table = self._table
        columns = freight.freight_columns(table.header, is_freight_table=table.is_about_freight)
        names_companies = table.site_column is not None or table.company_column is not None
        if columns and names_companies and (table.is_about_freight or self._has_amounts(columns.amount)):
            yield from freight_clauses(table, columns)
        elif table.name == FREIGHT:
            raise MineradorError(
                f"{table.path} needs the columns site and amount, and may have destination and currency; "
                f"it has {', '.join(table.header)}"
            )
        if table.name != FREIGHT:
            yield from self._plain_clauses()

    def _has_amounts(self, index: int) -> bool:
        """A column called `shipping` may hold only yes and no."""
        cells = [row.cells[index] for row in self._table.rows]
        return any(read_number(freight.without_sign(cell), ".") is not None for cell in cells) or all(
            freight.is_free(cell) or freight.is_unknown(cell) for cell in cells
        )

    def _plain_clauses(self) -> Iterator[tuple[int, str]]:
        table = self._table
        used = [i for i, name in enumerate(table.header) if name or any(row.cells[i] for row in table.rows)]
        arguments = tuple(_variable(table.header[index], index) for index in used)
        self.predicates.append(Predicate(table.name, arguments, "A row of your table.", table.path.name))
        for row, *values in zip(table.rows, *map(self._values, used), strict=True):
            yield row.number, call(table.name, *checked_rates(table, row.number, values))

    def _values(self, index: int) -> Sequence[object]:
        """Numbers if the whole column is numbers, so that a column has one type."""
        table, heading = self._table, self._table.header[index]
        texts = [row.cells[index].replace("\xa0", " ") or None for row in table.rows]
        if index == table.site_column:
            return [table.site_of(row) or text for row, text in zip(table.rows, texts, strict=True)]
        digits = [freight.without_sign(text) if text and not freight.is_unknown(text) else None for text in texts]
        if index == freight.column_called(table.header, FREIGHT):
            digits = ["0" if each and freight.is_free(each) else each for each in digits]
        filled = [(row, each) for row, each in zip(table.rows, digits, strict=True) if each]
        is_code = cues("freight.codes").found_in(re.sub(r"\d", " ", heading))
        if is_code or not filled or any(_CODE.fullmatch(each) for _, each in filled):
            return texts
        if strays := [row for row, each in filled if read_number(each, ".") is None]:
            if len(strays) < len(filled) / 2:
                cell = strays[0].cells[index]
                table.warn(strays[0].number, f"{cell!r} is no number, so the column {heading} is read as text")
            return texts
        mark = decimal_mark(each for _, each in filled)
        return [self._number(row, each, mark) for row, each in zip(table.rows, digits, strict=True)]

    def _number(self, row: Row, digits: str | None, mark: str | None) -> Decimal | int | None:
        if digits is None:
            return None
        if mark is None and is_ambiguous(digits):
            cure = "write it with two or four decimals, or with no mark"
            self._table.refuse(row.number, f"{digits!r} could have thousands or decimals; {cure}")
        number = read_number(digits, mark)
        return int(number) if number is not None and number.as_tuple().exponent == 0 else number


def _variable(name: str, index: int) -> str:
    return "".join(word.capitalize() for word in re.findall(r"[^\W_]+", name)) or f"Column{index + 1}"
