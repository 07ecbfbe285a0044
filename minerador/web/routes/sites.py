"""What became of each site, and forgetting one."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel, Field

from minerador.store.outcome import SiteStatus
from minerador.web.paging import PageNumber, Paging
from minerador.web.rendering import link_to, redirect, render
from minerador.web.workbench import Bench

pages, api = APIRouter(), APIRouter(tags=["sites"])

_SITES_ON_A_PAGE = 100


@dataclass(frozen=True)
class Sites:
    paging: Paging
    sites: list[SiteStatus]
    blocked: list[str]


class NamedSite(BaseModel):
    site: str


class Forgetting(NamedSite):
    block: bool = Field(False, description="Also keep it out of later runs.")


@api.get("/sites")
def list_sites(bench: Bench, status: str = "", page: PageNumber = 1) -> Sites:
    """What became of each site, with or without a record. `status` is that of its last try."""
    sites = [site for site in bench.base.statuses() if status in ("", site.last_try or site.status)]
    paging = Paging(page, _SITES_ON_A_PAGE, len(sites))
    return Sites(paging, paging.of(sites), bench.base.blocked())


@api.post("/forget")
def forget(bench: Bench, chosen: Forgetting) -> list[str]:
    """Remove a company with its record, pages, history and corrections. Gives its sites."""
    bench.jobs.require_idle()
    return bench.base.forget(chosen.site, block=chosen.block)


@api.post("/unblock")
def unblock(bench: Bench, chosen: NamedSite) -> list[str]:
    """Let a site that was kept out into runs again."""
    return bench.base.unblock(chosen.site)


@pages.get("/sites")
def sites_page(bench: Bench, status: str = "", page: PageNumber = 1, forgot: bool = False) -> Response:
    counts = bench.base.store.status_counts()
    return render("sites.html", listed=list_sites(bench, status, page), chosen=status, counts=counts, forgot=forgot)


@pages.get("/forget")
def forget_page(bench: Bench, site: str) -> Response:
    bench.base.store.record_id(site)
    holds_uploads = bool(bench.runs.unfinished() or bench.runs.filled_sheet())
    return render("forget.html", site=site, holds_uploads=holds_uploads)


@pages.post("/forget")
def submit_forgetting(bench: Bench, chosen: Annotated[Forgetting, Form()]) -> Response:
    forget(bench, chosen)
    return redirect(link_to("/sites", forgot="true"))


@pages.post("/unblock")
def submit_unblocking(bench: Bench, chosen: Annotated[NamedSite, Form()]) -> Response:
    unblock(bench, chosen)
    return redirect("/sites")
