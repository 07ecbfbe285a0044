"""The buyer's commands: find and buy."""

from typing import Annotated

import typer

from minerador.cli.options import DEFAULT_KB, FormatOption, KbOption, RowFormat
from minerador.cli.output import note
from minerador.cli.questions import ConsultOption, SecondsOption, opened, print_answers
from minerador.knowledge.answers import DEFAULT_SECONDS

commands = typer.Typer()

_SCREEN_ROWS = 100
_TABLE_COLUMNS = (
    "site company product price currency unit_price per freight freight_source delivered km city phone page date note"
).split()

IndustryOption = Annotated[str | None, typer.Option(help="Such as automotive.")]
ActivityOption = Annotated[str | None, typer.Option(help="manufacturer, wholesaler, retailer or services.")]
NearOption = Annotated[str | None, typer.Option(metavar="PLACE", help="A town, such as 'Dayton, OH', or a postcode.")]
WithinOption = Annotated[float | None, typer.Option(min=0, metavar="KM", help="At most this far from --near.")]
NaicsOption = Annotated[str | None, typer.Option(metavar="PREFIX", help="The first digits of a NAICS code.")]
CnaeOption = Annotated[str | None, typer.Option(metavar="PREFIX", help="The first digits of a CNAE code.")]
FoundedOption = Annotated[int | None, typer.Option(metavar="YEAR", help="Founded before this year.")]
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
    if show_goal:
        note(f"?- {answers.goal}.")
    if is_table and answers:
        answers.columns = [name for name in _TABLE_COLUMNS if any(row[name] is not None for row in answers)]
    print_answers(answers, row_format)
