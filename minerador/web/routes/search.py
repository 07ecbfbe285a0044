"""Search by words, facets, distance and price; in the records or in the pages; and among look-alikes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import tee
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from minerador.answers.indexing import branch_phone
from minerador.errors import MineradorError
from minerador.export.sheet import Sheet, company_sheet
from minerador.fields.address.value import Address
from minerador.record.company import Product
from minerador.search.facets import MOST_VALUES
from minerador.search.query import Count, Facet, Hit, Origin
from minerador.search.searching import Search, searching
from minerador.store.store import Store
from minerador.web.downloads import SHEET_ANSWERS, download_sheet
from minerador.web.indexer import Backlog
from minerador.web.paging import Paging
from minerador.web.plotting import Plot
from minerador.web.rendering import render
from minerador.web.search_form import SearchForm, SearchRequest
from minerador.web.workbench import Bench

pages, api = APIRouter(), APIRouter(tags=["search"])

_LOOKALIKES_SHOWN = 5
_OF_THE_RECORD = "site name description industry activities addresses phones emails naics founded opening_hours".split()
_OFFER_COLUMNS = {"cheapest_match": "product"} | {
    name: name for name in "price currency from_price unit_price per freight delivered note".split()
}


@dataclass(frozen=True)
class FoundCompany:
    site: str
    name: str | None
    description: str | None
    industry: str | None
    activities: tuple[str, ...]
    addresses: tuple[Address, ...]
    """The matching branch first."""
    phones: tuple[str, ...]
    emails: tuple[str, ...]
    naics: tuple[str, ...]
    founded: int | None
    opening_hours: tuple[str, ...]
    phone: str | None
    """That branch's."""
    km: float | None
    offers: list[dict[str, Any]]
    """Its best rows of `minerador find`."""
    products: tuple[Product, ...]
    """The same, as the site lists them."""
    product_count: int
    """All that match."""
    excerpt: dict[str, Any] | None
    """Its row of `minerador search` or `minerador similar`."""


@dataclass(frozen=True)
class Results:
    paging: Paging
    companies: list[FoundCompany]
    facets: dict[Facet, list[Count]]
    origin: Origin | None
    currency: str | None
    """The one that prices are compared in."""
    currencies: dict[str, int]
    """Of the matching products; if none are asked for, of all that the companies found have."""
    destination: str | None
    warnings: list[str]
    indexing: Backlog | None


@api.get("/search", response_model=Results, responses=SHEET_ANSWERS)
def search(bench: Bench, form: Annotated[SearchRequest, Query()]) -> Results | Response:
    """Companies that meet every condition given. Several values of one facet are alternatives."""
    backlog = bench.indexer.catch_up()
    if form.format != "json":
        bench.index.refresh()
    with searching(bench.base, bench.index, form.query()) as found:
        if form.format != "json":
            return download_sheet("companies", _sheet(bench.base.store, found), form.format)
        results = _results(found, form, backlog)
        if found.offers:
            return results
        currencies = bench.index.currencies(found.ids())
        currency = form.currency.upper() if form.currency else next(iter(currencies), None)
        return replace(results, currencies=currencies, currency=currency)


@pages.get("/search")
def search_page(bench: Bench, form: Annotated[SearchForm, Query()]) -> Response:
    backlog = bench.indexer.catch_up()
    if (form.in_pages or form.like) and (reading := bench.page_indexer.catch_up()):
        return render("search.html", form=form, reading=reading)
    try:
        with searching(bench.base, bench.index, form.query()) as found:
            results = _results(found, form, backlog)
            plot = Plot(*found.spots(), found.origin) if form.map else None
    except MineradorError as error:
        return render("search.html", status=400, form=form, error=bench.explained(error))
    ontology = bench.base.ontology
    return render("search.html", form=form, results=results, plot=plot, most_values=MOST_VALUES, ontology=ontology)


@pages.get("/similar")
def lookalikes_panel(bench: Bench, site: str) -> Response:
    site, reading = bench.company(site).site, bench.page_indexer.catch_up()
    rows = [] if reading else bench.base.similar(site, limit=_LOOKALIKES_SHOWN)
    return render("similar.html", rows=rows, reading=reading)


def _results(found: Search, form: SearchForm, backlog: Backlog | None) -> Results:
    paging, costs = Paging(form.page, form.per_page, found.total), found.offers.finder.costs if found.offers else None
    return Results(
        paging,
        [_summary(hit) for hit in found.hits(paging.start, paging.stop)],
        found.facets(form.all_of),
        found.origin,
        currency=costs.currency if costs else None,
        currencies={code: count for code, count in costs.currencies.most_common() if code} if costs else {},
        destination=costs.destination if costs else None,
        warnings=found.warnings,
        indexing=backlog,
    )


def _summary(hit: Hit) -> FoundCompany:
    company = hit.company
    return FoundCompany(
        **{name: getattr(company, name) for name in _OF_THE_RECORD},
        phone=_phone(hit),
        km=hit.km,
        offers=hit.offers,
        products=tuple(each for row in hit.offers for each in company.products[row["position"] :][:1]),
        product_count=hit.offer_count,
        excerpt=hit.excerpt,
    )


def _phone(hit: Hit) -> str | None:
    return branch_phone(hit.company, next(iter(hit.company.addresses), Address()))


def _sheet(store: Store, found: Search) -> Sheet:
    """The export's own rows, in the order of the hits. After the name comes what each was found for."""
    hits, again = tee(found.hits(most_offers=1))
    sheet, query = company_sheet(store, (hit.company for hit in again)), found.query
    excerpted = ["score"] if query.like else ["page", "snippet"] if query.in_pages else []
    added = [*["km"] * bool(found.origin), *(_OFFER_COLUMNS if found.offers else ()), *excerpted]

    def rows() -> Iterator[list[Any]]:
        for hit, row in zip(hits, sheet.rows, strict=True):
            best = {name: offer[key] for offer in hit.offers for name, key in _OFFER_COLUMNS.items()}
            cells = best | (hit.excerpt or {}) | {"km": hit.km}
            yield [*row[:2], *map(cells.get, added), *row[2:]]

    return Sheet([*sheet.columns[:2], *added, *sheet.columns[2:]], rows())
