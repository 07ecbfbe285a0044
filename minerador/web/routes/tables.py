"""The user's own tables, such as freight and exchange rates. A Prolog file runs code, so none can be added here."""

import csv
import io
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import BaseModel, Field

from minerador.errors import MineradorError
from minerador.knowledge.background import TABLE_SUFFIXES
from minerador.knowledge.background_folder import BackgroundTable
from minerador.web.paging import PageNumber, Paging
from minerador.web.rendering import link_to, redirect, render
from minerador.web.uploads import given_table
from minerador.web.workbench import Bench, Workbench

pages, api = APIRouter(), APIRouter(tags=["tables"])

Kind = Literal["freight", "exchange_rate", "tax_rate"]

_ROWS_ON_A_PAGE = 200


class NamedTable(BaseModel):
    name: str


class GivenTable(BaseModel):
    kind: Kind | Literal["other"] = Field("other", description="It is kept under this name; `other` under its own.")
    file: UploadFile | None = None
    text: str = Field("", description="In place of a file: its rows, as CSV.")
    replace: bool = Field(False, description="Take the place of a table of that name.")


@api.get("/tables")
def list_tables(bench: Bench) -> list[str]:
    """The background files that every question loads."""
    return bench.base.background_names()


@api.get("/table")
def get_table(bench: Bench, name: str) -> BackgroundTable:
    """A table's rows, each with the facts that it gives and its problems."""
    return bench.base.background_table(name)


@api.post("/tables")
def add_table(bench: Bench, given: Annotated[GivenTable, Form(media_type="multipart/form-data")]) -> BackgroundTable:
    """Keep a table. One with a row that cannot be read is refused."""
    name, content = _named(given)
    _keep(bench, name, content, replace=given.replace)
    return get_table(bench, name)


@api.post("/tables/remove", status_code=204)
def remove_table(bench: Bench, chosen: NamedTable) -> None:
    """Delete a table."""
    if not _is_table(chosen.name):
        raise MineradorError(f"{chosen.name} is no table; remove it from the knowledge base's folder")
    bench.base.remove_background(chosen.name)


@pages.get("/tables")
def tables_page(bench: Bench, name: str = "", page: PageNumber = 1, added: bool = False) -> Response:
    table = get_table(bench, name) if name else None
    draft = table and _to_edit(table)
    return _page(bench, table, page, added=added, draft=draft, editing=bool(draft))


@pages.post("/tables")
def submit_table(bench: Bench, given: Annotated[GivenTable, Form()]) -> Response:
    try:
        name, content = _named(given)
        if (checked := bench.base.background_table(name, content)).error:
            return _page(bench, checked, status=400, refused=True, draft=given)
        _keep(bench, name, content, replace=given.replace)
    except MineradorError as error:
        return _page(bench, None, status=400, error=str(error), draft=given)
    return redirect(link_to("/tables", name=name, added="true"))


@pages.post("/tables/remove")
def submit_removal(bench: Bench, chosen: Annotated[NamedTable, Form()]) -> Response:
    remove_table(bench, chosen)
    return redirect("/tables")


def _named(given: GivenTable) -> tuple[str, bytes]:
    name, content = given_table(given.file, given.text, "")
    if not content.strip() or (given.kind == "other" and not name):
        raise MineradorError("choose a file" if given.kind == "other" else "type some rows, or choose a file")
    return name if given.kind == "other" else given.kind + Path(name or "_.csv").suffix.lower(), content


def _keep(bench: Workbench, name: str, content: bytes, *, replace: bool) -> None:
    """Typed rows may take the place of a workbook, whose name ends otherwise."""
    bench.base.add_background(name, content, replace=replace)
    for other in list_tables(bench) if replace else ():
        if other != name and _is_table(other) and Path(other).with_suffix("") == Path(name).with_suffix(""):
            bench.base.remove_background(other)


def _to_edit(table: BackgroundTable) -> GivenTable | None:
    kind = table.name.rpartition(".")[0]
    if kind not in get_args(Kind) or not 0 < len(table.rows) <= _ROWS_ON_A_PAGE:
        return None
    rows = [table.columns, *(row.cells[: len(table.columns)] for row in table.rows)]
    csv.writer(text := io.StringIO()).writerows(filter(any, rows))
    return GivenTable.model_validate({"kind": kind, "text": text.getvalue(), "replace": True})


def _is_table(name: str) -> bool:
    return Path(name).suffix.lower() in TABLE_SUFFIXES


def _page(bench: Workbench, table: BackgroundTable | None, page: int = 1, **context: Any) -> Response:
    rows = sorted(table.rows if table else [], key=lambda row: not row.problems)
    paging, names = Paging(page, _ROWS_ON_A_PAGE, len(rows)), {name: _is_table(name) for name in list_tables(bench)}
    beside_rows = {f"{Path(table.name).name}:{row.line}: {each}" for row in rows for each in row.problems if table}
    context["warnings"] = (
        [each for each in table.warnings if each not in beside_rows and "(line " not in each] if table else []
    )
    return render("tables.html", table=table, rows=paging.of(rows), paging=paging, names=names, **context)
