"""The analyst's questions to one knowledge base: which pages have some words, and which companies are alike."""

import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from minerador.answers.buying import Buying
from minerador.arguments import each
from minerador.errors import MineradorError
from minerador.knowledge.answers import DEFAULT_SECONDS, Answers, Limits
from minerador.knowledge.questions import Files

if TYPE_CHECKING:
    from minerador.answers.filters import Filters

DEFAULT_PAGES, DEFAULT_LOOKALIKES = 100, 20
SEARCH_COLUMNS = ("site", "company", "page", "pdf_page", "snippet", "words", "km")
SIMILAR_COLUMNS = ("site", "company", "score", "words", "trade", "km")

_MOST_NAMED = 2000
"""Beyond this many sites, the rules sooner filter all than read a list."""


class Shortlisting(Buying):
    def search(
        self,
        words: str,
        *,
        by_company: bool = False,
        consult: Files = (),
        limit: int | None = DEFAULT_PAGES,
        seconds: float | None = DEFAULT_SECONDS,
        **filters: Any,
    ) -> Answers:
        """The stored pages that have all the words, in any inflection, best first. A phrase goes in double quotes.

        `by_company` gives only each company's best page. The filters are those of `find`, such as `near` and `within`.
        """
        from minerador.answers.filters import Filters
        from minerador.answers.pages.index import COMPANY_SHIFT, PAGES
        from minerador.answers.pages.searching import PageSearch
        from minerador.answers.pages.wanted import Wanted

        wanted, chosen, most = Wanted.of(words), Filters(**filters), _one_more(limit, seconds)

        def read(database: sqlite3.Connection) -> Answers:
            search, warnings = PageSearch(database, wanted), list(_textless(database))
            passing = self._passing(database, chosen, search.companies, consult, seconds, warnings)
            keys = search.best_of_each(passing, most) if by_company else search.ranked(passing, most)
            contacts = self.store.keeps_personal()
            rows = [
                _row(database, key >> COMPANY_SHIFT, passing, **search.passage(key, contacts=contacts))
                for key in keys[:limit]
            ]
            return Answers(rows, SEARCH_COLUMNS, "rows" if len(keys) > len(rows) else None, warnings)

        return PAGES.read(self.store, read)

    def similar(
        self,
        sites: Iterable[str] | str,
        *,
        consult: Files = (),
        limit: int | None = DEFAULT_LOOKALIKES,
        seconds: float | None = DEFAULT_SECONDS,
        **filters: Any,
    ) -> Answers:
        """The companies most like one or more examples, by their text, products and trade, with what they share.

        The filters are those of `find`.
        """
        from minerador.answers.filters import Filters
        from minerador.answers.lookalikes.ranking import Lookalikes
        from minerador.answers.pages.index import PAGES

        chosen, most = Filters(**filters), _one_more(limit, seconds)
        examples = {self.store.record_id(site): site for site in each(sites)}
        if not examples:
            raise MineradorError("give at least one site as an example")

        def read(database: sqlite3.Connection) -> Answers:
            for company_id, site in examples.items():
                if not database.execute("SELECT 1 FROM companies WHERE id = ?", (company_id,)).fetchall():
                    self.store.company(site)  # Says why it has no record.
            warnings: list[str] = []
            passing = self._passing(database, chosen, lambda: None, consult, seconds, warnings)
            found = Lookalikes(database, examples).best(passing, most)
            rows = [
                _row(database, company_id, passing, score=score, words=words, trade=trade)
                for company_id, score, words, trade in found[:limit]
            ]
            return Answers(rows, SIMILAR_COLUMNS, "rows" if len(found) > len(rows) else None, warnings)

        return PAGES.read(self.store, read)

    def index_pages(self, progress: Callable[[int, int], None] | None = None) -> None:
        """Bring the index of `search` and `similar` up to date now. `progress` gets the sites done, and of how many."""
        from minerador.answers.pages.index import PAGES

        PAGES.refresh(self.store, progress)

    def _passing(
        self,
        database: sqlite3.Connection,
        filters: "Filters",
        found: Callable[[], Collection[int] | None],
        consult: Files,
        seconds: float | None,
        warnings: list[str],
    ) -> dict[int, float | None] | None:
        """The ids of the companies that pass, each with its distance; None if there is no filter."""
        from minerador.answers.pages.index import ids_of, sites_of

        if not filters.conditions(self.store):
            return None
        ids = found()
        sites = sites_of(database, ids).values() if ids is not None and len(ids) <= _MOST_NAMED else None
        ask, noted = self._asker(consult, seconds)
        branches = filters.shortlist(self.store, ask, sites)
        warnings += [*filters.unknowns(self.store, ask, sites), *noted]
        return {company_id: branches[site].km for site, company_id in ids_of(database, branches).items()}


def _one_more(limit: int | None, seconds: float | None) -> int | None:
    """A row beyond the limit shows that the answer is cut."""
    rows = Limits.of(limit, seconds, sandbox=False).rows
    return None if rows is None else rows + 1


def _row(
    database: sqlite3.Connection, company_id: int, km: dict[int, float | None] | None, **cells: Any
) -> dict[str, Any]:
    site, name = database.execute("SELECT site, name FROM companies WHERE id = ?", (company_id,)).fetchone()
    return {"site": site, "company": name, **cells, "km": km[company_id] if km else None}


def _textless(database: sqlite3.Connection) -> Iterator[str]:
    if count := database.execute("SELECT count(*) FROM companies WHERE NOT has_text").fetchone()[0]:
        yield f"companies not searched, for want of stored pages: {count:,}; `find` reads their records"
