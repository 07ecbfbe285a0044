"""Starts a run on pasted addresses or an uploaded sheet, and tells how the latest job is going."""

import re
import tempfile
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Response, UploadFile
from pydantic import BaseModel, Field

from minerador.errors import MineradorError
from minerador.pipeline.run import Progress, Summary
from minerador.tables.writing import json_line
from minerador.web.addresses import pasted_addresses
from minerador.web.jobs import Job
from minerador.web.rendering import redirect, render
from minerador.web.routes.overview import overview_page
from minerador.web.workbench import Bench, Workbench

pages, api = APIRouter(), APIRouter(tags=["runs"])

_PASTED = "pasted addresses.jsonl"


class RunOptions(BaseModel):
    max_pages: int | None = Field(None, ge=1, le=10_000, description="The most pages to ask of one site.")
    refresh: bool = Field(False, description="Fetch again the sites that were mined before.")


class RunOnAddresses(RunOptions):
    urls: list[str] = Field(description="URLs or domains. With none and `refresh`, every site that was crawled.")


class RunOnSheet(RunOptions):
    sheet: UploadFile = Field(description="A list of web addresses: XLSX, CSV or text.")
    url_column: str = Field("", description="The column of web addresses, if it cannot be told by itself.")


class RunForm(RunOptions):
    urls: str = ""
    sheet: UploadFile | None = None
    url_column: str = ""


@api.post("/runs", status_code=202)
def start_run(bench: Bench, run: RunOnAddresses) -> Job:
    """Crawl and mine these sites. Follow the run at `/api/job`."""
    return _start(bench, run, run.urls)


@api.post("/runs/upload", status_code=202)
def start_run_on_sheet(bench: Bench, run: Annotated[RunOnSheet, Form(media_type="multipart/form-data")]) -> Job:
    """Crawl and mine the sites of a sheet, whose other columns are kept beside each record."""
    return _start(bench, run, [], run.sheet, run.url_column)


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
    try:
        _start(bench, run, run.urls.splitlines(), run.sheet, run.url_column)
    except MineradorError as error:
        return overview_page(bench, status=400, error=str(error), draft=run)
    except HTTPException as error:
        return overview_page(bench, status=error.status_code, error=error.detail, draft=run)
    return redirect("/")


@pages.get("/job")
def job_panel(bench: Bench) -> Response:
    return render("job.html", job=bench.jobs.latest, ontology=bench.base.ontology)


@pages.post("/job/stop")
def submit_stop(bench: Bench) -> Response:
    job = stop_job(bench)
    return redirect("/review" if job and job.kind == "retraining" else "/")


def _start(
    bench: Workbench, options: RunOptions, lines: list[str], sheet: UploadFile | None = None, url_column: str = ""
) -> Job:
    files = {}
    # Pasted addresses go in as a list too, since a source given by itself is first looked for on the disk.
    if addresses := pasted_addresses(lines):
        files[_PASTED] = "".join(json_line({"url": address}) for address in addresses).encode()
    if sheet and sheet.filename:
        files[_harmless_name(sheet.filename)] = sheet.file.read()
    if not files and not options.refresh:
        raise MineradorError("paste some web addresses, or choose a sheet that lists them")
    if addresses and url_column.strip():
        raise MineradorError("a column can be named only for a sheet by itself; mine the pasted addresses apart")
    crawl = asdict(replace(bench.crawl, max_pages=options.max_pages or bench.crawl.max_pages))

    def work(progress: Progress, warn: Callable[[str], None]) -> Summary:
        with tempfile.TemporaryDirectory() as folder:

            def unplaced(message: str) -> str:
                return message.replace(str(Path(folder, "_"))[:-1], "")

            for name, content in files.items():
                Path(folder, name).write_bytes(content)
            try:
                return bench.base.mine(
                    [Path(folder, name) for name in files],
                    url_column=url_column.strip() or None,
                    refresh=options.refresh,
                    progress=progress,
                    warn=lambda message: warn(unplaced(message)),
                    **crawl,
                )
            except MineradorError as error:
                raise MineradorError(unplaced(str(error))) from error

    return bench.jobs.start("run", work)


def _harmless_name(given: str) -> str:
    """The file's own name, for messages, with nothing in it that could lead out of a folder."""
    name = re.sub(r"[^\w. ()-]", "_", re.split(r"[/\\]", given)[-1])[-60:].strip(". ")
    return name if name not in ("", _PASTED) else "sheet"
