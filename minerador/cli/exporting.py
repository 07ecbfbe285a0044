"""The command that writes a knowledge base in other formats."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from minerador.cli.options import DEFAULT_KB, KbOption, open_kb

commands = typer.Typer()


class ExportFormat(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"
    XLSX = "xlsx"
    XML = "xml"
    PROLOG = "prolog"
    TURTLE = "turtle"
    JSONLD = "jsonld"
    DTD = "dtd"
    XSD = "xsd"


_BY_SUFFIX = {f".{name}": name for name in ExportFormat} | {".pl": ExportFormat.PROLOG, ".ttl": ExportFormat.TURTLE}


@commands.command()
def export(
    file_format: Annotated[
        ExportFormat | None, typer.Option("--format", help="[default: by the ending of --out, else jsonl]")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="PATH", help="[default: standard output]")] = None,
    products: Annotated[bool, typer.Option("--products", help="One row for each product.")] = False,
    failed: Annotated[bool, typer.Option("--failed", help="One row for each site, failed ones too.")] = False,
    kb: KbOption = DEFAULT_KB,
) -> None:
    """Write the knowledge base in another format."""
    file_format = file_format or _BY_SUFFIX.get(out.suffix.lower() if out else "", ExportFormat.JSONL)
    if products and failed:
        raise typer.BadParameter("--products and --failed do not go together")
    if file_format is ExportFormat.XLSX and not out and sys.stdout.isatty():
        raise typer.BadParameter("xlsx needs --out PATH")
    with open_kb(kb) as base:
        base.export(out or sys.stdout.buffer, file_format, products=products, failed=failed)
