"""`buy`: from a list to the offers that can fill it, and from the solver's packs to a plan."""

import math
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from minerador.answers.basket.choices import Choice, Chooser, Unwanted
from minerador.answers.basket.plan import COLUMNS, Plan
from minerador.answers.basket.shopping_list import Item
from minerador.answers.basket.solver import Delivery, Option, cheapest_basket
from minerador.answers.catalogue import Catalogue
from minerador.answers.costs import Basis, Costs, money, rounded
from minerador.answers.filters import Ask, named
from minerador.answers.matching import quantity, title
from minerador.answers.rows import cut_warnings, doubt, price_notes, tax_warnings
from minerador.errors import MineradorError
from minerador.knowledge.prolog.schema import KEYS_PER_COMPANY
from minerador.measures.units import PIECE
from minerador.money.currencies import minor_units

_SOURCES = {"yours": "your figure", "shop": "the shop's terms"}
_THOUSANDTHS = 1000
"""An order's value is counted in these, which suits every currency."""
_FINE_PLACES = 4
"""Money is counted to these where a price is finer than the minor unit, as a screw at 0.035 is."""
_SHARE_FOR_SOLVER = 0.4
"""Of the time limit, however long it took to judge the offers."""
_SHARE_FOR_SINGLE = 0.1
"""Of the solver's time, for finding the best single supplier."""


@dataclass(frozen=True)
class Wishes:
    max_suppliers: int | None = None
    without_suppliers: Sequence[str] = ()
    without_products: Sequence[Unwanted] = ()
    seconds: float | None = None

    def __post_init__(self) -> None:
        if self.max_suppliers is not None and self.max_suppliers < 1:
            raise MineradorError("a plan needs at least one supplier")


class Planner:
    def __init__(self, catalogue: Catalogue, ask: Ask, items: list[Item], basis: Basis, wishes: Wishes) -> None:
        self._catalogue, self._items, self._wishes = catalogue, items, wishes
        self._started = time.monotonic()
        found = [catalogue.search(item.words) for item in items]
        offers = [offer for each in found for offer in each.offers]
        self._costs = Costs(
            ask, basis, offers, lambda code: any(each.is_sold_in(code, each.offers) for each in found), ceiling=True
        )
        self._chooser = Chooser(catalogue, self._costs, set(wishes.without_suppliers), wishes.without_products)
        self._choices: list[Choice] = []
        filling: list[int] = []
        self._lacks: list[str] = []
        for position, item in enumerate(items):
            choices, lack = self._chooser.choices(item, found[position])
            self._choices += choices
            filling += [position] * len(choices)
            self._lacks.append("the suppliers are too few" if choices else lack)
        prices = [self._costs.price(choice.offer)[0] for choice in self._choices]
        is_fine = any(price != rounded(price, self._costs.currency) for price in prices)
        self._places = _FINE_PLACES if is_fine else minor_units(self._costs.currency)
        self._options = list(map(self._option, filling, self._choices, prices))
        own_currencies = {choice.offer.site: choice.offer.currency for choice in self._choices}
        self._costs.look_up(own_currencies)
        self._terms = {site: self._costs.terms(site, own, self._costs.currency) for site, own in own_currencies.items()}
        self._deliveries = {site: self._delivery(site) for site in self._terms}

    def plan(self) -> Plan:
        allowed = self._wishes.seconds or math.inf
        seconds = max(allowed - (time.monotonic() - self._started), allowed * _SHARE_FOR_SOLVER)
        basket = cheapest_basket(
            self._options, self._deliveries, self._wishes.max_suppliers, seconds * (1 - _SHARE_FOR_SINGLE)
        )
        plan = Plan(self._costs.currency)
        orders: dict[str, dict[int, int]] = defaultdict(dict)
        for position, packs in sorted(basket.packs.items()):
            orders[self._options[position].supplier][position] = packs
        for site in sorted(orders):
            plan += (self._line(position, basket.packs) for position in orders[site])
            plan.append(self._delivery_line(site, orders[site]))
        filled = {self._options[position].item for position in basket.packs}
        for position, item in enumerate(self._items):
            if position not in filled:
                plan.append(dict.fromkeys(COLUMNS) | {"item": item.words})
                plan.unfilled[item.words] = self._lacks[position]
        plan.gap = max(Decimal(0), plan.total - self._money(basket.bound))
        plan.cut = "time" if plan.gap or not basket.is_fullest else None
        self._compare(plan, filled, seconds * _SHARE_FOR_SINGLE)
        plan.warnings += self._warnings(basket.packs)
        return plan

    def _option(self, item: int, choice: Choice, price: float) -> Option:
        value = round((choice.offer.price or 0) * _THOUSANDTHS)
        return Option(item, choice.offer.site, choice.share, self._minor(price), value)

    def _delivery(self, site: str) -> Delivery:
        fee, free_over, *_ = self._terms[site] or (None, None)
        return Delivery(
            None if fee is None else self._minor(fee), None if free_over is None else round(free_over * _THOUSANDTHS)
        )

    def _minor(self, amount: float) -> int:
        return round(Decimal(str(amount)).scaleb(self._places))

    def _money(self, minor: int) -> Decimal:
        exact = Decimal(minor).scaleb(-self._places).normalize()
        return money(exact, self._costs.currency) or Decimal(0).scaleb(-minor_units(self._costs.currency))

    def _line(self, position: int, packs: dict[int, int]) -> dict[str, Any]:
        option, choice = self._options[position], self._choices[position]
        product, page, date = self._catalogue.listing(choice.key)
        size = quantity(product)
        bought = sum(
            self._options[each].share * packs[each] for each in packs if self._options[each].item == option.item
        )
        spare = bought - option.share >= 1 and "more than is needed, to reach free delivery"
        notes = doubt(choice.verdict), *price_notes(choice.offer, product, self._costs.currency, self._costs), spare
        return {
            "item": self._items[option.item].words,
            "site": option.supplier,
            "product": title(product),
            "packs": packs[position],
            "cost": self._money(option.price * packs[position]),
            "currency": self._costs.currency,
            "price": self._money(option.price),
            "quantity": size and str(size.times(packs[position])),
            "page": product.url or page,
            "date": date,
            "note": "; ".join(note for note in notes if note) or None,
            "position": choice.key % KEYS_PER_COMPANY,
        }

    def _delivery_line(self, site: str, order: dict[int, int]) -> dict[str, Any]:
        terms = self._terms[site]
        charge = self._deliveries[site].charge(sum(self._options[each].value * packs for each, packs in order.items()))
        if terms is None or charge is None:
            note = "delivery is unknown; no supplier with known delivery has this"
        else:
            threshold = f", free from {terms.free_over:.2f}" if terms.free_over else ""
            note = f"delivery, by {_SOURCES[terms.source]}{threshold}"
        cost = None if charge is None else self._money(charge)
        return dict.fromkeys(COLUMNS) | {"site": site, "cost": cost, "currency": self._costs.currency, "note": note}

    def _compare(self, plan: Plan, filled: set[int], seconds: float) -> None:
        stocked = defaultdict(set)
        for option in self._options:
            stocked[option.supplier].add(option.item)
        able = {site for site, items in stocked.items() if items >= filled and self._deliveries[site] != Delivery()}
        options = [option for option in self._options if option.item in filled and option.supplier in able]
        single = cheapest_basket(options, self._deliveries, 1, max(seconds, 1))
        if {options[position].item for position in single.packs} == filled and filled:
            site = options[next(iter(single.packs))].supplier
            value = sum(options[position].value * packs for position, packs in single.packs.items())
            if self._deliveries[site].charge(value) is not None:
                plan.single_supplier, plan.saving = site, max(Decimal(0), self._money(single.cost) - plan.total)

    def _warnings(self, packs: dict[int, int]) -> Iterator[str]:
        yield from self._costs.warnings
        yield from (f"no offer for this list is called {each!r}" for each in self._chooser.idle)
        if doubted := [title(self._catalogue.listing(each.key).product) for each in self._chooser.doubted]:
            yield f"passed over, as they may be something else; to buy one, list it by name: {named(doubted)}"
        yield from tax_warnings([choice.offer for choice in self._choices], self._costs)
        for position in packs:
            item = self._items[self._options[position].item]
            size = quantity(self._catalogue.listing(self._choices[position].key).product)
            if item.unit is None and item.amount > 1 and size and size.unit == PIECE and size.amount > 1:
                yield f"{item.words!r} is counted in packs, here of {size.amount:f}; to count pieces, say piece"
        used = {self._options[position].supplier for position in packs}
        unknown = {site for site, delivery in self._deliveries.items() if delivery == Delivery()}
        delivered = {each.item for each in self._options if self._deliveries[each.supplier].fee is not None}
        if passed := sorted({each.supplier for each in self._options if each.item in delivered} & unknown - used):
            yield f"passed over, as their delivery is unknown: {named(passed)}"
        yield from self._costs.unused_freight(unknown)
        yield from cut_warnings(self._catalogue.cut_sites, self._terms)
