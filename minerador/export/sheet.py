"""Records as flat rows, for CSV and XLSX."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from minerador.ontology import Field
from minerador.record.company import Column, Company
from minerador.store.store import Store


@dataclass(frozen=True)
class Sheet:
    columns: list[str]
    rows: Iterable[list[Any]]


def company_sheet(store: Store, sites: Iterable[str] | None = None, *, failed: bool = False) -> Sheet:
    """A row for each company, or for these `sites`. `failed` adds the sites that have no record, and the statuses."""
    ontology = store.ontology()
    fields = [field for field in ontology.fields if not field.parts or field.extractor]
    address = ontology.field("addresses")
    ours = [name for field in fields for name in _headers(field, address)] + (["status", "reason"] if failed else [])
    theirs = store.column_names()

    def row(company: Company) -> list[Any]:
        return [cell for field in fields for cell in _cells(field, address, company)]

    def rows_with_statuses() -> Iterator[list[Any]]:
        for status in store.statuses():
            company = store.own_record(status.site) or Company(status.site, columns=store.columns(status.site))
            yield [*row(company), status.status, status.reason, *_own_cells(company.columns, theirs)]

    rows = (row(company) + _own_cells(company.columns, theirs) for company in _companies(store, sites))
    return Sheet(_beside(ours, theirs), rows_with_statuses() if failed else rows)


def product_sheet(store: Store, sites: Iterable[str] | None = None) -> Sheet:
    """A row for each product, with its company and the page that it was read from."""
    parts = [part.name for part in store.ontology().field("products").parts]
    theirs = store.column_names()

    def rows() -> Iterator[list[Any]]:
        for company in _companies(store, sites):
            sources = {entry.value: (entry.page, entry.fetched_at) for entry in company.evidence}
            own = _own_cells(company.columns, theirs)
            for product in company.products:
                source = sources.get(str(product), (None, None))
                yield [company.site, company.name, *(getattr(product, part) for part in parts), *source, *own]

    return Sheet(_beside(["site", "company", *parts, "page", "fetched_at"], theirs), rows())


def _companies(store: Store, sites: Iterable[str] | None) -> Iterator[Company]:
    return store.companies() if sites is None else map(store.company, sites)


def _headers(field: Field, address: Field) -> list[str]:
    if field is not address:
        return [field.name]
    return [*("address_country" if part.name == "country" else part.name for part in field.parts), "other_addresses"]


def _cells(field: Field, address: Field, company: Company) -> list[Any]:
    values = company.values_of(field.name)
    if field is not address:
        return ["; ".join(map(str, values)) or None]
    first = [getattr(values[0], part.name) if values else None for part in field.parts]
    return [*first, "; ".join(map(str, values[1:])) or None]


def _own_cells(cells: tuple[Column, ...], names: list[str]) -> list[str | None]:
    return ["; ".join(cell.value for cell in cells if cell.name == name and cell.value) or None for name in names]


def _beside(ours: list[str], theirs: list[str]) -> list[str]:
    return ours + [f"{name} (input)" if name in ours else name for name in theirs]
