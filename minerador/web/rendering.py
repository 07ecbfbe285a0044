"""Fills the templates. Everything that goes into one is escaped."""

from collections.abc import Sequence
from contextvars import ContextVar
from functools import cache
from typing import Any
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from jinja2 import Environment, PackageLoader

from minerador.fields.product.value import SOLD_OUT
from minerador.page.page import MAX_PAGE_BYTES
from minerador.record.pairing import title
from minerador.search.facets import trade_title
from minerador.tables.writing import cell_text
from minerador.web import wording
from minerador.web.access import is_api
from minerador.web.charts import steps
from minerador.web.highlighting import highlighted
from minerador.web.plain_goals import in_words
from minerador.web.uploads import MAX_BODY_BYTES, MAX_TABLE_BYTES

signed_in = ContextVar("signed_in", default=False)
"""Whether this request came with the token, so that its page offers to sign out."""

_TITLES = {404: "Not found", 409: "Not now", 429: "Not now", 500: "Something went wrong"}


def render(template: str, /, *, status: int = 200, **context: Any) -> Response:
    return HTMLResponse(_environment().get_template(template).render(context), status)


def problem(request: Request, message: str, status: int) -> Response:
    """An error as JSON for a program, and as a page for a person."""
    message = message.encode(errors="replace").decode()
    if is_api(request):
        return JSONResponse({"detail": message}, status)
    message = "there is no page at this address" if message == "Not Found" else message
    return render("problem.html", status=status, title=_TITLES.get(status, "That did not work"), message=message)


def redirect(path: str) -> Response:
    """The answer to a form, so that reloading the next page does not send the form again."""
    return RedirectResponse(path, 303)


def link_to(path: str, parameters: dict[str, Any] | None = None, /, **changes: Any) -> str:
    """A path with a query. A parameter that is None or empty is left out."""
    given = {name: value for name, value in {**(parameters or {}), **changes}.items() if value not in (None, "", [])}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path


def _without(values: Sequence[str], value: str) -> list[str]:
    return [other for other in values if other != value]


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("minerador.web"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: "" if value is None else value,
    )
    environment.globals.update(
        link_to=link_to,
        signed_in=signed_in.get,
        sold_out=SOLD_OUT,
        upload_mb=MAX_BODY_BYTES // 1_000_000,
        table_mb=MAX_TABLE_BYTES // 1_000_000,
        page_mb=MAX_PAGE_BYTES // 1_000_000,
    )
    environment.tests["web_url"] = wording.is_web_url
    environment.filters.update(
        cell_text=cell_text,
        company_path=wording.company_path,
        counted=wording.counted,
        field_label=wording.field_label,
        files_last=wording.files_last,
        highlighted=highlighted,
        in_words=in_words,
        money=wording.money,
        number="{:,}".format,
        page_name=wording.page_name,
        percent=wording.percent,
        phone_text=wording.phone_text,
        product_title=title,
        sentence=wording.sentence,
        short_url=wording.short_url,
        status_text=wording.status_text,
        steps=steps,
        stock_text=wording.stock_text,
        time_left=wording.time_left,
        trade_title=trade_title,
        value_text=wording.value_text,
        without=_without,
    )
    return environment
