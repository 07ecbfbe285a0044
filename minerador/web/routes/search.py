"""Search by words, facets, distance and price."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import tee
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field, model_validator

from minerador.errors import MineradorError
from minerador.export.sheet import Sheet, company_sheet
from minerador.fields.address.value import Address
from minerador.record.company import Product
from minerador.search import query
from minerador.search.query import Count, Facet, Hit, Order, Origin
from minerador.search.searching import Search
from minerador.store.store import Store
from minerador.web.downloads import SHEET_ANSWERS, download_sheet
from minerador.web.indexer import Backlog
from minerador.web.paging import Paging
from minerador.web.rendering import render
from minerador.web.wording import product_title
from minerador.web.workbench import Bench, Workbench

pages, api = APIRouter(), APIRouter(tags=["search"])

_PRODUCTS_IN_A_HIT = 20


class SearchForm(BaseModel):
    q: str = Field("", max_length=500, description="Words. A product kind is found by any of its names.")
    industry: list[str] = Field([], max_length=100)
    activity: list[str] = Field([], max_length=100)
    country: list[str] = Field([], max_length=100, description="Such as `US`.")
    region: list[str] = Field([], max_length=100, description="Such as `CA, US`.")
    town: list[str] = Field([], max_length=100, description="Such as `Pasadena, CA, US`.")
    near: str = Field("", max_length=200, description="A town or a US ZIP code, to measure distances from.")
    within: float | None = Field(None, ge=0, allow_inf_nan=False, description="Kilometres from `near`.")
    max_price: float | None = Field(None, ge=0, allow_inf_nan=False)
    currency: str | None = Field(None, pattern="^[A-Za-z]{3}$", description="The one to compare prices in.")
    sort: Order = Order.BEST
    page: int = Field(1, ge=1)
    per_page: int = Field(20, ge=1, le=200)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        """A form sends its empty fields too."""
        return {name: value for name, value in given.items() if value not in ("", [""])}

    def query(self) -> query.Query:
        chosen = {facet: getattr(self, facet) for facet in Facet}
        return query.Query(self.q, chosen, self.near, self.within, self.max_price, self.currency, self.sort)

    def parameters(self) -> dict[str, Any]:
        """What a link needs to repeat this search from its first page."""
        return self.model_dump(mode="json", exclude_defaults=True, exclude={"page"})


class SearchRequest(SearchForm):
    format: Literal["json", "xlsx", "csv"] = Field("json", description="A sheet holds every hit, not one page.")


@dataclass(frozen=True)
class FoundCompany:
    site: str
    name: str | None
    description: str | None
    industry: str | None
    activities: tuple[str, ...]
    addresses: tuple[Address, ...]
    """The nearest first."""
    phones: tuple[str, ...]
    emails: tuple[str, ...]
    km: float | None
    products: tuple[Product, ...]
    """The cheapest of those that match."""
    product_count: int
    """All that match."""


@dataclass(frozen=True)
class Results:
    paging: Paging
    companies: list[FoundCompany]
    facets: dict[Facet, list[Count]]
    origin: Origin | None
    currency: str | None
    currencies: dict[str, int]
    indexing: Backlog | None


@api.get("/search", response_model=Results, responses=SHEET_ANSWERS)
def search(bench: Bench, form: Annotated[SearchRequest, Query()]) -> Results | Response:
    """Companies that meet every condition given. Several values of one facet are alternatives."""
    if form.format == "json":
        return _results(bench, form)
    bench.index.refresh()
    return download_sheet("companies", _sheet(bench.base.store, Search(bench.index, form.query())), form.format)


@pages.get("/search")
def search_page(bench: Bench, form: Annotated[SearchForm, Query()]) -> Response:
    try:
        return render("search.html", form=form, results=_results(bench, form), ontology=bench.base.ontology)
    except MineradorError as error:
        return render("search.html", status=400, form=form, error=str(error))


def _results(bench: Workbench, form: SearchForm) -> Results:
    backlog = bench.indexer.catch_up()
    found = Search(bench.index, form.query())
    paging = Paging(form.page, form.per_page, found.total)
    companies = [_summary(hit) for hit in found.hits(paging.start, paging.stop)]
    return Results(paging, companies, found.facets(), found.origin, found.currency, found.currencies, backlog)


def _summary(hit: Hit) -> FoundCompany:
    company = hit.company
    addresses = tuple(sorted(company.addresses, key=lambda address: address != hit.address))
    return FoundCompany(
        *(company.site, company.name, company.description, company.industry, company.activities),
        *(addresses, company.phones, company.emails),
        km=hit.km,
        products=hit.products[:_PRODUCTS_IN_A_HIT],
        product_count=len(hit.products),
    )


def _sheet(store: Store, found: Search) -> Sheet:
    """The export's own rows, in the order of the hits. After the name comes what each was found for."""
    hits, again = tee(found.hits())
    sheet = company_sheet(store, (hit.company.site for hit in again))
    added = ["km"] * bool(found.origin) + ["cheapest_match", "price", "currency"] * found.wants_products

    def rows() -> Iterator[list[Any]]:
        for hit, row in zip(hits, sheet.rows, strict=True):
            best = hit.products[0] if hit.products else Product()
            cells = {
                "km": hit.km,
                "cheapest_match": product_title(best),
                "price": best.price,
                "currency": best.currency,
            }
            yield [*row[:2], *(cells[name] for name in added), *row[2:]]

    return Sheet([*sheet.columns[:2], *added, *sheet.columns[2:]], rows())
