"""One company: its record with the evidence, and the text of the pages that it was read from."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, HTTPException, Response

from minerador.ontology import Field
from minerador.record.company import Evidence
from minerador.record.corrections import UNCORRECTABLE
from minerador.record.plain import plain_value, to_dict, values_with_evidence
from minerador.text import fold
from minerador.web.highlighting import spans_of
from minerador.web.paging import Paging
from minerador.web.rendering import render
from minerador.web.routes.overview import PageNumber
from minerador.web.workbench import Bench, Workbench

pages, api = APIRouter(), APIRouter(tags=["companies"])

_PRODUCTS_ON_A_PAGE = 50
_MOST_LINES = 5000
_LONGEST_LINE = 5000


@dataclass(frozen=True)
class SavedPage:
    site: str
    url: str
    title: str
    fetched_at: str | None
    lines: list[str]


@dataclass(frozen=True)
class Shown:
    """One value on the page."""

    field: Field
    value: Any
    evidence: Evidence | None

    @property
    def parts(self) -> dict[str, Any]:
        parts: dict[str, Any] = plain_value(self.field, self.value)
        return parts


@api.get("/companies/{site:path}")
def get_company(bench: Bench, site: str) -> dict[str, Any]:
    """The record with its evidence and the classifiers' guesses, as a line of `export --format jsonl` has it."""
    return to_dict(bench.company(site), bench.base.ontology)


@api.get("/saved-page")
def get_saved_page(bench: Bench, site: str, url: str) -> SavedPage:
    """The visible text of a page as it was fetched. Its HTML is never served."""
    site = bench.company(site).site
    for page in bench.base.store.site(site).pages:
        if page.url == url:
            return SavedPage(site, url, page.title, page.fetched_at, [line.text for line in page.lines])
    raise HTTPException(404, f"no copy of that page was saved for {site}")


@pages.get("/companies/{site:path}")
def show_company(bench: Bench, site: str, page: PageNumber = 1, saved: str = "") -> Response:
    return company_page(bench, site, page, saved=saved)


def company_page(bench: Workbench, site: str, page: int = 1, **context: Any) -> Response:
    company, ontology = bench.company(site), bench.base.ontology
    values = defaultdict(list)
    for field, value, evidence in values_with_evidence(company, ontology):
        values[field.name].append(Shown(field, value, evidence))
    correctable = [field for field in ontology.fields if field.name not in UNCORRECTABLE]
    categories = [field for field in correctable if field.classifier]
    return render(
        "company.html",
        company=company,
        ontology=ontology,
        values=values,
        facts=[field for field in correctable if not field.classifier and field.name != "products"],
        categories=categories,
        offered={field.name: bench.base.store.labels(field) for field in categories},
        corrected={correction.field for correction in bench.base.store.corrections(company.site)},
        paging=Paging(page, _PRODUCTS_ON_A_PAGE, len(company.products)),
        **context,
    )


@pages.get("/saved-page")
def show_saved_page(bench: Bench, site: str, url: str, field: str = "", value: str = "") -> Response:
    saved, company = get_saved_page(bench, site, url), bench.company(site)
    meant = next((held for held in company.values_of(field) if fold(str(held)) == fold(value)), "")
    lines = [line[:_LONGEST_LINE] for line in saved.lines[:_MOST_LINES]]
    marked = [sum(end - start for start, end in spans_of(line, meant)) for line in lines]
    best = marked.index(max(marked)) if any(marked) else None
    cut = lines != saved.lines
    return render("saved_page.html", saved=saved, company=company, lines=lines, cut=cut, meant=meant, best=best)
