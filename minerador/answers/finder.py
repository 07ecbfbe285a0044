"""`find`: ranks the offers that have a buyer's words, or the companies that pass the filters."""

import math
import time
from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any

from minerador.answers.catalogue import Catalogue, Offer
from minerador.answers.costs import Amount, Basis, Cost, Costs
from minerador.answers.filters import SITE, Ask, Filters
from minerador.answers.matching import amount_in
from minerador.answers.own_rules import matched, own_rules, quoted
from minerador.answers.rows import COLUMNS, Hit, cut_warnings, row_of, tax_warnings
from minerador.answers.signs import Match
from minerador.errors import MineradorError
from minerador.knowledge.answers import Answers, Limits
from minerador.knowledge.terms import Variable, call, term
from minerador.measures import UNITS
from minerador.store.store import Store

_PRODUCT = Variable("Product")
_COSTS = tuple(map(Variable, ("Price", "Currency", "Freight", "Delivered")))


@dataclass(frozen=True)
class Search:
    words: str = ""
    filters: Filters = field(default_factory=Filters)
    basis: Basis = field(default_factory=Basis)
    max_price: Amount | None = None
    max_delivered: Amount | None = None
    per: str | None = None
    all_offers: bool = False
    """With no words, rank the offers and not the companies."""
    sites: Collection[str] | None = None
    """Only these companies count."""

    def __post_init__(self) -> None:
        if self.per not in (None, *UNITS):
            raise MineradorError(f"{self.per!r} is no unit to compare by; choose from {', '.join(UNITS)}")

    @property
    def has_words(self) -> bool:
        return bool(self.words.strip())

    @property
    def has_ceiling(self) -> bool:
        return self.max_price is not None or self.max_delivered is not None

    @property
    def is_for_offers(self) -> bool:
        return self.all_offers or self.has_ceiling or self.per is not None


class Finder:
    """`find` is the whole job. Its steps serve a screen that groups or pages the answers."""

    def __init__(self, store: Store, catalogue: Catalogue, search: Search, ask: Ask, notes: Iterable[str] = ()) -> None:
        """`notes` are the warnings about the user's files, which asking may add to."""
        self._store, self._catalogue, self._search, self._notes = store, catalogue, search, notes
        own = own_rules(ask)
        is_own_match = search.has_words and "matches" in own
        self._found = catalogue.search(search.words) if search.has_words and not is_own_match else None
        offers = matched(ask, catalogue, search.words) if is_own_match else self._offers()
        if offers and search.sites is not None:
            offers = [offer for offer in offers if offer.site in search.sites]
        sites = search.sites if offers is None else {each.site for each in offers}
        self._branches = search.filters.shortlist(store, ask, sites)
        self._unknowns = list(search.filters.unknowns(store, ask, sites))
        if offers is None:
            offers = [Offer(None, site) for site in self._branches]
        self._passing = [offer for offer in offers if offer.site in self._branches]
        self.costs = Costs(ask, search.basis, self._passing, self._is_sold_in, ceiling=search.has_ceiling)
        self._cost_of: Callable[[Offer], Cost] = self.costs.of
        if "quote" in own:
            quotes = quoted(ask, self.costs, self._passing)
            self._passing, self._cost_of = list(quotes), quotes.__getitem__
        self._left_out: Counter[str] = Counter()

    def find(self, limits: Limits) -> Answers:
        deadline = time.monotonic() + (limits.seconds or math.inf)
        hits: list[Hit] = []
        cut = None
        for hit in self.ranked():
            if cut := "rows" if len(hits) == limits.rows else "time" if time.monotonic() > deadline else None:
                break
            hits.append(hit)
        rows = self.rows(hits)
        return Answers(rows, COLUMNS, cut, self.warnings(hits, rows), self.goal())

    @cached_property
    def affordable(self) -> list[Hit]:
        """All that pass the filters and ceilings, the cheapest first. None has been judged yet."""
        self.costs.look_up(offer.site for offer in self._passing if offer.price is not None)
        hits = (Hit(offer, self._cost_of(offer), self._branches[offer.site]) for offer in self._passing)
        return sorted(filter(self._is_affordable, hits) if self._search.has_ceiling else hits, key=self._cost_rank)

    def ranked(self, sites: Container[str] | None = None) -> Iterator[Hit]:
        """The things themselves, the related ones, and then the companies. Each is judged only when it is reached."""
        hits = [hit for hit in self.affordable if sites is None or hit.offer.site in sites]
        related: list[Hit] = []
        for _, alike in groupby((hit for hit in hits if hit.offer.key is not None), self._class):
            likely: list[Hit] = []
            for each in alike:
                hit = each._replace(verdict=self._found.verdict(each.offer)) if self._found else each
                if hit.verdict.match is Match.SAME:
                    yield hit
                else:
                    (likely if hit.verdict.match is Match.LIKELY else related).append(hit)
            yield from likely
        yield from related
        yield from (hit for hit in hits if hit.offer.key is None)

    def rows(self, hits: Sequence[Hit]) -> list[dict[str, Any]]:
        self.costs.look_up(hit.offer.site for hit in hits)
        costed = (hit._replace(cost=self._cost_of(hit.offer)) for hit in hits)
        return [row_of(hit, self._catalogue, self.costs, self._search.per) for hit in costed]

    def warnings(self, hits: Sequence[Hit], rows: list[dict[str, Any]]) -> list[str]:
        own = list(self._warnings(hits, rows))
        return [*self._notes, *own]

    def goal(self) -> str:
        """Has the same answers, unranked."""
        search, costs = self._search, self.costs
        goals = search.filters.conditions(self._store)
        if search.has_words:
            goals.insert(0, call("matches", SITE, search.words, _PRODUCT))
        elif search.is_for_offers:
            goals.append(call("product", SITE, _PRODUCT))
        else:
            goals = [*(goals or [call("company", SITE)]), "Product = null"]
        rate = () if search.basis.tax_rate is None else (search.basis.tax_rate,)
        goals.append(call("quote", SITE, _PRODUCT, costs.destination, costs.currency, *rate, *_COSTS))
        for name, ceiling in (("Price", search.max_price), ("Delivered", search.max_delivered)):
            if ceiling is not None:
                goals += f"Currency == {term(costs.currency)}", f"number({name})", f"{name} =< {term(ceiling)}"
        return ", ".join(goals)

    def _offers(self) -> list[Offer] | None:
        """None if the question is about companies alone."""
        if self._found:
            sellers = {offer.site for offer in self._found.offers}
            return [
                *self._found.offers,
                *(Offer(None, site) for site in self._found.mentioning() if site not in sellers),
            ]
        return self._catalogue.offers() if self._search.is_for_offers else None

    def _is_sold_in(self, currency: str | None) -> bool:
        return not self._found or self._found.is_sold_in(currency, self._passing)

    def _is_affordable(self, hit: Hit) -> bool:
        cause = self._over_ceiling(hit.cost)
        if cause and hit.offer.key is not None:
            self._left_out[cause] += 1
        return not cause

    def _over_ceiling(self, cost: Cost) -> str | None:
        search = self._search
        if cost.price is None:
            return "with no price"
        if cost.currency != self.costs.currency:
            return "in another currency"
        pairs = (cost.price, search.max_price), (cost.delivered or cost.price, search.max_delivered)
        if any(ceiling is not None and amount > float(ceiling) for amount, ceiling in pairs):
            return "above it"
        return "with unknown freight" if cost.delivered is None and search.max_delivered is not None else None

    def _cost_rank(self, hit: Hit) -> tuple[Any, ...]:
        """By unit price if asked; by delivered price; then, with freight unknown, by price; then by distance."""
        (price, _, _, delivered, _), km = hit.cost, hit.branch.km
        each = self._unit_price(hit) if self._search.per else None
        amounts = each is None, each or 0, delivered is None, delivered or 0, price or 0, km or 0
        return *self._class(hit), *amounts, hit.offer.site

    def _class(self, hit: Hit) -> tuple[bool, bool, bool, str]:
        """What can be bought comes first, then what has a price, and each other currency stands apart."""
        apart = hit.cost.price is not None and hit.cost.currency != self.costs.currency
        return hit.offer.sold_out, hit.cost.price is None, apart, str(hit.cost.currency) if apart else ""

    def _unit_price(self, hit: Hit) -> float | None:
        if not self._search.per or hit.offer.key is None or hit.cost.price is None:
            return None
        size = amount_in(self._catalogue.listing(hit.offer.key).product, self._search.per)
        return hit.cost.price / float(size.amount) if size else None

    def _warnings(self, hits: Sequence[Hit], rows: list[dict[str, Any]]) -> Iterator[str]:
        search, costs = self._search, self.costs
        things = [hit for hit in hits if hit.verdict.match is not Match.RELATED and hit.offer.key is not None]
        yield from (*costs.warnings, *self._unknowns)
        if self._left_out:
            causes = ", ".join(f"{count:,} {cause}" for cause, count in sorted(self._left_out.items()))
            yield f"the ceiling left out {self._left_out.total():,} of the offers found: {causes}"
        if not things and any(row["match"] for row in rows):
            yield f"nothing here is {search.words.strip()!r} itself; these are related to it"
        if search.per and (lacking := sum(row["price"] is not None and row["per"] != search.per for row in rows)):
            yield f"{lacking:,} of these state no quantity in {search.per}, and follow those that do"
        yield from tax_warnings([hit.offer for hit in things], costs)
        if search.has_words or search.is_for_offers:
            cut, filtered = self._catalogue.cut_sites, search.filters != Filters()
            yield from cut_warnings(cut & self._branches.keys() if filtered else cut, self._branches)
        unknown = (hit for hit in hits if hit.cost.price is not None and hit.cost.freight is None)
        yield from costs.unused_freight({hit.offer.site for hit in unknown})
