"""The freight facts of a user's table."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from minerador.knowledge import freight
from minerador.knowledge.terms import call
from minerador.knowledge.user_table import UserTable
from minerador.places.areas import guess_place, is_place
from minerador.places.postcodes import postcode_point
from minerador.sources.names import site_name
from minerador.tables.reading import Row, kind_of
from minerador.words import cues

_MOST_NAMED = 5
_MOST_GUESSES = 20
_SPLIT_AMOUNT = re.compile(r"\D{0,4}\d{1,3},\d{3}(\.\d\d)?")


def freight_clauses(table: UserTable, columns: freight.FreightColumns) -> Iterator[tuple[int, str]]:
    """Each with the line of its row."""
    if columns.destination is None and table.rows:
        columns = replace(columns, destination=_unnamed_destination(table, columns))
    _check_destinations(table, columns)
    _check_split_amounts(table, columns)
    mark = freight.amounts_mark(row.cells[columns.amount] for row in table.rows)
    strangers = []
    for row in table.rows:
        try:
            charge = freight.read_freight(row.cells, columns, mark)
        except ValueError as error:
            table.refuse(row.number, str(error))
            continue
        site, written = table.site_of(row), table.company_of(row)
        if charge:
            payee = site or site_name(written) or written
            yield row.number, call("freight", payee, *charge.arguments(table.snapshot.country_of(payee)))
        elif site and row.cells[columns.amount]:
            yield row.number, call("kb_unknown_freight", site, freight.destination_of(row.cells, columns))
        if charge and not site:
            strangers.append(f"{written or 'no site'} (line {row.number})")
            table.problems[row.number].append(f"no single mined company is {written or 'named'}")
    if strangers:
        more = f" and {len(strangers) - _MOST_NAMED} more" if len(strangers) > _MOST_NAMED else ""
        named = ", ".join(strangers[:_MOST_NAMED])
        table.warnings.append(f"{table.path.name}: no single mined company is {named}{more}")


def _unnamed_destination(table: UserTable, columns: freight.FreightColumns) -> int | None:
    """A destination under a heading that is not listed. Left unread, its freight would apply everywhere."""
    known = (table.site_column, table.company_column, columns.amount, columns.currency)
    others = [
        index for index, name in enumerate(table.header) if index not in known and freight.may_name_destination(name)
    ]
    places = [index for index in others if freight.are_places(row.cells[index] for row in table.rows)]
    served = [index for index in others if freight.names_destination(table.header[index])]
    repeated = _second_amount(table, columns)
    if sure := [index for index in served if index in places]:
        return sure[0]
    zones = [index for index in served if repeated and cues("freight.zone").found_in(table.header[index])]
    if repeated and (likely := places or zones):
        table.warn(repeated.number, f"the column {_title(table, likely[0])} is taken for the destination")
        return likely[0]
    doubtful = [index for index in others if index in places or cues("freight.zone").found_in(table.header[index])]
    if doubtful and (table.is_about_freight or doubtful[0] in served):
        cause = f"this freight applies everywhere; if the column {_title(table, doubtful[0])} says where, call it"
        table.warn(table.rows[0].number, f"{cause} destination")
    elif repeated:
        table.warn(repeated.number, "a second amount for one company and no destination column, so the lowest applies")
    return None


def _second_amount(table: UserTable, columns: freight.FreightColumns) -> Row | None:
    amounts = defaultdict(set)
    for row in table.rows:
        if not freight.is_unknown(cell := row.cells[columns.amount]):
            amounts[company := table.company_of(row)].add(cell)
            if len(amounts[company]) > 1:
                return row
    return None


def _check_destinations(table: UserTable, columns: freight.FreightColumns) -> None:
    """A name that is like no place may be the user's own, such as `Zone 2`."""
    firsts = {freight.destination_of(row.cells, columns): row for row in reversed(table.rows)}
    unknown = [(row, text) for text, row in firsts.items() if text and not is_place(text)]
    for row, text in sorted(unknown, key=lambda pair: pair[0].number)[:_MOST_GUESSES]:
        country = table.snapshot.country_of(table.site_of(row) or "")
        if not postcode_point(text, country or "") and (guess := guess_place(text)):
            table.warn(row.number, f"no place is called {text!r}; did you mean {guess!r}?")


def _check_split_amounts(table: UserTable, columns: freight.FreightColumns) -> None:
    """An unquoted `1,250.00` spills into the next column, and makes no row too long if that one was left empty."""
    beside = columns.amount + 1
    is_note = beside < len(table.header) and cues("freight.notes").found_in(table.header[beside])
    if (is_note or beside == columns.destination) and kind_of(table.path) == "delimited":
        for row in table.rows:
            found = _SPLIT_AMOUNT.fullmatch(joined := f"{row.cells[columns.amount]},{row.cells[beside]}")
            if found and (is_note or found[1]):
                table.refuse(row.number, f"if {joined} is one number, put it in quotes")


def _title(table: UserTable, index: int) -> str:
    return repr(table.header[index]) if table.header[index] else str(index + 1)
