"""The products of a search. `find` matches, prices and ranks them; this only groups its answers by company."""

from collections import defaultdict
from collections.abc import Container, Iterator
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from minerador.answers.buying import Buying
from minerador.answers.finder import Finder, Search
from minerador.answers.rows import Hit
from minerador.knowledge.answers import Answers
from minerador.knowledge.proofs import Explanation


class Offers:
    def __init__(self, base: Buying, search: Search, stack: ExitStack) -> None:
        """It serves until the stack is closed."""
        self._base, self._stack, self.search = base, stack, search
        self.finder: Finder = stack.enter_context(base.finder(search))
        self.sellers = {hit.offer.site for hit in self.finder.affordable if hit.offer.key is not None}
        self.sites = {hit.offer.site for hit in self.finder.affordable}
        """With those whose name or description has the words."""
        self.warnings: list[str] = []
        """About the rows that were last asked for."""

    def changed(self, **changes: Any) -> "Offers":
        return Offers(self._base, replace(self.search, **changes), self._stack)

    def best_first(self, among: Container[str]) -> Iterator[str]:
        """The sellers, each where its best product ranks."""
        seen = set()
        for hit in self.finder.ranked(among):
            if hit.offer.key is not None and hit.offer.site not in seen:
                seen.add(hit.offer.site)
                yield hit.offer.site

    def rows(self, sites: set[str], most: int) -> dict[str, tuple[list[dict[str, Any]], int]]:
        """The best rows of each of these sellers, and how many it has in all."""
        by_site: dict[str, list[Hit]] = defaultdict(list)
        for hit in self.finder.ranked(sites):
            if hit.offer.key is not None:
                by_site[hit.offer.site].append(hit)
        shown = [hit for hits in by_site.values() for hit in hits[:most]]
        rows = self.finder.rows(shown)
        self.warnings = self.finder.warnings(shown, rows)
        each = iter(rows)
        return {site: ([next(each) for _ in hits[:most]], len(hits)) for site, hits in by_site.items()}

    def explain(self, site: str, position: int) -> Explanation:
        return self._base.explain_found(Answers([{"site": site, "position": position}], goal=self.finder.goal()))
