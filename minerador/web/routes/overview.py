"""The knowledge base as a whole: its numbers, what the last refresh changed, its export and its backup."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal

from fastapi import APIRouter, Response

from minerador.record.changes import Change
from minerador.record.corrections import UNCORRECTABLE
from minerador.search.overview import Overview, overview
from minerador.web.backups import write_backup
from minerador.web.downloads import download
from minerador.web.indexer import Backlog
from minerador.web.paging import PageNumber, Paging
from minerador.web.rendering import render
from minerador.web.workbench import Bench, Workbench

pages, api = APIRouter(), APIRouter(tags=["overview"])

ExportFormat = Literal["xlsx", "csv", "jsonl", "xml", "prolog", "turtle", "jsonld"]

_SUFFIXES = {"prolog": "pl", "turtle": "ttl"}
_CHANGES_ON_A_PAGE = 100


@dataclass(frozen=True)
class CurrentOverview(Overview):
    indexing: Backlog | None


@dataclass(frozen=True)
class Changes:
    paging: Paging
    changes: list[Change]
    by_field: dict[str, int]


@api.get("/overview")
def get_overview(bench: Bench) -> CurrentOverview:
    """Statuses, fill rates, and the commonest industries, activities and places."""
    backlog = bench.indexer.catch_up()
    return CurrentOverview(**vars(overview(bench.index)), indexing=backlog)


@api.get("/changes")
def list_changes(bench: Bench, field: str = "", page: PageNumber = 1) -> Changes:
    """What has changed since the last refresh began."""
    every = list(bench.base.changes())
    chosen = [change for change in every if field in ("", change.field)]
    paging = Paging(page, _CHANGES_ON_A_PAGE, len(chosen))
    return Changes(paging, paging.of(chosen), dict(Counter(change.field for change in every).most_common()))


@api.get("/export", response_class=Response)
def export(bench: Bench, format: ExportFormat, products: bool = False, failed: bool = False) -> Response:
    """Everything, as a file. `products` gives a row for each product; `failed` adds the sites with no record."""
    name = f"{'products' if products else 'companies'}.{_SUFFIXES.get(format, format)}"
    return download(name, lambda out: bench.base.export(out, format, products=products, failed=failed))


@api.get("/backup", response_class=Response)
def back_up(bench: Bench) -> Response:
    """The database, background files, models and stored pages, as a ZIP file that unpacks into a knowledge base."""
    bench.jobs.require_idle()  # A run replaces pages that the copied database would name.
    return download(f"minerador-{date.today()}.zip", lambda out: write_backup(bench.base, out))


@pages.get("/")
def home(bench: Bench) -> Response:
    return overview_page(bench)


def overview_page(bench: Workbench, **context: Any) -> Response:
    # The job is read first: if it is shown as finished, the numbers must hold all that it did.
    job = bench.jobs.latest
    return render(
        "overview.html",
        job=job,
        overview=get_overview(bench),
        unfinished={} if job and job.is_active else bench.runs.unfinished(),
        filled_sheet=bench.runs.filled_sheet(),
        changed=next(bench.base.changes(), None) is not None,
        crawl=bench.crawl,
        keeps_personal=bench.base.store.keeps_personal(),
        mined=[field for field in bench.base.ontology.fields if field.name not in UNCORRECTABLE],
        ontology=bench.base.ontology,
        **context,
    )


@pages.get("/changes")
def changes_page(bench: Bench, field: str = "", page: PageNumber = 1) -> Response:
    return render("changes.html", listed=list_changes(bench, field, page), chosen=field, ontology=bench.base.ontology)
