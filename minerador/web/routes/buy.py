"""The cheapest way to buy a list. The page's form holds the whole list, so nothing is kept between plans."""

import json
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, HTTPException, Response, UploadFile
from pydantic import Field, Json

from minerador.answers.basket.plan import Plan
from minerador.answers.basket.shopping_list import MOST_ITEMS
from minerador.errors import MineradorError
from minerador.web.downloads import SHEET_ANSWERS, download
from minerador.web.rendering import render
from minerador.web.search_form import Prices
from minerador.web.shopping import as_typed, read_given_list
from minerador.web.workbench import Bench, Workbench

pages, api = APIRouter(), APIRouter(tags=["buy"])


class Wishes(Prices):
    max_suppliers: int | None = Field(None, ge=1, le=10_000)
    format: Literal["json", "xlsx", "csv"] = "json"


class Order(Wishes):
    items: list[str | dict[str, str | float | None]] = Field(description="Words, or `item`, `quantity` and `unit`.")
    without_suppliers: list[str] = Field([], description="Their sites.")
    without_products: list[str | tuple[str, str]] = Field([], description="Words, or a site and a product's name.")


class OrderForm(Wishes):
    text: str = ""
    file: UploadFile | None = None
    struck: list[Json[tuple[str, str | None]]] = Field([], description="A site, and a product or else all of them.")
    restore: int | None = None
    """The position in `struck` of one to let in again."""


@dataclass(frozen=True)
class Planned:
    rows: list[dict[str, Any]]
    """As `minerador buy` gives them."""
    total: Decimal
    currency: str | None
    summary: list[str]
    warnings: list[str]


@api.post("/buy", response_model=Planned, responses=SHEET_ANSWERS)
def buy(bench: Bench, order: Order) -> Planned | Response:
    """The cheapest way to buy a list over all suppliers, in whole packs and with delivery."""
    plan = _plan(bench, order, order.items, order.without_suppliers, order.without_products)
    if order.format != "json":
        return _download(bench, plan, order.format)
    return Planned(list(plan), plan.total, plan.currency, list(plan.summary()), plan.warnings)


@pages.get("/buy")
def buy_page() -> Response:
    return _page(OrderForm.model_validate({}))


@pages.post("/buy")
def submit_list(bench: Bench, form: Annotated[OrderForm, Form()]) -> Response:
    form.struck = list(dict.fromkeys(each for at, each in enumerate(form.struck) if at != form.restore))
    suppliers = [site for site, product in form.struck if product is None]
    products = [(site, product) for site, product in form.struck if product is not None]
    try:
        items, warnings = read_given_list(form.file, form.text)
        if form.file and form.file.filename:
            form.text = as_typed(items)
        plan = _plan(bench, form, items, suppliers, products)
    except MineradorError as error:
        return _page(form, status=400, error=bench.explained(error))
    except HTTPException as error:
        return _page(form, status=error.status_code, error=error.detail)
    if form.format != "json":
        return _download(bench, plan, form.format)
    names = {row["site"]: bench.company(row["site"]).name for row in plan if row["site"]}
    return _page(form, plan=plan, names=names, warnings=warnings + plan.warnings)


def _plan(bench: Workbench, wishes: Wishes, items: list[Any], suppliers: list[str], products: list[Any]) -> Plan:
    options = wishes.model_dump(include={"to", "currency", "tax_rate", "max_suppliers"}, exclude_defaults=True)
    with bench.question_place():
        return bench.base.buy(items, without_suppliers=suppliers, without_products=products, **options)


def _download(bench: Workbench, plan: Plan, file_format: str) -> Response:
    return download(f"plan.{file_format}", lambda out: bench.base.export_plan(plan, out, file_format))


def _page(form: OrderForm, **context: Any) -> Response:
    return render("buy.html", form=form, most_items=MOST_ITEMS, as_json=json.dumps, **context)
