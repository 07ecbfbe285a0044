"""The commands that fill a knowledge base."""

from pathlib import Path
from typing import Annotated, Any

import typer

from minerador.cli.mining_options import (
    OntologyOption,
    PersonalOption,
    ProductListOption,
    SchedulerOption,
    WorkersOption,
    with_mining_options,
)
from minerador.cli.options import DEFAULT_KB, FormatOption, KbOption, RowFormat, open_kb
from minerador.cli.output import note, print_rows, warn

commands = typer.Typer()


@commands.command()
@with_mining_options
def mine(
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="SOURCE...", help="A URL or domain, a list of them, a WARC file or a folder of pages."),
    ] = None,
    kb: KbOption = DEFAULT_KB,
    sites_in: Annotated[list[Path] | None, typer.Option(metavar="DIR", help="Take each subfolder as a site.")] = None,
    url_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column of a list that holds URLs.")
    ] = None,
    domain: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Take only this domain from WARCs.")] = None,
    sample: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Mine N of the sites, and project for all.")
    ] = None,
    **options: Any,
) -> None:
    """Mine sites into the knowledge base. If stopped, the same command goes on where it was."""
    from minerador.cli.progress import print_summary, progress_bar

    if not (sources or sites_in or "refresh" in options or "retry" in options):
        raise typer.BadParameter("name a SOURCE, or give --sites-in DIR")
    with open_kb(kb, create=bool(sources or sites_in)) as base, progress_bar() as progress:
        summary = base.mine(
            sources or (),
            sites_in=sites_in or (),
            url_column=url_column,
            domains=domain or (),
            progress=progress,
            sample=sample,
            warn=warn,
            **options,
        )
    print_summary(summary)


@commands.command()
def reextract(
    kb: KbOption = DEFAULT_KB,
    ontology: OntologyOption = None,
    product_list: ProductListOption = None,
    personal: PersonalOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Mine the stored pages again, with no network."""
    from minerador.cli.progress import print_summary, progress_bar

    with open_kb(kb) as base, progress_bar() as progress:
        summary = base.reextract(
            ontology=ontology or (),
            product_list=product_list or (),
            personal=personal,
            workers=workers,
            scheduler=scheduler,
            progress=progress,
        )
    print_summary(summary)


@commands.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE.xml...")],
    kb: KbOption = DEFAULT_KB,
    ontology: OntologyOption = None,
) -> None:
    """Add XML records: one <empresa>, or many inside <empresas>."""
    with open_kb(kb, create=True) as base:
        base.extend(ontology or ())
        count = base.import_xml(files, warn=warn)
    note(f"Imported {count:,} record{'s' * (count != 1)}.")


@commands.command()
def extensions(
    remove: Annotated[str | None, typer.Option(metavar="NAME", help="Take this one away, with its fields.")] = None,
    kb: KbOption = DEFAULT_KB,
    row_format: FormatOption = RowFormat.TABLE,
) -> None:
    """List the ontology files, product lists and categories that you added."""
    with open_kb(kb) as base:
        if remove:
            base.remove_extension(remove)
        if not print_rows(({"name": name} for name in base.extensions()), row_format):
            note("The knowledge base has no extensions.")
