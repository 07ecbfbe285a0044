"""Puts the pages and the API together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from minerador.errors import MineradorError
from minerador.knowledge_base import KnowledgeBase
from minerador.sources.options import CrawlOptions
from minerador.web.access import Access
from minerador.web.guard import Guard
from minerador.web.rendering import problem
from minerador.web.routes import (
    ask,
    buy,
    company,
    corrections,
    overview,
    records,
    review,
    runs,
    saved_page,
    search,
    sign_in,
    sites,
    tables,
    why,
)
from minerador.web.workbench import Workbench

_DESCRIPTION = (
    "All that the workbench's pages do. An error is a 4xx answer whose `detail` says why. "
    "If the workbench was started with a token, send it as `Authorization: Bearer TOKEN`."
)


def create_app(base: KnowledgeBase, *, token: str | None = None, crawl: CrawlOptions | None = None) -> FastAPI:
    """`crawl` holds for every run and page that is fetched from here."""
    workbench = Workbench(base, Access(token), crawl or CrawlOptions())

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with closing(workbench):
            workbench.indexer.start()
            yield

    # The stock documentation pages would load their scripts from another site.
    app = FastAPI(
        title="Minerador",
        version=version("minerador"),
        description=_DESCRIPTION,
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.workbench = workbench
    app.add_middleware(Guard, access=workbench.access)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    app.include_router(sign_in.pages, include_in_schema=False)
    for topic in (
        overview,
        sites,
        runs,
        search,
        company,
        saved_page,
        corrections,
        buy,
        tables,
        why,
        ask,
        review,
        records,
    ):
        app.include_router(topic.pages, include_in_schema=False)
        app.include_router(topic.api, prefix="/api")
    for kind in (MineradorError, HTTPException, RequestValidationError, UnicodeEncodeError, Exception):
        app.add_exception_handler(kind, _explain)
    return app


def _explain(request: Request, error: Exception) -> Response:
    match error:
        case MineradorError():
            return problem(request, request.app.state.workbench.explained(error), 400)
        case HTTPException():
            response = problem(request, error.detail, error.status_code)
            response.headers.update(error.headers or {})
            return response
        case RequestValidationError():
            faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors()[:5])
            return problem(request, "; ".join(faults), 422)
        case UnicodeEncodeError():
            return problem(request, "the request holds text that is not valid Unicode", 400)
    return problem(request, "something went wrong in Minerador; the terminal that runs it has the details", 500)
