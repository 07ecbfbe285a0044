"""The `records` command."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from minerador.cli.options import ProxyOption, RenderOption, RowFormat
from minerador.cli.output import note, print_rows
from minerador.errors import MineradorError
from minerador.wrapper.method import Method

if TYPE_CHECKING:
    from minerador.wrapper.finder import Listing

commands = typer.Typer()


class RecordFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSONL = "jsonl"
    XML = "xml"


@commands.command()
def records(
    pages: Annotated[list[str], typer.Argument(metavar="PAGE...", help="Files or URLs: pages or PDFs of one site.")],
    method: Annotated[Method | None, typer.Option(help="`mait` is the thesis's algorithm as written.")] = None,
    wrapper: Annotated[Path | None, typer.Option(metavar="FILE", help="Read the pages with a saved wrapper.")] = None,
    save_wrapper: Annotated[Path | None, typer.Option(metavar="FILE", help="Save what was learnt, as JSON.")] = None,
    proxy: ProxyOption = None,
    render: RenderOption = False,
    record_format: Annotated[RecordFormat, typer.Option("--format", help="How to write them.")] = RecordFormat.TABLE,
) -> None:
    """Find the records of each page's main list, with no examples."""
    from minerador.sources.options import CrawlOptions
    from minerador.sources.pages import load_pages, trouble_with
    from minerador.wrapper.finder import find_records
    from minerador.wrapper.wrapper import Wrapper

    if wrapper and (method or save_wrapper):
        raise typer.BadParameter("a saved wrapper learns nothing, so it takes neither --method nor --save-wrapper")
    if save_wrapper and save_wrapper.resolve() in (Path(page).resolve() for page in pages):
        raise typer.BadParameter(f"--save-wrapper would overwrite {save_wrapper}, which is one of the pages")
    saved = Wrapper.load(wrapper) if wrapper else None
    loaded = load_pages(pages, CrawlOptions(proxy=proxy, render=render))
    if all(page.problem for page in loaded):
        raise MineradorError(f"cannot read {pages[0]}: it is {loaded[0].problem}")
    listing = find_records(loaded, method or Method.DEFAULT, saved)
    for name, page, found in zip(pages, loaded, listing.by_page, strict=True):
        for sentence in page.notes:
            note(f"warning: {name}: {sentence}")
        if not found:
            cause = trouble_with(page, render=render) or ("the wrapper does not fit" if saved else "no list found")
            note(f"warning: {name}: {cause}")
    if save_wrapper:
        if listing.wrapper is None:
            raise MineradorError("no list was found, so there is no wrapper to save")
        listing.wrapper.save(save_wrapper)
    _print_records(listing, pages, record_format)


def _print_records(listing: "Listing", pages: list[str], record_format: RecordFormat) -> None:
    from minerador.wrapper.writing import flat_rows, full_rows, to_xml

    if record_format is RecordFormat.XML:
        sys.stdout.write(to_xml(listing, pages))
    elif record_format is RecordFormat.JSONL:
        print_rows(full_rows(listing, pages), RowFormat.JSONL)
    elif record_format is RecordFormat.CSV:
        print_rows(flat_rows(listing, pages), RowFormat.CSV)
    else:
        # A screen is narrow: leave out empty columns, and the page when there is one.
        rows = list(flat_rows(listing, pages))
        columns = [name for row in rows[:1] for name in row if any(other[name] for other in rows)]
        print_rows(rows, RowFormat.TABLE, columns[len(pages) == 1 :])
