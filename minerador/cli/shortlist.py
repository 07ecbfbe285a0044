"""The analyst's commands: search and similar."""

from collections.abc import Collection
from dataclasses import fields
from typing import Annotated, Any

import typer

from minerador.cli.buying import (
    ActivityOption,
    CnaeOption,
    FoundedOption,
    IndustryOption,
    NaicsOption,
    NearOption,
    OpenAtOption,
    WithinOption,
)
from minerador.cli.options import DEFAULT_KB, FormatOption, KbOption, RowFormat
from minerador.cli.questions import ConsultOption, SecondsOption, opened, print_answers
from minerador.knowledge.answers import DEFAULT_SECONDS, Answers

commands = typer.Typer()

_LimitOption = Annotated[int, typer.Option(min=0, metavar="N", help="The most rows; 0 for all.")]


@commands.command()
def search(
    words: Annotated[list[str], typer.Argument(help="""Such as: titanium '"ISO 13485"'.""")],
    by_company: Annotated[bool, typer.Option("--by-company", help="Only each company's best page.")] = False,
    industry: IndustryOption = None,
    activity: ActivityOption = None,
    naics: NaicsOption = None,
    cnae: CnaeOption = None,
    founded_before: FoundedOption = None,
    founded_after: FoundedOption = None,
    open_at: OpenAtOption = None,
    near: NearOption = None,
    within: WithinOption = None,
    kb: KbOption = DEFAULT_KB,
    consult: ConsultOption = None,
    row_format: FormatOption = RowFormat.TABLE,
    limit: _LimitOption = 100,
    seconds: SecondsOption = DEFAULT_SECONDS,
) -> None:
    """Find the stored pages and PDFs that have all the words, in any inflection, best first."""
    filters = _filters(locals())
    with opened(kb) as base:
        answers = base.search(
            " ".join(words),
            by_company=by_company,
            consult=consult or [],
            limit=limit or None,
            seconds=seconds or None,
            **filters,
        )
    _print(answers, row_format, unshown=("words", "pdf_page"))


@commands.command()
def similar(
    sites: Annotated[list[str], typer.Argument(help="One or more examples.")],
    industry: IndustryOption = None,
    activity: ActivityOption = None,
    naics: NaicsOption = None,
    cnae: CnaeOption = None,
    founded_before: FoundedOption = None,
    founded_after: FoundedOption = None,
    open_at: OpenAtOption = None,
    near: NearOption = None,
    within: WithinOption = None,
    kb: KbOption = DEFAULT_KB,
    consult: ConsultOption = None,
    row_format: FormatOption = RowFormat.TABLE,
    limit: _LimitOption = 20,
    seconds: SecondsOption = DEFAULT_SECONDS,
) -> None:
    """Find the companies most like the examples, by their text, products and trade."""
    filters = _filters(locals())
    with opened(kb) as base:
        answers = base.similar(sites, consult=consult or [], limit=limit or None, seconds=seconds or None, **filters)
    _print(answers, row_format)


def _filters(options: dict[str, Any]) -> dict[str, Any]:
    from minerador.answers.filters import Filters

    if options["within"] is not None and not options["near"]:
        raise typer.BadParameter("it needs --near", param_hint="--within")
    return {field.name: options[field.name] for field in fields(Filters)}


def _print(answers: Answers, row_format: RowFormat, unshown: Collection[str] = ()) -> None:
    if row_format is RowFormat.TABLE and answers:
        filled = (name for name in answers.columns if any(row[name] not in (None, []) for row in answers))
        answers.columns = [name for name in filled if name not in unshown]
    print_answers(answers, row_format)
