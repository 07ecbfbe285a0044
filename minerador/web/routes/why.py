"""The proof of an answer: of a product in Search or Buy, or of a row in Ask."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, Query, Response
from pydantic import BaseModel, Field

from minerador.errors import MineradorError
from minerador.knowledge.proofs import Explanation
from minerador.search.searching import searching
from minerador.web.rendering import render
from minerador.web.routes.ask import ROWS_ON_A_PAGE
from minerador.web.search_form import SearchForm
from minerador.web.workbench import Bench

pages, api = APIRouter(), APIRouter(tags=["why"])


class FoundOffer(SearchForm):
    site: str
    position: int = Field(ge=0, le=10**6, description="As the offer's row gives it.")


class Answered(BaseModel):
    text: str = Field(max_length=100_000, description="A Prolog goal.")
    answer: int = Field(1, ge=1, le=ROWS_ON_A_PAGE, description="Which of its answers.")


@api.get("/why")
def explain_offer(bench: Bench, offer: Annotated[FoundOffer, Query()]) -> Explanation:
    """Why a search gives this product, at this price."""
    bench.indexer.catch_up()
    with searching(bench.base, bench.index, offer.query()) as found:
        explanation = found.offers and found.offers.explain(bench.company(offer.site).site, offer.position)
    if not (explanation and explanation.proofs):
        raise MineradorError("that product is no longer an answer to this search")
    return explanation


@api.post("/why")
def explain_answer(bench: Bench, answered: Answered) -> Explanation:
    """The proof of one of a goal's answers, in the sandbox; with no answers, the first condition that nothing meets."""
    with bench.question_place():
        explanation = bench.base.explain(answered.text, limit=answered.answer, sandbox=True)
    return replace(explanation, proofs=explanation.proofs[answered.answer - 1 :])


@pages.get("/why")
def offer_proof_page(bench: Bench, offer: Annotated[FoundOffer, Query()]) -> Response:
    explanation, company = explain_offer(bench, offer), bench.company(offer.site)
    product = next(iter(company.products[offer.position :]), None)
    return render("why.html", section="Search", explanation=explanation, company=company, product=product, offer=offer)


@pages.post("/why")
def answer_proof_page(bench: Bench, answered: Annotated[Answered, Form()]) -> Response:
    return render("why.html", section="Ask", explanation=explain_answer(bench, answered), goal=answered.text)
