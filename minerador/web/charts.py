"""A product's past prices, and where a chart draws them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal

from minerador.record.company import Product
from minerador.record.history import OfferState
from minerador.record.pairing import title
from minerador.text import fold


@dataclass(frozen=True)
class Step:
    """One price, from when it was seen until the next state. Places are in percent, from the top left."""

    state: OfferState
    start: float
    end: float
    height: float


class Histories:
    def __init__(self, histories: Iterable[list[OfferState]]) -> None:
        self._by_name: dict[str, list[list[OfferState]]] = defaultdict(list)
        for states in histories:
            self._by_name[fold(states[-1].product)].append(states)

    def of(self, product: Product) -> list[OfferState]:
        """The oldest first."""

        def likeness(states: list[OfferState]) -> tuple[bool, bool]:
            return states[-1].sku == product.sku, states[-1].price == product.price

        return max(self._by_name[fold(title(product))], key=likeness, default=[])


def steps(states: list[OfferState]) -> list[Step]:
    """Those in the latest currency, since others have no place on its scale. The last lasts until now."""
    times = [datetime.fromisoformat(state.seen_at).timestamp() for state in states]
    last = max(datetime.now(UTC).timestamp(), times[-1] + (times[-1] - times[0]) / 10 + 1)
    places = [100 * (time - times[0]) / (last - times[0]) for time in (*times, last)]
    currency = next((state.currency for state in reversed(states) if state.price is not None), None)
    prices = {at: each.price for at, each in enumerate(states) if each.price is not None and each.currency == currency}
    low, high = min(prices.values(), default=Decimal(0)), max(prices.values(), default=Decimal(0))
    heights = {at: 100 * float((high - price) / (high - low)) if high > low else 50 for at, price in prices.items()}
    return [Step(states[at], places[at], places[at + 1], height) for at, height in heights.items()]
