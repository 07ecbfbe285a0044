"""Makes a site of pages, in the same way whether they were crawled, archived or saved."""

from collections.abc import Iterable

from minerador.page.page import Page
from minerador.page.site import Site, Status, reading_order
from minerador.sources.stand_ins import Flaw, flaw_of


def assemble(name: str, pages: Iterable[Page]) -> Site:
    """The site with its own pages, each once and the home page first; or else the reason why it has none."""
    kept: dict[bytes, Page] = {}
    flaws: list[Flaw] = []
    for page in sorted(pages, key=lambda page: reading_order(page.url)):
        if page.body in kept:
            continue
        if flaw := flaw_of(page):
            flaws.append(flaw)
        else:
            kept[page.body] = page
    if kept:
        return Site(name, tuple(kept.values()))
    telling = (flaw for flaw in flaws if flaw.status != Status.EMPTY)
    status, reason = next(telling, flaws[0] if flaws else Flaw(Status.EMPTY, "no page was found"))
    return Site(name, status=status, reason=reason)
