"""Makes a site of pages, in the same way whether they were crawled, archived or saved."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from minerador.page.page import MAX_PAGE_BYTES, Page
from minerador.page.site import Site, Status, path_of, reading_order
from minerador.sources.media import is_pdf_path
from minerador.sources.stand_ins import Flaw, flaw_of


def assemble(name: str, pages: Iterable[Page]) -> Site:
    """The site with its own pages, each once and the home page first; or else the reason why it has none."""
    kept: dict[bytes, Page] = {}
    flawed: dict[Page, Flaw] = {}
    for page in sorted(pages, key=_order):
        if page.body in kept:
            continue
        if flaw := flaw_of(page):
            flawed[page] = flaw
        else:
            kept[page.body] = page
    if kept:
        return Site(name, tuple(kept.values()), notes=tuple(_notes(flawed)))
    flaws = sorted(flawed.values(), key=lambda flaw: flaw.status == Status.EMPTY)
    status, reason, temporary = flaws[0] if flaws else Flaw(Status.EMPTY, "no page was found")
    return Site(name, status=status, reason=reason, temporary=temporary)


def _order(page: Page) -> tuple[bool, tuple[int, str, str]]:
    return page.is_pdf or page.feed is not None, reading_order(page.url)


def _notes(flawed: dict[Page, Flaw]) -> Iterator[str]:
    """For the pages that may hold facts which we could not get at."""
    paths: defaultdict[str, list[str]] = defaultdict(list)
    for page, flaw in flawed.items():
        if page.problem and (page.is_pdf or is_pdf_path(page.url) or len(page.body) > MAX_PAGE_BYTES):
            paths[page.problem].append("/" + path_of(page.url))
        elif flaw.status == Status.NEEDS_JAVASCRIPT:
            paths["empty until its scripts run"].append("/" + path_of(page.url))
    for problem, (first, *others) in paths.items():
        yield f"{first} is {problem}" + (f", like {len(others)} more" if others else "")
