"""What a search asks, and what it gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from minerador.answers.costs import Basis
from minerador.answers.filters import Filters
from minerador.places.gazetteer import Place
from minerador.record.company import Company


class Facet(StrEnum):
    INDUSTRY = "industry"
    TRADE = "trade"
    """A company's best NAICS code."""
    ACTIVITY = "activity"
    COUNTRY = "country"
    REGION = "region"
    TOWN = "town"


PLACE_FACETS = (Facet.COUNTRY, Facet.REGION, Facet.TOWN)
"""One and the same branch must meet these, and the distance."""


class Order(StrEnum):
    BEST = "best"
    """As `find` ranks their products, then by relevance, by distance and by name."""
    NAME = "name"
    PRICE = "price"
    """As `best`, and with no words every product counts."""
    DISTANCE = "distance"


@dataclass(frozen=True)
class Query:
    words: str = ""
    chosen: Mapping[Facet, Sequence[str]] = field(default_factory=dict)
    """A company must have one of the values of each facet."""
    near: str = ""
    within: float | None = None
    max_price: float | None = None
    max_delivered: float | None = None
    per: str | None = None
    basis: Basis = field(default_factory=Basis)
    filters: Filters = field(default_factory=Filters)
    """Those that the index does not hold: codes, years and hours."""
    order: Order = Order.BEST
    in_pages: bool = False
    """Whether the words are looked for in the stored pages, and not in the records."""
    like: Sequence[str] = ()
    """Sites whose look-alikes are wanted."""

    @property
    def has_ceiling(self) -> bool:
        return self.max_price is not None or self.max_delivered is not None


@dataclass(frozen=True)
class Count:
    value: str
    label: str
    count: int


@dataclass(frozen=True)
class Hit:
    company: Company
    """With the matching branch as its first address."""
    km: float | None
    """To that branch."""
    offers: list[dict[str, Any]]
    """Its best rows of `find`."""
    offer_count: int
    excerpt: dict[str, Any] | None
    """Its row of `search` or of `similar`."""


@dataclass(frozen=True)
class Spot:
    """A town in which hits have branches."""

    town: str
    latitude: float
    longitude: float
    count: int


@dataclass(frozen=True)
class Origin:
    """The place that distances are from: the largest of its name."""

    place: Place
    namesakes: tuple[Place, ...]
