"""The prices and stock states that products have had."""

from dataclasses import dataclass
from decimal import Decimal


@dataclass(frozen=True)
class OfferState:
    """What a site said of a product from `seen_at` until that product's next state."""

    site: str
    product: str
    price: Decimal | None
    currency: str | None
    availability: str | None
    seen_at: str
    sku: str | None = None
