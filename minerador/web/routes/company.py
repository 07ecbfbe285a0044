"""One company: its record with the evidence, and its products' past prices."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Response

from minerador.fields.reasons import reasons
from minerador.ontology import Field
from minerador.record.company import Evidence
from minerador.record.corrections import UNCORRECTABLE
from minerador.record.history import OfferState
from minerador.record.plain import plain_value, to_dict, values_with_evidence
from minerador.store.reader import status_of
from minerador.web.charts import Histories
from minerador.web.paging import PageNumber, Paging
from minerador.web.rendering import render
from minerador.web.workbench import Bench, Workbench

pages, api = APIRouter(), APIRouter(tags=["companies"])

_PRODUCTS_ON_A_PAGE = 50


@dataclass(frozen=True)
class Shown:
    """One value on the page."""

    field: Field
    value: Any
    evidence: Evidence | None
    position: int

    @property
    def parts(self) -> dict[str, Any]:
        parts: dict[str, Any] = plain_value(self.field, self.value)
        return parts

    @property
    def reasons(self) -> str | None:
        return reasons(self.field, self.evidence) if self.evidence else None


@api.get("/companies/{site:path}")
def get_company(bench: Bench, site: str) -> dict[str, Any]:
    """The record with its evidence and the classifiers' guesses, as a line of `export --format jsonl` has it."""
    return to_dict(bench.company(site), bench.base.ontology)


@api.get("/history")
def get_history(bench: Bench, site: str) -> list[OfferState]:
    """Each price or stock state that the company's products have had, the oldest first."""
    return list(bench.base.history(bench.company(site).site))


@pages.get("/companies/{site:path}")
def show_company(
    bench: Bench, site: str, page: PageNumber = 1, saved: str = "", product: int | None = None
) -> Response:
    """`product` is the position of one whose source and prices are to stand open."""
    page = page if product is None else max(product, 0) // _PRODUCTS_ON_A_PAGE + 1
    return company_page(bench, site, page, saved=saved, opened=product)


def company_page(bench: Workbench, site: str, page: int = 1, **context: Any) -> Response:
    company, ontology, store = bench.company(site), bench.base.ontology, bench.base.store
    values: dict[str, list[Shown]] = defaultdict(list)
    for field, value, evidence in values_with_evidence(company, ontology):
        values[field.name].append(Shown(field, value, evidence, len(values[field.name])))
    correctable = [field for field in ontology.fields if field.name not in UNCORRECTABLE]
    categories = [field for field in correctable if field.classifier]
    facts = [field for field in correctable if not field.classifier and field.name != "products"]
    corrected = {correction.field for correction in store.corrections(company.site)}
    row = store.find_row(company.site)
    return render(
        "company.html",
        company=company,
        ontology=ontology,
        values=values,
        facts=facts,
        lacking=[field for field in facts if not values[field.name] and field.name not in corrected],
        categories=categories,
        offered={field.name: store.labels(field) for field in categories},
        corrected=corrected,
        paging=Paging(page, _PRODUCTS_ON_A_PAGE, len(company.products)),
        histories=Histories(store.product_histories(store.record_id(company.site))),
        standing=row and status_of(row),
        origin=row and row["origin"],
        **context,
    )
