"""Starts, stops and continues runs, fills in sheets, and tells how the latest job is going."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Response, UploadFile
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from minerador.errors import MineradorError
from minerador.tables.writing import json_line
from minerador.web.addresses import pasted_addresses
from minerador.web.jobs import Job
from minerador.web.rendering import link_to, redirect, render
from minerador.web.routes.overview import overview_page
from minerador.web.saved_runs import SavedRun
from minerador.web.uploads import harmless_name
from minerador.web.wording import counted
from minerador.web.workbench import Bench, Workbench

pages, api = APIRouter(), APIRouter(tags=["runs"])

_PASTED = "pasted addresses.jsonl"


class RunOptions(BaseModel):
    max_pages: int | None = Field(None, ge=1, le=10_000, description="The most pages to ask of one site.")
    refresh: bool = Field(False, description="Fetch again the sites that were mined before.")
    retry: bool = Field(False, description="Fetch again the sites that failed.")
    render: bool = Field(False, description="Run in Chromium the pages that are empty until their scripts run.")
    focus: str = Field("", max_length=200, description="Words whose links are followed first.")
    only: list[str] = Field([], max_length=100, description="Fetch and mine only for these fields.")
    personal: bool | None = Field(None, description="Whether any record keeps named people's contacts, from now on.")


class RunOnAddresses(RunOptions):
    urls: list[str] = Field([], description="With none, `refresh` takes every crawled site, `retry` every failed one.")


class RunOnSheet(RunOptions):
    sheet: UploadFile = Field(description="XLSX, CSV or text.")
    url_column: str = Field("", description="The column of web addresses, if it cannot be told by itself.")


class FillingIn(RunOnSheet):
    fields: list[str] = Field([], max_length=100, description="Further fields to add, such as `founded`.")
    sheet_name: str = Field("", description="The sheet of a workbook that has several.")


class RunForm(RunOptions):
    urls: str = ""
    sheet: UploadFile | None = None
    url_column: str = ""


@api.post("/runs", status_code=202)
def start_run(bench: Bench, run: RunOnAddresses) -> Job:
    """Crawl and mine these sites. Follow the run at `/api/job`."""
    return _mine(bench, run, run.urls)


@api.post("/runs/upload", status_code=202)
def start_run_on_sheet(bench: Bench, run: Annotated[RunOnSheet, Form(media_type="multipart/form-data")]) -> Job:
    """Crawl and mine the sites of a sheet, whose other columns are kept beside each record."""
    return _mine(bench, run, [], run.sheet, run.url_column)


@api.post("/enrich", status_code=202)
def start_filling_in(bench: Bench, run: Annotated[FillingIn, Form(media_type="multipart/form-data")]) -> Job:
    """Fill in a sheet, as `minerador enrich` does. When the job has finished, GET gives the sheet."""
    if not run.sheet.filename:
        raise MineradorError("choose the sheet to fill in")
    name, options = harmless_name(run.sheet.filename), run.model_dump(exclude_defaults=True, exclude={"sheet"})
    return _start(bench, SavedRun(f"Filling in {name}", options, fills_in=True), {name: run.sheet.file.read()})


@api.get("/enrich", response_class=Response)
def get_filled_sheet(bench: Bench) -> Response:
    """The last sheet that was filled in."""
    if not (path := bench.runs.filled_sheet()):
        raise HTTPException(404, "no filled-in sheet is kept; give yours to the Overview")
    return FileResponse(path, filename=path.name)


@api.get("/runs")
def list_unfinished_runs(bench: Bench) -> dict[str, SavedRun]:
    """The runs that have not come to their end, by key."""
    return bench.runs.unfinished()


@api.post("/runs/{key}/continue", status_code=202)
def continue_run(bench: Bench, key: str) -> Job:
    """Go on where a run was stopped."""
    bench.runs.find(key)
    return bench.jobs.start("run", partial(bench.runs.carry_out, key))


@api.get("/job")
def get_job(bench: Bench) -> Job | None:
    """The latest run or retraining since the workbench started."""
    return bench.jobs.latest


@api.post("/job/stop")
def stop_job(bench: Bench) -> Job | None:
    """End the job when its next site is done. What it has saved is kept."""
    bench.jobs.stop()
    return bench.jobs.latest


@pages.post("/runs")
def submit_run(bench: Bench, run: Annotated[RunForm, Form()]) -> Response:
    return _then_watch(bench, lambda: _mine(bench, run, run.urls.splitlines(), run.sheet, run.url_column), draft=run)


@pages.post("/enrich")
def submit_sheet(bench: Bench, run: Annotated[FillingIn, Form()]) -> Response:
    return _then_watch(bench, lambda: start_filling_in(bench, run))


@pages.post("/runs/{key}/continue")
def submit_continuing(bench: Bench, key: str) -> Response:
    return _then_watch(bench, lambda: continue_run(bench, key))


@pages.post("/runs/{key}/discard")
def submit_discarding(bench: Bench, key: str) -> Response:
    bench.jobs.require_idle()
    bench.runs.discard(key)
    return redirect("/")


@pages.get("/job")
def job_panel(bench: Bench) -> Response:
    return render(
        "job.html", job=bench.jobs.latest, filled_sheet=bench.runs.filled_sheet(), ontology=bench.base.ontology
    )


@pages.post("/job/stop")
def submit_stop(bench: Bench) -> Response:
    job = stop_job(bench)
    return redirect(link_to("/review", category=job.category) if job and job.category else "/")


def _then_watch(bench: Workbench, start: Callable[[], Job], draft: RunForm | None = None) -> Response:
    try:
        start()
    except MineradorError as error:
        return overview_page(bench, status=400, error=str(error), draft=draft)
    except HTTPException as error:
        return overview_page(bench, status=error.status_code, error=error.detail, draft=draft)
    return redirect("/")


def _mine(
    bench: Workbench, run: RunOptions, lines: list[str], sheet: UploadFile | None = None, url_column: str = ""
) -> Job:
    files, named = {}, []
    # Pasted addresses go in as a list too, since a source given by itself is first looked for on the disk.
    if addresses := pasted_addresses(lines):
        files[_PASTED] = "".join(json_line({"url": address}) for address in addresses).encode()
        named.append(counted(len(addresses), "address", "addresses"))
    if sheet and sheet.filename:
        named.append(name := harmless_name(sheet.filename))
        files[f"your {name}" if name in files else name] = sheet.file.read()
    if not (files or run.refresh or run.retry):
        raise MineradorError("paste some web addresses, or choose a sheet that lists them")
    if addresses and url_column.strip():
        raise MineradorError("a column can be named only for a sheet by itself; mine the pasted addresses apart")
    options = run.model_dump(include=set(RunOptions.model_fields), exclude_defaults=True)
    title = f"Reading {' and '.join(named) or ('the failed sites again' if run.retry else 'every site again')}"
    return _start(bench, SavedRun(title, options | {"url_column": url_column.strip() or None}), files)


def _start(bench: Workbench, run: SavedRun, files: Mapping[str, bytes]) -> Job:
    bench.jobs.require_idle()
    if (personal := run.options.pop("personal", None)) is not None:
        bench.base.mine(personal=personal)  # A change empties the cache, so it must come before the run is put there.
    return continue_run(bench, bench.runs.save(run, files))
