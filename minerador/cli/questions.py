"""The commands that ask questions: query, explain and sparql."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from minerador.cli.options import DEFAULT_KB, FormatOption, KbOption, RowFormat
from minerador.cli.output import note, print_rows, printable, warn
from minerador.knowledge.answers import DEFAULT_PROOFS, DEFAULT_ROWS, DEFAULT_SECONDS, Answers

if TYPE_CHECKING:
    from minerador.answers.shortlisting import Shortlisting

commands = typer.Typer()

_SCREEN_ROWS = 100
_CUTS = {
    "rows": "Cut by the row limit of {count:,}. Raise --limit, or lift it with --limit 0.",
    "time": "Cut by the time limit; rows so far: {count:,}. Raise --seconds, or lift it with --seconds 0.",
    "size": "Cut by the sandbox's limit on size; rows so far: {count:,}.",
}

ConsultOption = Annotated[
    list[Path] | None,
    typer.Option("--consult", metavar="FILE", help="Your own knowledge: a Prolog file or a table. May be repeated."),
]
SecondsOption = Annotated[float, typer.Option(min=0, metavar="N", help="Stop after this long; 0 for no limit.")]
SandboxOption = Annotated[bool, typer.Option("--sandbox", help="Let the goal only read, for goals from others.")]


class ProofFormat(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"


@commands.command()
def query(
    goal: Annotated[str | None, typer.Argument(help="Such as: city(Site, 'Dayton'), phone(Site, Phone)")] = None,
    kb: KbOption = DEFAULT_KB,
    consult: ConsultOption = None,
    row_format: FormatOption = RowFormat.TABLE,
    limit: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The most rows: a million, or 100 at the prompt; 0 for all.")
    ] = None,
    seconds: SecondsOption = DEFAULT_SECONDS,
    sandbox: SandboxOption = False,
    predicates: Annotated[bool, typer.Option("--predicates", help="List what can be asked.")] = False,
) -> None:
    """Run a Prolog goal, with one row for each answer. With no goal, give a prompt."""
    files = consult or []
    rows = (_SCREEN_ROWS if goal is None else DEFAULT_ROWS) if limit is None else limit or None
    with opened(kb) as questions:

        def answer(text: str) -> None:
            print_answers(
                questions.query(text, consult=files, limit=rows, seconds=seconds or None, sandbox=sandbox), row_format
            )

        def list_predicates(word: str) -> None:
            found = [each for each in questions.predicates(files) if word.lower() in f"{each} {each.doc}".lower()]
            print_rows(({"predicate": str(p), "source": p.source, "doc": p.doc} for p in found), row_format)

        if predicates:
            list_predicates(goal or "")
        elif goal is not None:
            answer(goal)
        else:
            from minerador.knowledge.prompt import Prompt

            Prompt(questions, files, answer, list_predicates).run()


@commands.command()
def explain(
    goal: Annotated[str, typer.Argument(help="Such as: cheapest(tire, Site, Name, Price, Currency)")],
    kb: KbOption = DEFAULT_KB,
    consult: ConsultOption = None,
    row_format: Annotated[
        ProofFormat, typer.Option("--format", help="A tree, or a JSON line for each.")
    ] = ProofFormat.TABLE,
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="The most answers; 0 for all.")] = DEFAULT_PROOFS,
    seconds: SecondsOption = DEFAULT_SECONDS,
    sandbox: SandboxOption = False,
) -> None:
    """Show the proof of each answer to a Prolog goal, or the first condition that nothing meets."""
    with opened(kb) as questions:
        found = questions.explain(
            goal, consult=consult or [], limit=limit or None, seconds=seconds or None, sandbox=sandbox
        )
    if row_format is ProofFormat.JSONL:
        print_rows([{"unmet": asdict(found.unmet)}] if found.unmet else map(asdict, found.proofs), RowFormat.JSONL)
    else:
        for line in found.lines():
            print(printable(line))
    _print_notes(found.warnings, found.cut, len(found.proofs))


@commands.command()
def sparql(
    query: Annotated[str, typer.Argument(help="Such as: SELECT ?name { ?c a schema:Organization; schema:name ?name }")],
    kb: KbOption = DEFAULT_KB,
    row_format: FormatOption = RowFormat.TABLE,
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="The most rows; 0 for all.")] = DEFAULT_ROWS,
    seconds: SecondsOption = DEFAULT_SECONDS,
) -> None:
    """Run a SPARQL query. Each company is a schema:Organization."""
    with opened(kb) as questions:
        print_answers(questions.sparql(query, limit=limit or None, seconds=seconds or None), row_format)


@contextmanager
def opened(kb: Path) -> Iterator["Shortlisting"]:
    from minerador.answers.shortlisting import Shortlisting
    from minerador.store.store import Store

    progress = logging.getLogger("minerador")
    progress.setLevel(logging.INFO)
    progress.handlers = [logging.StreamHandler()]
    with closing(Shortlisting(Store(kb))) as questions:
        yield questions


def print_answers(answers: Answers, row_format: RowFormat) -> None:
    if answers.columns or row_format is RowFormat.JSONL:
        print_rows(answers, row_format, answers.columns)
    elif answers or not answers.cut:
        print("true" if answers else "false")
    _print_notes(answers.warnings, answers.cut, len(answers))
    if answers.columns and not (answers or answers.cut):
        note("No answers.")


def _print_notes(warnings: list[str], cut: str | None, count: int) -> None:
    for warning in warnings:
        warn(warning)
    if cut:
        note(_CUTS[cut].format(count=count))
