"""What a search asks, and what it gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from minerador.fields.address.value import Address
from minerador.places.gazetteer import Place
from minerador.record.company import Company, Product


class Facet(StrEnum):
    INDUSTRY = "industry"
    ACTIVITY = "activity"
    COUNTRY = "country"
    REGION = "region"
    TOWN = "town"


class Order(StrEnum):
    BEST = "best"
    """By relevance if there are words, else by distance if there is a place, else by name."""
    NAME = "name"
    PRICE = "price"
    DISTANCE = "distance"


@dataclass(frozen=True)
class Query:
    words: str = ""
    chosen: Mapping[Facet, Sequence[str]] = field(default_factory=dict)
    """A company must have one of the values of each facet."""
    near: str = ""
    within: float | None = None
    max_price: float | None = None
    currency: str | None = None
    order: Order = Order.BEST


@dataclass(frozen=True)
class Count:
    value: str
    label: str
    count: int


@dataclass(frozen=True)
class Hit:
    company: Company
    products: tuple[Product, ...]
    """Those that have the words and pass the price ceiling, the cheapest first."""
    km: float | None
    """To the nearest branch."""
    address: Address | None
    """The nearest branch, or with no distance the first."""


@dataclass(frozen=True)
class Origin:
    """The place that distances are from: the largest of its name."""

    place: Place
    namesakes: tuple[Place, ...]
