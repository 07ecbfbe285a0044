"""The buyer's commands: find and buy."""

from pathlib import Path
from typing import Annotated

import typer

from minerador.answers.basket.plan import SOLVING_SECONDS, Plan
from minerador.cli.options import DEFAULT_KB, FormatOption, KbOption, RowFormat
from minerador.cli.output import note, print_rows, printable, warn
from minerador.cli.questions import ConsultOption, SecondsOption, opened, print_answers
from minerador.knowledge.answers import DEFAULT_PROOFS, DEFAULT_SECONDS, Answers

commands = typer.Typer()

_SCREEN_ROWS = 100
_TABLE_COLUMNS = (
    "site company product price currency unit_price per freight freight_source delivered km city phone page date note"
).split()
_PLAN_COLUMNS = "site item product packs quantity price cost currency page date note".split()

IndustryOption = Annotated[str | None, typer.Option(help="Such as automotive.")]
ActivityOption = Annotated[str | None, typer.Option(help="manufacturer, wholesaler, retailer or services.")]
NearOption = Annotated[str | None, typer.Option(metavar="PLACE", help="A town, such as 'Dayton, OH', or a postcode.")]
WithinOption = Annotated[float | None, typer.Option(min=0, metavar="KM", help="At most this far from --near.")]
NaicsOption = Annotated[str | None, typer.Option(metavar="PREFIX", help="The first digits of a NAICS code.")]
CnaeOption = Annotated[str | None, typer.Option(metavar="PREFIX", help="The first digits of a CNAE code.")]
FoundedOption = Annotated[int | None, typer.Option(metavar="YEAR", help="By the year that the site gives.")]
OpenAtOption = Annotated[str | None, typer.Option(metavar="WHEN", help="Such as saturday, or 'saturday 14:30'.")]
_CurrencyOption = Annotated[str | None, typer.Option(metavar="CODE", help="The currency to compare prices in.")]
_TaxOption = Annotated[
    float | None, typer.Option(min=0, max=100, metavar="PERCENT", help="The tax to add to prices that lack it.")
]


@commands.command()
def find(
    words: Annotated[list[str] | None, typer.Argument(help="A product, such as 155/80R13, or a company.")] = None,
    industry: IndustryOption = None,
    activity: ActivityOption = None,
    naics: NaicsOption = None,
    cnae: CnaeOption = None,
    founded_before: FoundedOption = None,
    founded_after: FoundedOption = None,
    open_at: OpenAtOption = None,
    near: NearOption = None,
    within: WithinOption = None,
    max_price: Annotated[
        float | None, typer.Option(min=0, metavar="N", help="The highest price, before freight.")
    ] = None,
    max_delivered: Annotated[float | None, typer.Option(min=0, metavar="N", help="The highest with freight.")] = None,
    to: Annotated[str | None, typer.Option(metavar="PLACE", help="Where to deliver, if not to --near.")] = None,
    per: Annotated[
        str | None, typer.Option(metavar="UNIT", help="Rank by the price of one kg, l, m, m2 or piece.")
    ] = None,
    currency: _CurrencyOption = None,
    tax_rate: _TaxOption = None,
    kb: KbOption = DEFAULT_KB,
    consult: ConsultOption = None,
    row_format: FormatOption = RowFormat.TABLE,
    limit: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="The most rows: 100 in a table, else all; 0 for all.")
    ] = None,
    seconds: SecondsOption = DEFAULT_SECONDS,
    show_goal: Annotated[bool, typer.Option("--show-goal", help="Also print the Prolog goal behind it.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Also print the proof of the first rows.")] = False,
) -> None:
    """Find products or companies: the thing itself first, in stock, by delivered price, price and distance."""
    if within is not None and not near:
        raise typer.BadParameter("it needs --near", param_hint="--within")
    is_table = row_format is RowFormat.TABLE
    with opened(kb) as base:
        answers = base.find(
            " ".join(words or []),
            industry=industry,
            activity=activity,
            naics=naics,
            cnae=cnae,
            founded_before=founded_before,
            founded_after=founded_after,
            open_at=open_at,
            near=near,
            within=within,
            max_price=max_price,
            max_delivered=max_delivered,
            to=to,
            per=per,
            currency=currency,
            tax_rate=tax_rate,
            consult=consult or [],
            limit=_SCREEN_ROWS if limit is None and is_table else limit or None,
            seconds=seconds or None,
        )
        explained = None if limit is not None else answers[:DEFAULT_PROOFS]
        proofs = list(base.explain_found(answers, explained, consult=consult or []).lines()) if explain else []
    if show_goal:
        note(f"?- {answers.goal}.")
    if is_table and answers:
        answers.columns = _filled(_TABLE_COLUMNS, answers)
    print_answers(answers, row_format)
    _print_beside(proofs, row_format)


@commands.command()
def buy(
    items: Annotated[Path, typer.Argument(metavar="LIST", help="A table of item, and perhaps quantity and unit.")],
    to: Annotated[str | None, typer.Option(metavar="PLACE", help="Where to deliver.")] = None,
    max_suppliers: Annotated[int | None, typer.Option(min=1, metavar="N", help="Order from at most so many.")] = None,
    without_supplier: Annotated[
        list[str] | None, typer.Option(metavar="SITE", help="Leave this supplier out. May be repeated.")
    ] = None,
    without_product: Annotated[
        list[str] | None, typer.Option(metavar="WORDS", help="Leave out products so named. May be repeated.")
    ] = None,
    currency: _CurrencyOption = None,
    tax_rate: _TaxOption = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Also save the plan: .xlsx, .csv or .jsonl.")] = None,
    kb: KbOption = DEFAULT_KB,
    consult: ConsultOption = None,
    row_format: FormatOption = RowFormat.TABLE,
    seconds: Annotated[
        float, typer.Option(min=0, metavar="N", help="Give the best plan found in this long; 0 for no limit.")
    ] = SOLVING_SECONDS,
) -> None:
    """The cheapest way to buy a whole list, in whole packs and with delivery."""
    if out and out.exists() and items.exists() and out.samefile(items):
        raise typer.BadParameter("it would overwrite the list", param_hint="--out")
    with opened(kb) as base:
        plan = base.buy(
            items,
            to=to,
            max_suppliers=max_suppliers,
            without_suppliers=without_supplier or (),
            without_products=without_product or (),
            currency=currency,
            tax_rate=tax_rate,
            consult=consult or [],
            seconds=seconds or None,
        )
    print_plan(plan, row_format)
    if out:
        from minerador.export.plan import write_plan

        write_plan(plan, out)


def print_plan(plan: Plan, row_format: RowFormat) -> None:
    is_table = row_format is RowFormat.TABLE
    print_rows(plan, row_format, _filled(_PLAN_COLUMNS, plan) if is_table else plan.columns)
    _print_beside(list(plan.summary()), row_format)
    for warning in plan.warnings:
        warn(warning)


def _filled(columns: list[str], rows: Answers) -> list[str]:
    return [name for name in columns if any(row[name] is not None for row in rows)]


def _print_beside(lines: list[str], row_format: RowFormat) -> None:
    """Under a table; a program's rows stay alone on standard output."""
    if lines and row_format is RowFormat.TABLE:
        print("", *map(printable, lines), sep="\n", flush=True)
    else:
        for line in lines:
            note(line)
