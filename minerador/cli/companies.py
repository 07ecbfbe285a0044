"""The commands that read and mend records, and look after the knowledge base."""

from dataclasses import asdict
from pathlib import Path
from textwrap import shorten
from typing import Annotated

import typer

from minerador.cli import exporting
from minerador.cli.options import DEFAULT_KB, FormatOption, KbOption, RowFormat, open_kb
from minerador.cli.output import note, print_rows
from minerador.errors import MineradorError

commands = typer.Typer()
commands.add_typer(exporting.commands)

_SHOWN = 200

SiteArgument = Annotated[str, typer.Argument(metavar="SITE", help="A site as `status` lists it, or its URL.")]
AnySiteArgument = Annotated[str | None, typer.Argument(metavar="SITE", help="[default: every site]")]


@commands.command()
def status(kb: KbOption = DEFAULT_KB, row_format: FormatOption = RowFormat.TABLE) -> None:
    """List every site, with what became of it."""
    with open_kb(kb) as base:
        print_rows(map(asdict, base.statuses()), row_format, ["site", "status", "pages", "reason"])
        if kept := sum(site.last_try is not None for site in base.statuses()):
            note(f"{kept:,} of these failed at the last try and keep the earlier record; the reason says how.")


@commands.command()
def show(
    site: SiteArgument,
    rejected: Annotated[bool, typer.Option("--rejected", help="Also the best candidates that lost, and why.")] = False,
    kb: KbOption = DEFAULT_KB,
    row_format: FormatOption = RowFormat.TABLE,
) -> None:
    """Show one record with its evidence."""
    from minerador.cli.record_view import record_lines
    from minerador.record.plain import evidence_rows, to_dict
    from minerador.store.store import Store

    if rejected and row_format is not RowFormat.TABLE:
        raise typer.BadParameter("--rejected goes only with --format table")
    store = Store(kb)
    company, ontology = store.company(site), store.ontology()
    if row_format is RowFormat.TABLE:
        print(*record_lines(company, ontology), sep="\n")
        if rejected:
            from minerador.cli.record_view import rejected_lines

            print(*rejected_lines(store.site(site), ontology, personal=store.keeps_personal()), sep="\n")
    else:
        is_json = row_format is RowFormat.JSONL
        print_rows([to_dict(company, ontology)] if is_json else evidence_rows(company, ontology), row_format)


@commands.command()
def correct(
    site: SiteArgument,
    field: Annotated[str, typer.Argument(metavar="FIELD", help="Such as name, industry, phones or addresses.")],
    value: Annotated[str | None, typer.Argument(metavar="VALUE")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Remove VALUE; with none, empty the field.")] = False,
    replace: Annotated[
        str | None, typer.Option(metavar="OLD", help="The one value to replace: as `show` prints it, or '#2'.")
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Drop your corrections of the field.")] = False,
    kb: KbOption = DEFAULT_KB,
) -> None:
    """Mend a record: set a field, or add to a list. A correction outlives every later mining."""
    if remove + undo + (replace is not None) > 1 or (undo and value is not None):
        raise typer.BadParameter("--remove, --replace and --undo each go alone, and --undo takes no VALUE")
    with open_kb(kb) as base:
        earlier = base.corrections(site)
        if undo:
            base.undo_corrections(site, field)
        elif remove:
            base.remove(site, field, value or "")
        elif value is None:
            raise typer.BadParameter("give the VALUE, or --remove or --undo")
        else:
            base.correct(site, field, value, replacing=replace)
        for fix in base.corrections(site):
            if fix not in earlier:
                before, after = (shorten(text or "nothing", _SHOWN) for text in (fix.before, fix.after))
                note(f"Correction {fix.number}: {before} -> {after}")
    note(f"Done. `minerador show {site}` gives the record.")


@commands.command()
def corrections(
    site: AnySiteArgument = None,
    undo: Annotated[list[int] | None, typer.Option(metavar="NUMBER", help="Take this one back.")] = None,
    kb: KbOption = DEFAULT_KB,
    row_format: FormatOption = RowFormat.TABLE,
) -> None:
    """List your corrections, or undo one."""
    with open_kb(kb) as base:
        if undo:
            if site and (others := set(undo) - {fix.number for fix in base.corrections(site)}):
                raise MineradorError(f"{site} has no correction {min(others)}")
            base.undo(*undo)
            note("Undone.")
        elif not print_rows(map(asdict, base.corrections(site)), row_format):
            note("There are no corrections.")


@commands.command()
def forget(
    site: SiteArgument,
    block: Annotated[bool, typer.Option("--block", help="Also keep it out of later runs and imports.")] = False,
    unblock: Annotated[bool, typer.Option("--unblock", help="Only let a blocked site in again.")] = False,
    kb: KbOption = DEFAULT_KB,
) -> None:
    """Remove a site with its record, pages, history and corrections."""
    if block and unblock:
        raise typer.BadParameter("--block and --unblock do not go together")
    with open_kb(kb) as base:
        if unblock:
            note(f"Unblocked {', '.join(base.unblock(site))}.")
        else:
            note(f"Forgot{' and blocked' * block} {', '.join(base.forget(site, block=block))}.")


@commands.command()
def blocked(kb: KbOption = DEFAULT_KB, row_format: FormatOption = RowFormat.TABLE) -> None:
    """List the sites that `forget --block` keeps out."""
    with open_kb(kb) as base:
        if not print_rows(({"site": site} for site in base.blocked()), row_format):
            note("No site is blocked.")


@commands.command()
def history(
    site: AnySiteArgument = None, kb: KbOption = DEFAULT_KB, row_format: FormatOption = RowFormat.TABLE
) -> None:
    """List each price or stock state that a product has had."""
    columns = ["site", "product", "price", "currency", "availability", "seen_at", "sku"]
    with open_kb(kb) as base:
        rows = (
            asdict(state) | {"price": None if state.price is None else f"{state.price:f}"}
            for state in base.history(site)
        )
        if not print_rows(rows, row_format, columns):
            note("No product has had a price or a stock state.")


@commands.command()
def backup(file: Annotated[Path, typer.Argument(metavar="FILE")], kb: KbOption = DEFAULT_KB) -> None:
    """Copy the database to a file, even during a run."""
    with open_kb(kb) as base:
        base.backup(file)
    note(f"Wrote {file}. The folders pages, background and models are not in it; copy them as they are.")


@commands.command()
def check(kb: KbOption = DEFAULT_KB, row_format: FormatOption = RowFormat.TABLE) -> None:
    """Verify the database, the pages and the caches, and rebuild what can be. Exits with 1 if a fault remains."""
    with open_kb(kb) as base:
        faults = base.check()
    print_rows(map(asdict, faults), row_format, ["part", "site", "problem", "mended"])
    if left := sum(not fault.mended for fault in faults):
        raise MineradorError(f"{left:,} of {len(faults):,} faults could not be mended")
    note("All faults were mended." if faults else "No fault was found.")


@commands.command()
def changes(kb: KbOption = DEFAULT_KB, row_format: FormatOption = RowFormat.TABLE) -> None:
    """List what the last refresh changed."""
    with open_kb(kb) as base:
        if not print_rows(map(asdict, base.changes()), row_format, ["site", "field", "before", "after"]):
            note("Nothing changed.")
