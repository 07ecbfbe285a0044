"""The command that lists the products of single pages."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from minerador.cli.mining_options import ProductListOption
from minerador.cli.options import FormatOption, ProxyOption, RenderOption, RowFormat
from minerador.cli.output import note, print_rows

if TYPE_CHECKING:
    from minerador.ontology import Ontology

commands = typer.Typer()

_TABLE_COLUMNS = (
    "name",
    "price",
    "currency",
    "old_price",
    "quantity",
    "quantity_unit",
    "kind",
    "specialization",
    "sku",
)


@commands.command()
def products(
    pages: Annotated[list[str], typer.Argument(metavar="PAGE...", help="Pages or PDFs, as files or URLs.")],
    country: Annotated[
        str | None, typer.Option(metavar="CODE", help="The shop's country, such as CA, which says what $ means.")
    ] = None,
    ontology: Annotated[
        list[Path] | None, typer.Option(metavar="FILE.ttl", help="An extension with product kinds of your own.")
    ] = None,
    product_list: ProductListOption = None,
    proxy: ProxyOption = None,
    render: RenderOption = False,
    row_format: FormatOption = RowFormat.TABLE,
) -> None:
    """List the products and prices of each page. On a product's own page that product comes first."""
    from dataclasses import fields

    from minerador.fields.product.find import find_products
    from minerador.money.amounts import currency_of
    from minerador.record.company import Product
    from minerador.sources.options import CrawlOptions
    from minerador.sources.pages import load_pages, trouble_with

    if country and not currency_of(country):
        raise typer.BadParameter(f"{country!r} is not a two-letter country code that we know", param_hint="--country")
    extended = _ontology_with(ontology or [], product_list or []) if ontology or product_list else None
    loaded = load_pages(pages, CrawlOptions(proxy=proxy, render=render))[::-1]
    parts = [part.name for part in fields(Product)]

    def rows() -> Iterator[dict[str, Any]]:
        for argument in pages:
            # Letting go of each page frees its tree.
            page = loaded.pop()
            found = find_products(page, extended, country and country.upper())
            for sentence in page.notes:
                note(f"{argument}: {sentence}")
            if not found:
                note(f"{argument}: {trouble_with(page, render=render) or 'no products found'}")
            for product in found:
                yield {"page": argument} | {part: getattr(product, part) for part in parts}

    in_table = ("page",) * (len(pages) > 1) + _TABLE_COLUMNS
    print_rows(rows(), row_format, in_table if row_format is RowFormat.TABLE else ["page", *parts])


def _ontology_with(extensions: list[Path], product_lists: list[Path]) -> "Ontology":
    from minerador.record.extension_files import read_extensions
    from minerador.record.loading import load_ontology

    return load_ontology(read_extensions(extensions, product_lists))
