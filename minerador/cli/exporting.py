"""The command that writes a knowledge base in other formats."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from minerador.cli.options import DEFAULT_KB, KbOption, open_kb
from minerador.cli.output import result_stream
from minerador.errors import MineradorError

commands = typer.Typer()


class ExportFormat(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    XLSX = "xlsx"
    PARQUET = "parquet"
    XML = "xml"
    PROLOG = "prolog"
    TURTLE = "turtle"
    JSONLD = "jsonld"
    DTD = "dtd"
    XSD = "xsd"


class Table(StrEnum):
    COMPANIES = "companies"
    ADDRESSES = "addresses"
    OFFERS = "offers"
    HISTORY = "history"


@commands.command()
def export(
    file_format: Annotated[
        ExportFormat | None, typer.Option("--format", help="[default: by the ending of --out, else jsonl]")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="PATH", help="[default: standard output]")] = None,
    products: Annotated[bool, typer.Option("--products", help="One row for each product.")] = False,
    failed: Annotated[bool, typer.Option("--failed", help="One row for each site, failed ones too.")] = False,
    table: Annotated[Table | None, typer.Option(help="The rows to write. A Parquet folder gets all four.")] = None,
    no_personal: Annotated[
        bool, typer.Option("--no-personal", help="Leave out named people's e-mail addresses and phones.")
    ] = False,
    kb: KbOption = DEFAULT_KB,
) -> None:
    """Write the knowledge base in another format."""
    from minerador.export.formats import format_named_by

    try:
        chosen = file_format or format_named_by(out)
    except MineradorError as error:
        raise typer.BadParameter(str(error), param_hint="--out") from error
    if products + failed + bool(table) > 1:
        raise typer.BadParameter("--products, --failed and --table do not go together")
    if chosen in (ExportFormat.XLSX, ExportFormat.PARQUET) and not out and sys.stdout.isatty():
        raise typer.BadParameter(f"{chosen} needs --out PATH")
    with open_kb(kb) as base:
        where = out or result_stream()
        base.export(where, chosen, products=products, failed=failed, table=table, personal=not no_personal)
