"""The buyer's questions to one knowledge base."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from decimal import Decimal
from typing import TYPE_CHECKING

from minerador.errors import MineradorError
from minerador.knowledge.answers import DEFAULT_SECONDS, Answers, Limits
from minerador.knowledge.questions import Files, Questions, listed

if TYPE_CHECKING:
    from minerador.answers.catalogue import Catalogue
    from minerador.answers.filters import Ask, Branch, Filters


class Buying(Questions):
    def find(
        self,
        words: str = "",
        *,
        industry: str | None = None,
        activity: str | None = None,
        near: str | None = None,
        within: float | None = None,
        max_price: float | Decimal | None = None,
        max_delivered: float | Decimal | None = None,
        to: str | None = None,
        currency: str | None = None,
        consult: Files = (),
        limit: int | None = None,
        seconds: float | None = DEFAULT_SECONDS,
        per: str | None = None,
        tax_rate: float | Decimal | None = None,
        naics: str | None = None,
        cnae: str | None = None,
        founded_before: int | None = None,
        open_at: str | None = None,
    ) -> Answers:
        """Products, or else companies, best first: the thing itself, in stock, by delivered price, price and distance.

        Freight is to the place `to`, or else to `near`. The result's `goal` is the Prolog behind it.
        """
        from minerador.answers.costs import Basis
        from minerador.answers.filters import Filters
        from minerador.answers.finder import Finder, Search

        filters = Filters(industry, activity, near, within, naics, cnae, founded_before, open_at)
        search = Search(words, filters, Basis(to or near, currency, tax_rate), max_price, max_delivered, per)
        limits = Limits.of(limit, seconds, sandbox=False)
        with self._asking(consult, seconds) as (catalogue, ask, warnings):
            answers = Finder(self.store, catalogue, search, ask).find(limits)
        answers.warnings[:0] = warnings
        return answers

    def shortlist(
        self, filters: "Filters", sites: Iterable[str] | None = None, *, consult: Files = ()
    ) -> dict[str, "Branch"]:
        """Those of these sites, or of all, that pass `find`'s filters, each with its nearest branch."""
        files = listed(consult)
        return filters.shortlist(
            self.store, lambda goal, **values: self.query(goal, consult=files, limit=None, **values), sites
        )

    def prepare(self) -> None:
        from minerador.answers.indexing import connect

        super().prepare()
        connect(self.store).close()

    @contextmanager
    def _asking(self, consult: Files, seconds: float | None) -> Iterator[tuple["Catalogue", "Ask", dict[str, None]]]:
        """The catalogue, a way to ask the rules, and the warnings about the user's files that asking brings."""
        from minerador.answers.catalogue import Catalogue

        files = listed(consult)
        warnings: dict[str, None] = {}

        def ask(goal: str, /, **bindings: object) -> Answers:
            answers = self.query(goal, consult=files, limit=None, seconds=seconds, sandbox=False, **bindings)
            if answers.cut:  # With some of the companies' terms missing, the ranking would be wrong.
                raise MineradorError(f"the rules gave no whole answer within {seconds:g} seconds; raise --seconds")
            warnings.update(dict.fromkeys(answers.warnings))
            return answers

        with closing(Catalogue(self.store)) as catalogue:
            yield catalogue, ask, warnings
