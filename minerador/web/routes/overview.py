"""The knowledge base as a whole: its numbers, the status of each site, and its export."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response

from minerador.search.overview import Overview, overview
from minerador.store.outcome import SiteStatus
from minerador.web.downloads import download
from minerador.web.indexer import Backlog
from minerador.web.paging import Paging
from minerador.web.rendering import render
from minerador.web.workbench import Bench, Workbench

pages, api = APIRouter(), APIRouter(tags=["overview"])

ExportFormat = Literal["xlsx", "csv", "jsonl", "xml", "prolog", "turtle", "jsonld"]
PageNumber = Annotated[int, Query(ge=1)]

_SUFFIXES = {"prolog": "pl", "turtle": "ttl"}
_SITES_ON_A_PAGE = 100


@dataclass(frozen=True)
class CurrentOverview(Overview):
    indexing: Backlog | None


@dataclass(frozen=True)
class Sites:
    paging: Paging
    sites: list[SiteStatus]


@api.get("/overview")
def get_overview(bench: Bench) -> CurrentOverview:
    """Statuses, fill rates, and the commonest industries, activities and places."""
    backlog = bench.indexer.catch_up()
    return CurrentOverview(**vars(overview(bench.index)), indexing=backlog)


@api.get("/sites")
def list_sites(bench: Bench, status: str = "", page: PageNumber = 1) -> Sites:
    """What became of each site, with or without a record."""
    sites = [site for site in bench.base.statuses() if status in ("", site.status)]
    paging = Paging(page, _SITES_ON_A_PAGE, len(sites))
    return Sites(paging, sites[paging.start : paging.stop])


@api.get("/export", response_class=Response)
def export(bench: Bench, format: ExportFormat, products: bool = False, failed: bool = False) -> Response:
    """Everything, as a file. `products` gives a row for each product; `failed` adds the sites with no record."""
    name = f"{'products' if products else 'companies'}.{_SUFFIXES.get(format, format)}"
    return download(name, lambda out: bench.base.export(out, format, products=products, failed=failed))


@pages.get("/")
def home(bench: Bench) -> Response:
    return overview_page(bench)


def overview_page(bench: Workbench, **context: Any) -> Response:
    # The job is read first: if it is shown as finished, the numbers must hold all that it did.
    job = bench.jobs.latest
    context.update(job=job, overview=get_overview(bench), crawl=bench.crawl, ontology=bench.base.ontology)
    return render("overview.html", **context)


@pages.get("/sites")
def sites_page(bench: Bench, status: str = "", page: PageNumber = 1) -> Response:
    counts = bench.base.store.status_counts()
    return render("sites.html", listed=list_sites(bench, status, page), chosen=status, counts=counts)
