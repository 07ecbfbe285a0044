"""The buyer's questions to one knowledge base."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from minerador.answers.basket.plan import SOLVING_SECONDS, Plan
from minerador.errors import MineradorError
from minerador.knowledge.answers import DEFAULT_SECONDS, Answers, Limits
from minerador.knowledge.prolog.schema import KEYS_PER_COMPANY
from minerador.knowledge.proofs import Explanation
from minerador.knowledge.questions import Files, Questions, listed
from minerador.wrapper.collector import collector_paused

if TYPE_CHECKING:
    from minerador.answers.basket.shopping_list import Listed
    from minerador.answers.catalogue import Catalogue
    from minerador.answers.filters import Ask, Branch, Filters
    from minerador.answers.finder import Finder, Search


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
        founded_after: int | None = None,
        open_at: str | None = None,
    ) -> Answers:
        """Products, or else companies, best first: the thing itself, in stock, by delivered price, price and distance.

        Freight is to the place `to`, or else to `near`. The result's `goal` is the Prolog behind it.
        """
        from minerador.answers.costs import Basis
        from minerador.answers.filters import Filters
        from minerador.answers.finder import Search

        filters = Filters(industry, activity, near, within, naics, cnae, founded_before, founded_after, open_at)
        search = Search(words, filters, Basis(to or near, currency, tax_rate), max_price, max_delivered, per)
        limits = Limits.of(limit, seconds, sandbox=False)
        with collector_paused(), self.finder(search, consult, seconds) as finder:  # A tenth faster for 50,000 offers.
            return finder.find(limits)

    def explain_found(
        self, found: Answers, rows: Iterable[Mapping[str, Any]] | None = None, *, consult: Files = ()
    ) -> Explanation:
        """The proof of each of these rows of a `find`, or of all; with no rows, the condition that nothing meets."""
        goal = str(found.goal)
        if not found:
            return self.explain(goal, consult=consult)
        files, proofs = listed(consult), []
        for row in found if rows is None else rows:
            first_key = self.store.record_id(row["site"]) * KEYS_PER_COMPANY if row["position"] is not None else None
            key = None if first_key is None else first_key + row["position"]
            proofs += self.explain(goal, consult=files, limit=1, Site=row["site"], Product=key).proofs
        return Explanation(proofs)

    def buy(
        self,
        items: "Listed",
        *,
        to: str | None = None,
        max_suppliers: int | None = None,
        without_suppliers: Iterable[str] | str = (),
        without_products: Iterable[str | tuple[str, str]] | str = (),
        currency: str | None = None,
        tax_rate: float | Decimal | None = None,
        consult: Files = (),
        seconds: float | None = SOLVING_SECONDS,
    ) -> Plan:
        """The cheapest way to buy a list, in whole packs and with delivery.

        `items` is a table's file, or holds such as `("flour", 5, "kg")`. After `seconds` the best plan so far is given.
        """
        from minerador.answers.basket.planner import Planner, Wishes
        from minerador.answers.basket.shopping_list import read_list
        from minerador.answers.costs import Basis

        Limits.of(None, seconds, sandbox=False)
        about_list: list[str] = []
        wanted = read_list(items, about_list.append)
        sites = [self.store.company(site).site for site in _several(without_suppliers)]
        wishes = Wishes(max_suppliers, sites, _several(without_products), seconds)
        asking = self._asking(consult, seconds and max(seconds, DEFAULT_SECONDS))
        with collector_paused(), asking as (catalogue, ask, warnings):
            plan = Planner(catalogue, ask, wanted, Basis(to, currency, tax_rate), wishes).plan()
        plan.warnings[:0] = *about_list, *warnings
        return plan

    def shortlist(
        self, filters: "Filters", sites: Iterable[str] | None = None, *, consult: Files = ()
    ) -> dict[str, "Branch"]:
        """Those of these sites, or of all, that pass `find`'s filters, each with its nearest branch."""
        ask, _ = self._asker(consult, DEFAULT_SECONDS)
        return filters.shortlist(self.store, ask, sites)

    def prepare(self) -> None:
        from minerador.answers.indexing import CATALOGUE

        super().prepare()
        CATALOGUE.refresh(self.store)

    @contextmanager
    def finder(
        self, search: "Search", consult: Files = (), seconds: float | None = DEFAULT_SECONDS
    ) -> Iterator["Finder"]:
        """`find` step by step, for the workbench."""
        from minerador.answers.finder import Finder

        with self._asking(consult, seconds) as (catalogue, ask, warnings):
            yield Finder(self.store, catalogue, search, ask, warnings)

    @contextmanager
    def _asking(self, consult: Files, seconds: float | None) -> Iterator[tuple["Catalogue", "Ask", dict[str, None]]]:
        from minerador.answers.catalogue import Catalogue
        from minerador.answers.indexing import CATALOGUE

        with CATALOGUE.noticing_damage(self.store), closing(Catalogue(self.store)) as catalogue:
            yield catalogue, *self._asker(consult, seconds)

    def _asker(self, consult: Files, seconds: float | None) -> tuple["Ask", dict[str, None]]:
        """A way to ask the rules, and the warnings about the user's files that asking brings."""
        files = listed(consult)
        warnings: dict[str, None] = {}

        def ask(goal: str, /, **bindings: object) -> Answers:
            answers = self.query(goal, consult=files, limit=None, seconds=seconds, sandbox=False, **bindings)
            if answers.cut:  # With some of the companies' terms missing, the ranking would be wrong.
                raise MineradorError(f"the rules gave no whole answer within {seconds:g} seconds; raise --seconds")
            warnings.update(dict.fromkeys(answers.warnings))
            return answers

        return ask, warnings


def _several(given: Iterable[Any] | str) -> list[Any]:
    return [given] if isinstance(given, str) else list(given)
