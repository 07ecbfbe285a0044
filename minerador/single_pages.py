"""The Python API for pages that belong to no knowledge base: their records and their products."""

from minerador.arguments import Paths, StrPath, each
from minerador.fields.product import find as products
from minerador.record.company import Product
from minerador.sources.options import CrawlOptions
from minerador.sources.pages import load_pages
from minerador.wrapper import finder
from minerador.wrapper.wrapper import Wrapper


def find_records(
    pages: Paths,
    *,
    method: str = "default",
    wrapper: Wrapper | None = None,
    proxy: str | None = None,
    render: bool = False,
) -> finder.Listing:
    """The records of the main list on pages of one site, given as files or URLs. `method` may be `mait`."""
    return finder.find_records(load_pages(each(pages), CrawlOptions(proxy=proxy, render=render)), method, wrapper)


def find_products(
    page: StrPath, *, country: str | None = None, proxy: str | None = None, render: bool = False
) -> list[Product]:
    """The products of a file or URL. `country` says what a bare `$` means, where the page does not."""
    loaded = load_pages(each(page), CrawlOptions(proxy=proxy, render=render))
    return products.find_products(loaded[0], None, country and country.upper())
