"""Chooses how many packs to order from each supplier. Money is in whole minor units."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import compress
from typing import NamedTuple

import numpy as np

from minerador.answers.basket.greedy import greedy_rows
from minerador.answers.basket.programme import Programme, Values

_SIZES_ROUNDED = 6
"""For each item, so many of its commonest pack sizes get a row that rounds up to whole packs."""


class Option(NamedTuple):
    """A pack that a supplier sells."""

    item: int
    supplier: str
    share: Fraction
    """Of the quantity wanted."""
    price: int
    value: int
    """What it counts towards free delivery."""

    @property
    def enough(self) -> int:
        return -(-self.share.denominator // self.share.numerator)


class Delivery(NamedTuple):
    """What is not known is None."""

    fee: int | None = None
    free_over: int | None = None

    def charge(self, value: int) -> int | None:
        return 0 if self.free_over is not None and value >= self.free_over else self.fee


class Basket(NamedTuple):
    packs: dict[int, int]
    """By the option's position."""
    cost: int
    bound: int
    """No basket costs less."""
    is_fullest: bool = True
    """Whether it is proved that none fills more items."""


class _Order(NamedTuple):
    """One way to order from a supplier: for the fee, or free with a least value."""

    fee: int
    least: int
    options: list[int]
    padding: int
    """The most that it can pay to spend on packs beyond the need, to reach the least value."""


def cheapest_basket(
    options: Sequence[Option], deliveries: Mapping[str, Delivery], max_suppliers: int | None, seconds: float
) -> Basket:
    """Fills as many items as can be filled, for the least money. Unknown delivery is the last resort."""
    if not options:
        return Basket({}, 0, 0)
    deadline = time.monotonic() + seconds
    model = _Model(options, list(_orders(options, deliveries)))
    programme, start = model.programme, model.start(max_suppliers)
    unfilled, is_fullest = list(model.unfilled.values()), True
    if max_suppliers is not None:
        programme.row(-max_suppliers, ((switch, -1) for switch in model.orders), hard=True)
        gaps = np.isin(np.arange(len(start)), unfilled).astype(float)
        start, left, least = programme.solve(gaps, start, time.monotonic() + seconds / 2)
        is_fullest = left == least
    programme.row(-start[unfilled].sum(), ((variable, -1) for variable in unfilled))
    values, cost, bound = programme.solve(np.array(programme.costs, dtype=float), start, deadline)
    packs: Counter[int] = Counter()
    for variable in map(int, np.flatnonzero(values)):
        if variable in model.option_of:
            packs[model.option_of[variable]] += int(values[variable])
    if bound < cost and not values[unfilled].any():
        bound = max(bound, _goods_alone(options))
    return Basket(dict(packs), round(cost), round(bound), is_fullest)


def _goods_alone(options: Sequence[Option]) -> int:
    """The least that all the items could cost, with no delivery and in parts of packs."""
    lowest: dict[int, float] = defaultdict(lambda: math.inf)
    for option in options:
        lowest[option.item] = min(lowest[option.item], option.price / min(float(option.share), 1))
    return math.floor(sum(lowest.values()))


def _orders(options: Sequence[Option], deliveries: Mapping[str, Delivery]) -> Iterator[_Order]:
    delivered = {option.item for option in options if deliveries[option.supplier].fee is not None}
    by_supplier = defaultdict(list)
    for position, option in enumerate(options):
        by_supplier[option.supplier].append(position)
    for supplier, own in by_supplier.items():
        fee, free_over = deliveries[supplier]
        if fee is not None:
            yield _Order(fee, 0, own, 0)
        elif alone := [position for position in own if options[position].item not in delivered]:
            yield _Order(0, 0, alone, 0)
        if free_over is not None and fee != 0:
            dearest = max(options[each].price * math.ceil(free_over / max(1, options[each].value)) for each in own)
            yield _Order(0, free_over, own, dearest if fee is None else fee)


class _Model:
    def __init__(self, options: Sequence[Option], orders: list[_Order]) -> None:
        self._options = options
        self.programme = Programme()
        self.orders: dict[int, _Order] = {}
        """By their switches."""
        self.option_of: dict[int, int] = {}
        self.unfilled = {
            item: self.programme.variable(0, 1, group=item) for item in sorted({each.item for each in options})
        }
        self._filling: dict[int, list[tuple[int, Fraction]]] = defaultdict(list)
        self._needed: dict[tuple[int, int], int] = {}
        self._free: dict[str, list[tuple[int, int]]] = defaultdict(list)
        """The switch and the least value of each supplier's free order."""
        for order in orders:
            self._add_order(order)
        for item, variable in self.unfilled.items():
            self._add_need([(variable, Fraction(1)), *self._filling[item]])

    def start(self, max_suppliers: int | None) -> Values:
        """Fills each item with one kind of pack."""
        paying = [switch for switch, order in self.orders.items() if not order.least]
        wholes = [self._wholes(self.orders[switch]) for switch in paying]
        costs = np.array([[each.get(item, (math.inf,))[0] for item in self.unfilled] for each in wholes])
        rows = greedy_rows(costs, [self.orders[switch].fee for switch in paying], max_suppliers)
        values = np.zeros(len(self.programme.costs))
        values[list(self.unfilled.values())] = rows < 0
        for row in set(rows[rows >= 0]):
            positions = [wholes[row][item][1] for item in compress(self.unfilled, rows == row)]
            bought = [self._options[position] for position in positions]
            value = sum(each.value * each.enough for each in bought)
            switch = next((free for free, least in self._free[bought[0].supplier] if value >= least), paying[row])
            values[switch] = 1
            values[[self._needed[switch, position] for position in positions]] = [each.enough for each in bought]
        return values

    def _wholes(self, order: _Order) -> dict[int, tuple[int, int]]:
        """For each item, the cost and position of the one kind of pack that fills it for the least."""
        costs = ((self._options[each].enough * self._options[each].price, each) for each in order.options)
        return {self._options[position].item: (cost, position) for cost, position in sorted(costs, reverse=True)}

    def _add_order(self, order: _Order) -> None:
        programme = self.programme
        switch = programme.variable(order.fee, 1)
        self.orders[switch] = order
        spending: list[tuple[int, float]] = [(switch, -order.least)]
        for position in order.options:
            option = self._options[position]
            enough = option.enough
            needed = programme.variable(option.price, enough, switch, option.item)
            self._needed[switch, position] = needed
            programme.row(0, ((switch, enough), (needed, -1)))
            self._filling[option.item].append((needed, option.share))
            extra = order.padding // max(1, option.price)
            for variable in (
                (needed, programme.variable(option.price, extra, switch, option.item)) if extra else (needed,)
            ):
                self.option_of[variable] = position
                spending.append((variable, min(option.value, order.least)))
        if order.least:
            programme.row(0, spending)
            self._free[self._options[order.options[0]].supplier].append((switch, order.least))

    def _add_need(self, filling: list[tuple[int, Fraction]]) -> None:
        """The shares add up to one. The rounded rows follow from that, and spare the solver fractions of packs."""
        sizes = Counter(share for _, share in filling)
        parts = [size for size, _ in sizes.most_common() if size < 1 and (1 / size) % 1][:_SIZES_ROUNDED]
        smallest = min([*sizes, Fraction(1)])
        for unit, rounds in ((smallest, False), *((size, True) for size in parts)):
            rest = (1 / unit) % 1 if rounds else 0
            counted = {share: min(share, Fraction(1)) / unit for share in sizes}
            factors = {s: float(math.floor(n) + min(n % 1, rest) / rest if rest else n) for s, n in counted.items()}
            least = math.ceil(1 / unit) if rounds else float(1 / unit)
            self.programme.row(least, ((variable, factors[share]) for variable, share in filling))
