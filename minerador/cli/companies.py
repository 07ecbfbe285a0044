"""The commands that read, mend and export records."""

import sys
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from minerador.cli.options import DEFAULT_KB, FormatOption, KbOption, RowFormat, open_kb
from minerador.cli.output import note, print_rows

commands = typer.Typer()

SiteArgument = Annotated[str, typer.Argument(metavar="SITE", help="A site as `status` lists it, or its URL.")]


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
def status(kb: KbOption = DEFAULT_KB, row_format: FormatOption = RowFormat.TABLE) -> None:
    """List every site, with what became of it."""
    with open_kb(kb) as base:
        print_rows(map(asdict, base.statuses()), row_format, ["site", "status", "pages", "reason"])


@commands.command()
def show(site: SiteArgument, kb: KbOption = DEFAULT_KB, row_format: FormatOption = RowFormat.TABLE) -> None:
    """Show one record with its evidence."""
    from minerador.cli.record_view import record_lines
    from minerador.record.plain import evidence_rows, to_dict
    from minerador.store.store import Store

    store = Store(kb)
    company, ontology = store.company(site), store.ontology()
    if row_format is RowFormat.TABLE:
        print(*record_lines(company, ontology), sep="\n")
    else:
        is_json = row_format is RowFormat.JSONL
        print_rows([to_dict(company, ontology)] if is_json else evidence_rows(company, ontology), row_format)


@commands.command()
def correct(
    site: SiteArgument,
    field: Annotated[str, typer.Argument(metavar="FIELD", help="Such as name, industry, phones or addresses.")],
    value: Annotated[str | None, typer.Argument(metavar="VALUE")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Remove VALUE; with none, empty the field.")] = False,
    replace: Annotated[str | None, typer.Option(metavar="OLD", help="Remove OLD as VALUE is added.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Drop your corrections of the field.")] = False,
    kb: KbOption = DEFAULT_KB,
) -> None:
    """Mend a record: set a field, or add to a list. A correction outlives every later mining."""
    if remove + undo + (replace is not None) > 1 or (undo and value is not None):
        raise typer.BadParameter("--remove, --replace and --undo each go alone, and --undo takes no VALUE")
    with open_kb(kb) as base:
        if undo:
            base.undo_corrections(site, field)
        elif remove:
            base.remove(site, field, value or "")
        elif value is None:
            raise typer.BadParameter("give the VALUE, or --remove or --undo")
        else:
            base.correct(site, field, value, replacing=replace)
    note(f"Done. `minerador show {site}` gives the record.")


@commands.command()
def forget(site: SiteArgument, kb: KbOption = DEFAULT_KB) -> None:
    """Remove a site with its record, pages and corrections."""
    with open_kb(kb) as base:
        note(f"Forgot {', '.join(base.forget(site))}.")


@commands.command()
def changes(kb: KbOption = DEFAULT_KB, row_format: FormatOption = RowFormat.TABLE) -> None:
    """List what the last refresh changed."""
    with open_kb(kb) as base:
        if not print_rows(map(asdict, base.changes()), row_format, ["site", "field", "before", "after"]):
            note("Nothing changed.")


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
