"""The table in a listing page, fetched from its address or uploaded."""

import secrets
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from fastapi import APIRouter, Form, HTTPException, Response, UploadFile
from pydantic import BaseModel, Field

from minerador.errors import MineradorError
from minerador.export.sheet import Sheet
from minerador.page.page import MAX_PAGE_BYTES, Page
from minerador.sources.crawler.crawling import fetch_pages
from minerador.sources.mirrors import stated_origin, unpack_mhtml
from minerador.sources.pages import trouble_with
from minerador.web.addresses import pasted_addresses
from minerador.web.downloads import SHEET_ANSWERS, SheetFormat, download_sheet
from minerador.web.rendering import redirect, render
from minerador.web.workbench import Bench, Workbench
from minerador.wrapper.finder import find_records
from minerador.wrapper.method import Method

pages, api = APIRouter(), APIRouter(tags=["records"])

MAX_PAGES = 10

_KEPT_LISTINGS = 20
_SAVE_IT = "open it in your browser, save it as a complete page, and upload that"


class ListingOptions(BaseModel):
    method: Method = Field(Method.DEFAULT, description="`mait` is the thesis's algorithm as written.")
    format: Literal["json", "xlsx", "csv"] = "json"


class ListingAtAddresses(ListingOptions):
    urls: list[str] = Field(description=f"Up to {MAX_PAGES} pages of one site.")
    render: bool = Field(False, description="Run in Chromium the pages that are empty until their scripts run.")


class UploadedListing(ListingOptions):
    files: list[UploadFile] = Field(description=f"Up to {MAX_PAGES} saved pages of one site.")


class ListingForm(BaseModel):
    urls: str = ""
    files: list[UploadFile] = []
    method: Method = Method.DEFAULT
    render: bool = False


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[list[str | None]]
    headings: list[str]
    """Of the columns, as the page's own table has them."""
    warnings: list[str]


@api.post("/records", response_model=Table, responses=SHEET_ANSWERS)
def records_at(bench: Bench, listing: ListingAtAddresses) -> Table | Response:
    """Fetch the pages, and give the records of their main list. No rows means that no list was found."""
    return _answer(_table(_pages(bench, listing.urls, [], run_scripts=listing.render), listing.method), listing)


@api.post("/records/upload", response_model=Table, responses=SHEET_ANSWERS)
def records_in(
    bench: Bench, listing: Annotated[UploadedListing, Form(media_type="multipart/form-data")]
) -> Table | Response:
    """The records of the main list in saved pages."""
    return _answer(_table(_pages(bench, [], listing.files), listing.method), listing)


@pages.get("/records")
def records_page() -> Response:
    return render("records.html")


@pages.post("/records")
def submit_listing(bench: Bench, form: Annotated[ListingForm, Form()]) -> Response:
    try:
        given = _pages(bench, form.urls.splitlines(), form.files, run_scripts=form.render)
        table = _table(given, form.method)
        if not table.rows:
            raise MineradorError(f"no list was found. If the page builds its list with scripts, {_SAVE_IT}")
    except MineradorError as error:
        return render("records.html", status=400, error=str(error), draft=form)
    key = secrets.token_urlsafe(12)
    bench.listings[key] = given[0].title or given[0].url, table
    if len(bench.listings) > _KEPT_LISTINGS:
        bench.listings.popitem(last=False)
    return redirect(f"/records/{key}")


@pages.get("/records/{key}")
def show_listing(bench: Bench, key: str, format: SheetFormat | None = None) -> Response:
    if not (kept := bench.listings.get(key)):
        raise HTTPException(404, "that table is no longer kept; give its page to Records again")
    title, table = kept
    sheet = Sheet(table.headings, table.rows)
    if format:
        return download_sheet("records", sheet, format)
    return render("records.html", title=title, sheet=sheet, warnings=table.warnings)


def _pages(bench: Workbench, lines: list[str], files: list[UploadFile], *, run_scripts: bool = False) -> list[Page]:
    addresses, files = pasted_addresses(lines), [file for file in files if file.filename]
    if not 0 < len(addresses) + len(files) <= MAX_PAGES:
        raise MineradorError(f"give the address of a listing page, or upload a saved one; at most {MAX_PAGES} at once")
    crawl = replace(bench.crawl, render=run_scripts)
    fetched = fetch_pages({address.removeprefix("//"): address for address in addresses}, crawl)
    given = [*fetched.values(), *map(_uploaded, files)]
    for page in given:
        if page.problem:
            raise MineradorError(f"cannot read {page.url}: it is {page.problem}")
        if trouble_with(page, render=False):
            other_way = "choose “Run the page's scripts” under Options, or " * (bool(addresses) and not run_scripts)
            raise MineradorError(f"{page.url} needs rendering, as its scripts draw it: {other_way}{_SAVE_IT}")
    return given


def _uploaded(file: UploadFile) -> Page:
    """A browser notes in a saved page where it came from, which makes its links whole again."""
    name, body = file.filename or "", file.file.read(MAX_PAGE_BYTES + 1)
    is_archive = name.lower().endswith((".mhtml", ".mht")) and len(body) <= MAX_PAGE_BYTES
    unpacked, origin = unpack_mhtml(body) if is_archive else (body, stated_origin(body))
    return Page(origin.url if origin else name, unpacked or b"")


def _table(given: list[Page], method: Method) -> Table:
    """Empty columns are left out, and so is the page when there is only one."""
    listing = find_records(given, method)
    rows = [({"page": record.page} if len(given) > 1 else {}) | dict(record.fields) for record in listing.records]
    columns = [name for row in rows[:1] for name in row if any(other[name] for other in rows)]
    headings = [listing.headings.get(name, name) for name in columns]
    warnings = [f"{page.url}: {note}" for page in given for note in page.notes]
    return Table(columns, [[row[name] for name in columns] for row in rows], headings, warnings)


def _answer(table: Table, options: ListingOptions) -> Table | Response:
    if options.format == "json":
        return table
    return download_sheet("records", Sheet(table.columns, table.rows), options.format)
