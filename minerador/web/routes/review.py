"""The least certain labels, and retraining on what was confirmed."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Response
from pydantic import BaseModel

from minerador.errors import MineradorError
from minerador.learning.choosing import Choice, list_choices
from minerador.learning.models import classified_field
from minerador.learning.retraining import retrain
from minerador.learning.suggesting import Suggestion, suggest_sites
from minerador.web.jobs import Job
from minerador.web.rendering import link_to, redirect, render
from minerador.web.routes.corrections import Labels, set_labels
from minerador.web.workbench import Bench

BATCH = 20

pages, api = APIRouter(), APIRouter(tags=["review"])


class Category(BaseModel):
    category: str = "industry"


class Answered(Category):
    site: str


@api.get("/review")
def list_doubts(
    bench: Bench, category: str = "industry", limit: Annotated[int, Query(ge=1, le=1000)] = BATCH
) -> list[Suggestion]:
    """The companies whose label would teach the model most. Confirm or correct each at `/api/labels`."""
    bench.indexer.catch_up()
    return _suggestions(bench, category, limit)


def _suggestions(bench: Bench, category: str, limit: int) -> list[Suggestion]:
    name = classified_field(bench.base.store, category).name
    return suggest_sites(bench.base.store, name, limit, bench.index.doubts(name))


@api.post("/retraining", status_code=202)
def start_retraining(bench: Bench, chosen: Category) -> Job:
    """Learn from the corrections, and label every company again. `/api/job` then lists the labels that changed."""
    name = classified_field(bench.base.store, chosen.category).name
    return bench.jobs.start("retraining", lambda progress, _: retrain(bench.base.store, name, progress=progress), name)


@api.post("/review/undo")
def undo_answer(bench: Bench, answered: Answered) -> Choice:
    """Take back the latest answer about this company, and give it."""
    site = bench.company(answered.site).site
    for choice in list_choices(bench.base.store, answered.category):
        if choice.site == site:
            bench.base.undo(*choice.numbers)
            return choice
    raise MineradorError(f"there is no answer about {site} to undo")


@pages.get("/review")
def review_page(bench: Bench, category: str = "industry", undone: str = "") -> Response:
    """The company whose answer was `undone` comes first."""
    store, job = bench.base.store, bench.jobs.latest
    field = classified_field(store, category)
    is_retraining = job and job.is_active and job.kind == "retraining"
    indexing = None if is_retraining else bench.indexer.catch_up()
    doubts = [] if is_retraining else _suggestions(bench, field.name, BATCH)
    sites = dict.fromkeys(filter(None, (undone, *(doubt.site for doubt in doubts))))
    answers = list_choices(store, field.name)
    return render(
        "review.html",
        field=field,
        ontology=bench.base.ontology,
        labels=store.labels(field),
        indexing=indexing,
        job=job,
        is_retraining=is_retraining,
        companies=[bench.company(site) for site in sites],
        confirmed=len({answer.site for answer in answers}),
        last_answer=next(iter(answers), None),
        undone=undone,
    )


@pages.post("/review")
def submit_review(bench: Bench, chosen: Annotated[Labels, Form()]) -> Response:
    """For a browser without scripts. With them, the page calls the API and moves on by itself."""
    set_labels(bench, chosen)
    return redirect(link_to("/review", category=chosen.category))


@pages.post("/review/undo")
def submit_undoing(bench: Bench, answered: Annotated[Answered, Form()]) -> Response:
    return redirect(link_to("/review", category=answered.category, undone=undo_answer(bench, answered).site))


@pages.post("/retraining")
def submit_retraining(bench: Bench, chosen: Annotated[Category, Form()]) -> Response:
    start_retraining(bench, chosen)
    return redirect(link_to("/review", category=chosen.category))
