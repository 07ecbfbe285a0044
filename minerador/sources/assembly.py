"""Makes a site of pages, in the same way whether they were crawled, archived or saved."""

import re
from collections.abc import Iterable

from minerador.page.page import Page
from minerador.page.site import Site, Status
from minerador.sources.stand_ins import Flaw, flaw_of

_HOME_FILE = re.compile(r"(?<=/)(?:index|default|home)(?:\.\w{2,5})?$", re.I)
_NUMBER = re.compile(r"\d+")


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


def reading_order(url: str) -> tuple[int, str, str]:
    """Shallow pages first, and page 2 before page 10."""
    path = "/" + _HOME_FILE.sub("", url).partition("//")[2].partition("/")[2]
    depth = path.rstrip("/").count("/") + ("?" in path)
    return depth, _NUMBER.sub(lambda number: number[0].zfill(8), path), url
