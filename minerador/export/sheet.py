"""Records as flat rows, for CSV and XLSX."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import astuple, dataclass, fields
from typing import Any

from minerador.classify.schemes import SCHEMES, code_title
from minerador.fields.product.value import Product
from minerador.ontology import Datatype, Field
from minerador.record.company import Column, Company
from minerador.record.history import OfferState
from minerador.record.own_names import came_later
from minerador.store.store import Store

MINED = " (mined)"


@dataclass(frozen=True)
class Sheet:
    columns: list[str]
    rows: Iterable[list[Any]]
    theirs: Collection[str] = ()
    """The columns that came from the user's list."""


def company_sheet(store: Store, companies: Iterable[Company] | None = None, *, failed: bool = False) -> Sheet:
    """A row for each company, or for these. `failed` adds the sites that have no record, and the statuses."""
    shown = [field for field in store.ontology().fields if not field.parts or field.extractor]
    theirs = store.column_names(failed=failed)

    def cells(company: Company) -> list[tuple[str, Any]]:
        return [cell for field in shown for cell in _cells(field, company)]

    def row(company: Company, *status: str | None) -> list[Any]:
        return [*(cell for _, cell in cells(company)), *status, *_own_cells(company.columns, theirs)]

    def rows_with_statuses() -> Iterator[list[Any]]:
        for status in store.statuses():
            company = store.own_record(status.site) or Company(status.site, columns=store.columns(status.site))
            yield row(company, status.status, status.reason)

    ours = [name for name, _ in cells(Company(""))] + (["status", "reason"] if failed else [])
    rows = rows_with_statuses() if failed else map(row, store.companies() if companies is None else companies)
    later = {name for field in shown if came_later(field) for name, _ in _cells(field, Company(""))}
    later |= {part.predicate or part.name for part in store.ontology().field("addresses").parts if came_later(part)}
    return _beside(ours, theirs, later, rows)


def product_sheet(store: Store) -> Sheet:
    """A row for each product, with its company and the page that it was read from."""
    return _structure_sheet(store, store.ontology().field("products"))


def address_sheet(store: Store) -> Sheet:
    return _structure_sheet(store, store.ontology().field("addresses"))


def history_sheet(store: Store) -> Sheet:
    return Sheet([field.name for field in fields(OfferState)], (list(astuple(state)) for state in store.history()))


SHEETS: dict[str, Callable[[Store], Sheet]] = {
    "companies": company_sheet,
    "addresses": address_sheet,
    "offers": product_sheet,
    "history": history_sheet,
}


def field_cell(field: Field, company: Company) -> Any:
    """A field's values in one cell. Of numbers, dates or answers it holds the best, so that the column sorts."""
    values = company.values_of(field.name)
    if _is_sortable(field):
        return values[0] if values else None
    return "; ".join(map(_text, values)) or None


def _structure_sheet(store: Store, field: Field) -> Sheet:
    parts = [part.name for part in field.parts]
    theirs = store.column_names()

    def rows() -> Iterator[list[Any]]:
        for company in store.companies():
            sources = {entry.value: (entry.page, entry.fetched_at) for entry in company.evidence}
            own = _own_cells(company.columns, theirs)
            for value in company.values_of(field.name):
                source = sources.get(str(value), (None, None))
                yield [company.site, company.name, *(getattr(value, part) for part in parts), *source, *own]

    later = {part.name for part in field.parts if came_later(part)}
    return _beside(["site", "company", *parts, "page", "fetched_at"], theirs, later, rows())


def _cells(field: Field, company: Company) -> Iterator[tuple[str, Any]]:
    values = company.values_of(field.name)
    if field.structure == "Address":
        for part in field.parts:
            yield part.predicate or part.name, getattr(values[0], part.name) if values else None
    else:
        yield field.name, field_cell(field, company)
    if field.shipped and field.name in SCHEMES:
        yield f"{field.name}_title", code_title(field.name, values[0]) if values else None
    if field.structure == "Address" or (_is_sortable(field) and not field.functional):
        yield f"other_{field.name}", "; ".join(map(_text, values[1:])) or None


def _is_sortable(field: Field) -> bool:
    return field.datatype not in (Datatype.TEXT, Datatype.STRUCTURE) and field.name != "catalogue_cut"


def _text(value: Any) -> str:
    if not isinstance(value, Product) or value.price is None:
        return str(value)
    title, _, price = str(value).rpartition(", ")
    return f"{title}, {'from ' * value.from_price}{price}{' before tax' * (value.tax == 'excluded')}"


def _own_cells(cells: tuple[Column, ...], names: list[str]) -> list[str | None]:
    return ["; ".join(cell.value for cell in cells if cell.name == name and cell.value) or None for name in names]


def _beside(ours: list[str], theirs: list[str], later: set[str], rows: Iterable[list[Any]]) -> Sheet:
    """Programs read by place and by heading, so a column of a later release goes last, and yields its name."""
    given = [f"{name} (input)" if name in ours and name not in later else name for name in theirs]
    names = [name + MINED if name in given else name for name in ours] + given
    order = sorted(range(len(names)), key=lambda at: at < len(ours) and ours[at] in later)
    return Sheet([names[at] for at in order], ([row[at] for at in order] for row in rows), given)
