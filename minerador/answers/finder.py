"""`find`: ranks the offers that have a buyer's words, or the companies that pass the filters."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from minerador.answers.catalogue import Catalogue, Offer
from minerador.answers.costs import Amount, Basis, Cost, Costs
from minerador.answers.filters import SITE, Ask, Filters
from minerador.answers.matching import amount_in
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

    def __post_init__(self) -> None:
        if self.per not in (None, *UNITS):
            raise MineradorError(f"{self.per!r} is no unit to compare by; choose from {', '.join(UNITS)}")

    @property
    def has_ceiling(self) -> bool:
        return self.max_price is not None or self.max_delivered is not None


class Finder:
    def __init__(self, store: Store, catalogue: Catalogue, search: Search, ask: Ask) -> None:
        self._store, self._catalogue, self._search = store, catalogue, search
        self._found = catalogue.search(search.words) if search.words.strip() else None
        offers = self._offers()
        self._branches = search.filters.shortlist(
            store, ask, None if offers is None else {each.site for each in offers}
        )
        if offers is None:
            offers = [Offer(None, site) for site in self._branches]
        self._passing = [offer for offer in offers if offer.site in self._branches]
        self._costs = Costs(ask, search.basis, self._passing, ceiling=search.has_ceiling)
        self._left_out: Counter[str] = Counter()
        self.hits: list[Hit] = []
        """Those that `find` gave rows for."""

    def find(self, limits: Limits) -> Answers:
        costs = self._costs
        costs.look_up(offer.site for offer in self._passing if offer.price is not None)
        hits = (Hit(offer, costs.of(offer), self._branches[offer.site]) for offer in self._passing)
        ranked, cut = self._best(sorted(filter(self._is_affordable, hits), key=self._cost_rank), limits)
        costs.look_up(hit.offer.site for hit in ranked)
        self.hits = [hit._replace(cost=costs.of(hit.offer)) for hit in ranked]
        rows = [row_of(hit, self._catalogue, costs, self._search.per) for hit in self.hits]
        return Answers(rows, COLUMNS, cut, list(self._warnings(rows)), self.goal())

    def goal(self) -> str:
        """Has the same answers, unranked."""
        search, costs = self._search, self._costs
        goals = search.filters.conditions(self._store)
        if self._found:
            goals.insert(0, call("matches", SITE, search.words, _PRODUCT))
        elif search.has_ceiling or search.per:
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
        return self._catalogue.offers() if self._search.has_ceiling or self._search.per else None

    def _is_affordable(self, hit: Hit) -> bool:
        if not self._search.has_ceiling:
            return True
        cause = self._over_ceiling(hit.cost)
        if cause and hit.offer.key is not None:
            self._left_out[cause] += 1
        return not cause

    def _over_ceiling(self, cost: Cost) -> str | None:
        search = self._search
        if cost.price is None:
            return "with no price"
        if cost.currency != self._costs.currency:
            return "in another currency"
        pairs = (cost.price, search.max_price), (cost.delivered or cost.price, search.max_delivered)
        if any(ceiling is not None and amount > float(ceiling) for amount, ceiling in pairs):
            return "above it"
        return "with unknown freight" if cost.delivered is None and search.max_delivered is not None else None

    def _cost_rank(self, hit: Hit) -> tuple[Any, ...]:
        """By unit price if asked; by delivered price; then, with freight unknown, by price; then by distance."""
        amounts = self._unit_price(hit), hit.cost.delivered, hit.cost.price, hit.branch.km
        return self._class(hit), *[math.inf if amount is None else amount for amount in amounts], hit.offer.site

    def _class(self, hit: Hit) -> tuple[bool, bool, bool, str]:
        """What can be bought comes first, then what has a price, and each other currency stands apart."""
        apart = hit.cost.price is not None and hit.cost.currency != self._costs.currency
        return hit.offer.sold_out, hit.cost.price is None, apart, str(hit.cost.currency) if apart else ""

    def _unit_price(self, hit: Hit) -> float | None:
        if not self._search.per or hit.offer.key is None or hit.cost.price is None:
            return None
        size = amount_in(self._catalogue.listing(hit.offer.key).product, self._search.per)
        return hit.cost.price / float(size.amount) if size else None

    def _best(self, cheapest_first: list[Hit], limits: Limits) -> tuple[list[Hit], str | None]:
        """The things themselves, and then the related ones. No later hit can pass one that is surely the thing."""
        deadline = time.monotonic() + (limits.seconds or math.inf)
        judged, sure, cut = [], 0, None
        for hit in cheapest_first:
            if time.monotonic() > deadline:
                cut = "time"
                break
            judged.append(hit._replace(verdict=self._found.verdict(hit.offer)) if self._found else hit)
            sure += judged[-1].verdict.match is Match.SAME and (hit.offer.key is not None or not self._found)
            if limits.rows is not None and sure > limits.rows:
                break
        judged.sort(key=self._match_rank)
        return judged[: limits.rows], cut or ("rows" if limits.rows is not None and len(judged) > limits.rows else None)

    def _match_rank(self, hit: Hit) -> tuple[Any, ...]:
        return hit.offer.key is None, hit.verdict.match is Match.RELATED, self._class(hit), hit.verdict.match

    def _warnings(self, rows: list[dict[str, Any]]) -> Iterator[str]:
        search, costs = self._search, self._costs
        things = [hit for hit in self.hits if hit.verdict.match is not Match.RELATED and hit.offer.key is not None]
        yield from costs.warnings
        if self._left_out:
            causes = ", ".join(f"{count:,} {cause}" for cause, count in sorted(self._left_out.items()))
            yield f"the ceiling left out {self._left_out.total():,} of the offers found: {causes}"
        if not things and any(row["match"] for row in rows):
            yield f"nothing here is {search.words.strip()!r} itself; these are related to it"
        if search.per and (lacking := sum(row["price"] is not None and row["per"] != search.per for row in rows)):
            yield f"{lacking:,} of these state no quantity in {search.per}, and follow those that do"
        yield from tax_warnings([hit.offer for hit in things], costs)
        if self._found or search.has_ceiling or search.per:
            cut, filtered = self._catalogue.cut_sites, search.filters != Filters()
            yield from cut_warnings(cut & self._branches.keys() if filtered else cut, self._branches)
        unknown = (hit for hit in self.hits if hit.cost.price is not None and hit.cost.freight is None)
        yield from costs.unused_freight({hit.offer.site for hit in unknown})
