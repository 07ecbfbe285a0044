"""From the amounts shown for one product to its prices."""

from collections.abc import Sequence
from typing import TypedDict, Unpack

from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.value import Product
from minerador.money.amounts import Price, Role

_PAYABLE = (Role.CURRENT, Role.FROM)
_NONE = (None,)


class Details(TypedDict, total=False):
    """The fields of a product that are not about money."""

    name: str | None
    features: str | None
    sku: str | None
    brand: str | None
    availability: str | None
    url: str | None


def quote(tags: Sequence[PriceTag], **details: Unpack[Details]) -> Product | None:
    """A product with the prices of these tags, or None if they hold only money that is no price."""
    by_role: dict[Role, list[Price]] = {}
    for tag in tags:
        for price in tag.prices:
            if price.amount:
                by_role.setdefault(price.role, []).append(price)
    old = by_role.get(Role.OLD, [])
    plan, per_unit = by_role.get(Role.INSTALMENT, _NONE)[0], by_role.get(Role.UNIT, _NONE)[0]
    now, replaced = _payable(tags)
    # Shops call a price "regular" even when there is no other, and a butcher's only price is by weight.
    now = now or per_unit or min(old, key=lambda price: price.amount, default=None)
    if now is None:
        if not plan or not plan.instalments:
            return None
        return Product(currency=plan.currency, instalments=plan.instalments, instalment_price=plan.amount, **details)
    higher = [p.amount for p in old + replaced if p.amount > now.amount and p.currency == now.currency]
    return Product(
        price=now.amount,
        currency=now.currency,
        old_price=higher[0] if higher else None,
        from_price=now.amount in [price.amount for price in by_role.get(Role.FROM, ())],
        instalments=plan.instalments if plan else None,
        instalment_price=plan.amount if plan else None,
        unit_price=per_unit.amount if per_unit else None,
        unit=(per_unit or now).unit,
        **details,
    )


def _payable(tags: Sequence[PriceTag]) -> tuple[Price | None, list[Price]]:
    """The first payable price, unless a lower one follows with no explanation: then the first is the old one."""
    payable = [(tag, price) for tag in tags for price in tag.prices if price.role in _PAYABLE and price.amount]
    if not payable:
        return None, []
    first_tag, first = payable[0]
    for tag, price in payable[1:3]:
        if price.amount != first.amount:
            adjacent = tag.line.number - first_tag.line.number < 2 and (tag is first_tag or not tag.label)
            lower = first.amount / 10 < price.amount < first.amount and price.currency == first.currency
            explained = tag.text[price.end :].lstrip()[:1].islower() or price.unit != first.unit
            if adjacent and lower and not explained and (price.role is first.role or price.start == 0):
                return price, [first]
            break
    return first, []
