"""The text of a stored page, opened at the place of a value."""

import json
from dataclasses import dataclass

from fastapi import APIRouter, HTTPException, Response

from minerador.page.page import Page
from minerador.record.plain import values_with_evidence
from minerador.text import fold
from minerador.web.highlighting import NEARBY_LINES, lacks_price, line_of
from minerador.web.rendering import render
from minerador.web.workbench import Bench, Workbench

pages, api = APIRouter(), APIRouter(tags=["companies"])

_MOST_LINES = 5000
_LONGEST_LINE = 5000


@dataclass(frozen=True)
class SavedPage:
    site: str
    url: str
    title: str
    fetched_at: str | None
    lines: list[str]


@api.get("/saved-page")
def get_saved_page(bench: Bench, site: str, url: str) -> SavedPage:
    """The visible text of a page or PDF as it was fetched, or a shop's feed. HTML is never served."""
    site = bench.company(site).site
    page = _stored(bench, site, url)
    return SavedPage(site, url, page.title, page.fetched_at, _lines(page, url))


@pages.get("/saved-page")
def show_saved_page(bench: Bench, site: str, url: str, field: str = "", value: str = "") -> Response:
    saved, company = get_saved_page(bench, site, url), bench.company(site)
    held = values_with_evidence(company, bench.base.ontology)
    named = ((each, source) for kind, each, source in held if kind.name == field and fold(str(each)) == fold(value))
    meant, evidence = next(named, (value, None))
    best = line_of(saved.lines, meant, (evidence and evidence.snippet) or "")
    start = 0 if best is None or best < _MOST_LINES else best - _MOST_LINES // 2
    shown = [line[:_LONGEST_LINE] for line in saved.lines[start : start + _MOST_LINES]]
    return render(
        "saved_page.html",
        saved=saved,
        company=company,
        lines=enumerate(shown, start),
        cut=shown != saved.lines,
        meant=meant,
        best=best,
        lacks_price=best is not None and lacks_price(saved.lines[best], meant),
        nearby=NEARBY_LINES,
    )


def _stored(bench: Workbench, site: str, url: str) -> Page:
    for page in bench.base.store.site(site).pages:
        if page.url in (url, url.partition("#page=")[0]):
            return page
    raise HTTPException(404, f"no copy of that page was saved for {site}")


def _lines(page: Page, url: str) -> list[str]:
    if page.feed is not None:
        return json.dumps(page.feed, default=str, ensure_ascii=False, indent=1).splitlines()
    return [line.text for line in page.lines if url == page.url or page.url_of(line.element) == url]
