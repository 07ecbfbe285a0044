"""Fills the templates. Everything that goes into one is escaped."""

from collections.abc import Sequence
from functools import cache
from typing import Any
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from jinja2 import Environment, PackageLoader

from minerador.tables.writing import cell_text
from minerador.web import wording
from minerador.web.access import is_api
from minerador.web.highlighting import highlighted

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
    environment.globals["link_to"] = link_to
    environment.tests["web_url"] = wording.is_web_url
    environment.filters.update(
        cell_text=cell_text,
        company_path=wording.company_path,
        counted=wording.counted,
        highlighted=highlighted,
        money=wording.money,
        number="{:,}".format,
        page_name=wording.page_name,
        percent=wording.percent,
        phone_text=wording.phone_text,
        product_title=wording.product_title,
        sentence=wording.sentence,
        short_url=wording.short_url,
        status_text=wording.status_text,
        time_left=wording.time_left,
        value_text=wording.value_text,
        without=_without,
    )
    return environment
