"""The command that fills in a user's sheet."""

from pathlib import Path
from typing import Annotated, Any

import typer

from minerador.cli.mining_options import with_mining_options
from minerador.cli.options import DEFAULT_KB, KbOption, open_kb
from minerador.cli.output import note, warn

commands = typer.Typer()


@commands.command()
@with_mining_options
def enrich(
    sheet: Annotated[Path, typer.Argument(metavar="SHEET", help="A table of sites, e-mail addresses or names.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write it.")],
    fields: Annotated[list[str] | None, typer.Option(metavar="FIELD,FIELD", help="Further fields to add.")] = None,
    sheet_name: Annotated[str | None, typer.Option("--sheet", metavar="NAME", help="The sheet to fill in.")] = None,
    url_column: Annotated[str | None, typer.Option(metavar="NAME", help="The column that holds the sites.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Let --out be SHEET itself.")] = False,
    kb: KbOption = DEFAULT_KB,
    **options: Any,
) -> None:
    """Mine a sheet's sites, and give the sheet back with new columns on the right."""
    from minerador.cli.progress import progress_bar

    with open_kb(kb, create=True) as base, progress_bar() as progress:
        done = base.enrich(
            sheet,
            out,
            fields=fields or (),
            sheet_name=sheet_name,
            url_column=url_column,
            overwrite=overwrite,
            progress=progress,
            warn=warn,
            **options,
        )
    counts = ", ".join(f"{count:,} {status}" for status, count in done.statuses.most_common()) or "no rows"
    note(f"Wrote {out}. Rows filled in: {done.filled:,} of {done.statuses.total():,} ({counts}).")
