"""Single pages by file name or URL, for the commands that look at pages and not at sites."""

import os
from collections.abc import Sequence
from pathlib import Path

from minerador.errors import MineradorError
from minerador.page.frame import is_frame_only
from minerador.page.page import Page
from minerador.sources.names import web_address
from minerador.sources.options import CrawlOptions
from minerador.sources.stand_ins import needs_javascript

_FILE_SUFFIXES = (".html", ".htm", ".xhtml", ".php", ".asp", ".aspx", ".txt", ".xml", ".pdf")


def load_pages(arguments: Sequence[str], options: CrawlOptions | None = None) -> list[Page]:
    """One page for each argument, in the same order. A file that exists outranks a domain of the same name."""
    addresses = {argument: address for argument in arguments if (address := _address(argument))}
    pages = {argument: Page.from_file(Path(argument)) for argument in arguments if argument not in addresses}
    if addresses:
        from minerador.sources.crawler.crawling import fetch_pages

        pages |= fetch_pages(addresses, options or CrawlOptions())
    return [pages[argument] for argument in arguments]


def trouble_with(page: Page, *, render: bool) -> str | None:
    """Why a page on which nothing was found may have nothing to give."""
    if not needs_javascript(page) and not is_frame_only(page):
        return page.problem
    if render and not page.url.startswith("file:"):
        return "still empty after its scripts ran"
    return "empty until its scripts run; try its URL with --render"


def _address(argument: str) -> str | None:
    if argument.lower().startswith(("http://", "https://")):
        if address := web_address(argument):
            return address
        raise MineradorError(f"{argument!r} is not a valid web address")
    first = argument.partition("/")[0]
    # A missing page in a saved site's folder must not send us to the live site.
    if os.path.exists(first) or first.lower().endswith(_FILE_SUFFIXES):  # noqa: PTH110 - it never raises.
        return None
    return web_address(argument)
