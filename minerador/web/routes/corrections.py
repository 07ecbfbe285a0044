"""Mends a record's values and labels, lists what was mended, and undoes it."""

import json
from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Form, Request, Response
from pydantic import BaseModel, Field

from minerador.errors import MineradorError
from minerador.learning.choosing import choose_labels, list_choices
from minerador.record.corrections import Correction
from minerador.record.plain import to_dict
from minerador.text import tidy
from minerador.web.paging import PageNumber, Paging
from minerador.web.rendering import link_to, redirect, render
from minerador.web.routes.company import company_page
from minerador.web.wording import company_path
from minerador.web.workbench import Bench, Workbench

pages, api = APIRouter(), APIRouter(tags=["corrections"])

Text = Annotated[str, Field(max_length=10_000)]

_PART = "part-"
_CORRECTIONS_ON_A_PAGE = 100


class Change(BaseModel):
    site: str
    field: str
    action: Literal["set", "remove", "undo"] = Field(
        "set", description="`set` fills a single field or adds to a list; `undo` puts the field back as it was mined."
    )
    value: Text | dict[str, Text | float | bool | None] = Field(
        "", description="The new value. An address or a product may be an object with its parts."
    )
    old: Text | None = Field(None, description="The value to replace or remove, as its evidence writes it.")
    position: int | None = Field(
        None, ge=0, description="Where `old` stands, which tells apart values that read alike."
    )


class ChangeForm(Change):
    page: int = Field(1, ge=1)


class Labels(BaseModel):
    site: str
    category: str = "industry"
    labels: list[str] = Field([], max_length=100, description="All that the company should have.")


class Undoing(BaseModel):
    numbers: list[Annotated[int, Field(ge=0, lt=2**63)]] = Field(max_length=1000, description="Of the corrections.")


@api.get("/corrections")
def list_corrections(bench: Bench, site: str | None = None) -> list[Correction]:
    """The corrections of one site, or of all; the oldest first."""
    return bench.base.store.corrections(site and bench.company(site).site)


@api.post("/corrections")
def correct(bench: Bench, change: Change) -> dict[str, Any]:
    """Change a value, for every later run too. Gives the record as it now is."""
    base, company = bench.base, bench.company(change.site)
    site, held = company.site, list(map(str, company.values_of(base.ontology.field(change.field).name)))
    value = change.value if isinstance(change.value, str) else json.dumps(change.value)
    # The page may be an old one, so the position counts only if that value still stands there.
    at = change.position
    old = f"#{at + 1}" if at is not None and change.old in held[at : at + 1] else change.old
    if change.action == "undo":
        company = base.undo_corrections(site, change.field)
    elif change.action == "set":
        if tidy(value) != tidy(change.old or "") or change.old not in held:
            company = base.correct(site, change.field, value, replacing=old or None)
    elif old and old.strip():
        company = base.remove(site, change.field, old)
    else:
        raise MineradorError("say in `old` which value to remove")
    return to_dict(company, base.ontology)


@api.post("/corrections/undo", status_code=204)
def undo(bench: Bench, chosen: Undoing) -> None:
    """Take back these corrections, and no other."""
    bench.base.undo(*chosen.numbers)


@api.post("/labels")
def set_labels(bench: Bench, chosen: Labels) -> dict[str, Any]:
    """Confirm or correct a company's labels, which retraining then learns from. Gives the record as it now is."""
    company = choose_labels(bench.base.store, bench.company(chosen.site).site, chosen.category, chosen.labels)
    return to_dict(company, bench.base.ontology)


async def _parts_in_form(request: Request) -> dict[str, Any]:
    """A form has a field for each part of an address or a product."""
    form = {name: value for name, value in (await request.form()).items() if isinstance(value, str)}
    return {name.removeprefix(_PART): text.strip() or None for name, text in form.items() if name.startswith(_PART)}


@pages.post("/corrections")
def submit_correction(
    bench: Bench, form: Annotated[ChangeForm, Form()], parts: Annotated[dict[str, Any], Depends(_parts_in_form)]
) -> Response:
    change = form.model_copy(update={"value": parts or form.value})
    page = change.page if change.old else 1  # A new value stands first.
    return _then_show(bench, change, page, lambda: correct(bench, change))


@pages.post("/labels")
def submit_labels(bench: Bench, chosen: Annotated[Labels, Form()]) -> Response:
    draft = ChangeForm.model_validate({"site": chosen.site, "field": chosen.category})
    return _then_show(bench, draft, 1, lambda: set_labels(bench, chosen))


@pages.get("/corrections")
def corrections_page(bench: Bench, page: PageNumber = 1, undone: bool = False) -> Response:
    """An answer about labels is several corrections, and is listed and undone as one."""
    choices = {number: choice for choice in list_choices(bench.base.store) for number in choice.numbers}
    latest_first = (choices.get(fix.number or 0, fix) for fix in reversed(bench.base.corrections()))
    entries = list(dict.fromkeys(latest_first))
    paging = Paging(page, _CORRECTIONS_ON_A_PAGE, len(entries))
    ontology = bench.base.ontology
    return render("corrections.html", entries=paging.of(entries), paging=paging, undone=undone, ontology=ontology)


@pages.post("/corrections/undo")
def submit_undoing(bench: Bench, chosen: Annotated[Undoing, Form()], page: PageNumber = 1) -> Response:
    undo(bench, chosen)
    return redirect(link_to("/corrections", undone="true", page=page if page > 1 else None))


def _then_show(bench: Workbench, draft: ChangeForm, page: int, act: Callable[[], object]) -> Response:
    try:
        act()
    except MineradorError as error:
        return company_page(bench, draft.site, draft.page, status=400, error=str(error), draft=draft)
    field = bench.base.ontology.field(draft.field).name
    return redirect(link_to(company_path(draft.site), saved=field, page=page if page > 1 else None) + f"#{field}")
