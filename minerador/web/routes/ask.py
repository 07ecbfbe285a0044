"""Questions in Prolog and SPARQL. They always run in the sandbox, each in a process of its own."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, HTTPException, Response
from pydantic import BaseModel, Field

from minerador.errors import MineradorError
from minerador.export.sheet import Sheet
from minerador.knowledge.answers import SANDBOX_ROWS, SANDBOX_SECONDS
from minerador.knowledge.prolog.library import Predicate
from minerador.knowledge.rdf.prefixes import PREFIXES
from minerador.tables.writing import cell_text
from minerador.web.downloads import SHEET_ANSWERS, SheetFormat, download_sheet
from minerador.web.examples import Example, Language, examples_for
from minerador.web.rendering import render
from minerador.web.workbench import Bench, Workbench

pages, api = APIRouter(), APIRouter(tags=["ask"])

ROWS_ON_A_PAGE = 500
_EXACT_IN_A_SHEET = 10**15


class Question(BaseModel):
    language: Language = "prolog"
    text: str = Field("", max_length=100_000, description="A Prolog goal, or a SPARQL query.")
    limit: int = Field(SANDBOX_ROWS, ge=1, le=SANDBOX_ROWS, description="The most rows.")
    seconds: float = Field(10, gt=0, le=SANDBOX_SECONDS)
    format: Literal["json", "xlsx", "csv"] = "json"


@dataclass(frozen=True)
class Reply:
    columns: list[str]
    rows: list[dict[str, Any]]
    cut: str | None
    """Null when the rows are all there, else the limit that cut them: `rows`, `time` or `size`."""
    warnings: list[str]


@api.post("/ask", response_model=Reply, responses=SHEET_ANSWERS)
def ask(bench: Bench, question: Question) -> Reply | Response:
    """A row for each answer. The question can only read, and is held to limits on time, memory and rows."""
    reply = _answer(bench, question)
    return reply if question.format == "json" else _download(reply, question.format)


@api.get("/predicates")
def list_predicates(bench: Bench) -> list[Predicate]:
    """All that a Prolog goal can ask, with the user's own background knowledge."""
    return bench.base.predicates()


@api.get("/examples")
def list_examples(bench: Bench) -> list[Example]:
    """Questions that have answers in this knowledge base."""
    bench.indexer.catch_up()
    return examples_for(bench.index)


@pages.get("/ask")
def ask_page(bench: Bench, language: Language = "prolog", text: str = "") -> Response:
    """A link may fill the question in, but only the form runs it."""
    return _page(bench, Question.model_construct(language=language, text=text))


@pages.post("/ask")
def submit_question(bench: Bench, question: Annotated[Question, Form()]) -> Response:
    try:
        if question.format != "json":
            return _download(_answer(bench, question), question.format)
        reply = _answer(bench, question.model_copy(update={"limit": min(question.limit, ROWS_ON_A_PAGE)}))
    except MineradorError as error:
        return _page(bench, question, status=400, error=str(error))
    except HTTPException as error:
        return _page(bench, question, status=error.status_code, error=error.detail)
    texts = {cell for row in reply.rows for cell in row.values() if isinstance(cell, str) and "." in cell[:250]}
    return _page(bench, question, reply=reply, sites=set(filter(bench.base.store.find_row, texts)))


def _answer(bench: Workbench, question: Question) -> Reply:
    if not question.text.strip():
        raise MineradorError("type a question, or choose an example")
    with bench.question_place():
        run = bench.base.query if question.language == "prolog" else bench.base.sparql
        answers = run(question.text, limit=question.limit, seconds=question.seconds, sandbox=True)
    return Reply(answers.columns, answers, answers.cut, answers.warnings)


def _download(reply: Reply, file_format: SheetFormat) -> Response:
    rows = [[_cell(row.get(name)) for name in reply.columns] for row in reply.rows]
    stem = f"answers-cut-by-{reply.cut}-limit" if reply.cut else "answers"
    return download_sheet(stem, Sheet(reply.columns, rows), file_format)


def _cell(value: Any) -> Any:
    is_number = isinstance(value, int | float) and abs(value) < _EXACT_IN_A_SHEET
    return value if is_number or value is None else cell_text(value)


def _page(bench: Workbench, question: Question, **context: Any) -> Response:
    try:
        predicates = list_predicates(bench) if question.language == "prolog" else []
    except MineradorError as error:  # A faulty background file, or no SWI-Prolog.
        predicates, context = [], {"error": str(error), **context}
    return render(
        "ask.html",
        question=question,
        examples=[example for example in list_examples(bench) if example.language == question.language],
        predicates=predicates,
        prefixes=PREFIXES,
        ontology=bench.base.ontology,
        most_rows=SANDBOX_ROWS,
        **context,
    )
