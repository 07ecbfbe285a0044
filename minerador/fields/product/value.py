"""A product, or one variant of it, as it is offered."""

from dataclasses import dataclass, replace
from decimal import Decimal

from minerador.measures import quantity_of

SOLD_OUT = ("OutOfStock", "SoldOut", "Discontinued", "Reserved")
"""The states in which it cannot be bought. `kb/prices.pl` has them too."""


@dataclass(frozen=True, slots=True)
class Product:
    name: str | None = None
    kind: str | None = None
    specialization: str | None = None
    features: str | None = None
    price: Decimal | None = None
    """What one would pay now."""
    currency: str | None = None
    sku: str | None = None
    gtin: str | None = None
    brand: str | None = None
    availability: str | None = None
    """A schema.org term without its prefix, such as `InStock`."""
    url: str | None = None
    old_price: Decimal | None = None
    from_price: bool = False
    """Whether `price` is only the lowest of several."""
    instalments: int | None = None
    instalment_price: Decimal | None = None
    unit_price: Decimal | None = None
    unit: str | None = None
    group: str | None = None
    """On a variant, the name of the product that it is a variant of."""
    quantity: Decimal | None = None
    """All that the price buys, in `quantity_unit`."""
    quantity_unit: str | None = None
    """`kg`, `l`, `m`, `m2` or `piece`."""
    tax: str | None = None
    """Whether tax is `included` in the price or `excluded`, if the site says."""
    net_price: Decimal | None = None
    """The price before tax, where the site shows both."""
    category: str | None = None
    """The shop's own category."""
    mpn: str | None = None

    def __str__(self) -> str:
        title = self.name or " ".join(filter(None, (self.kind, self.specialization)))
        return title if self.price is None else f"{title}, {self.price:f} {self.currency or ''}".rstrip()


def with_quantity(product: Product, size: str = "") -> Product:
    """With the quantity that its name, a size beside that or its unit price gives, if it has none."""
    if product.quantity is not None:
        return product
    # A price by the kilo buys a kilo, whatever the whole ham weighs.
    is_by_weight = product.unit_price and product.unit_price == product.price
    name = None if is_by_weight else f"{product.name or product.specialization or ''} {size}".strip()
    found = quantity_of(name, product.price, product.unit_price, product.unit)
    return replace(product, quantity=found.amount, quantity_unit=found.unit) if found else product
