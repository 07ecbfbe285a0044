"""From the amounts shown for one product to its prices."""

from collections.abc import Sequence

from minerador.extract.products.tags import Tag
from minerador.record.company import Product
from minerador.values.price import Price, Role

_PAYABLE = (Role.CURRENT, Role.FROM)


def quote(tags: Sequence[Tag]) -> Product | None:
    """A nameless product with the prices of these tags, or None if they hold only money that is no price."""
    prices = [price for tag in tags for price in tag.prices if price.amount]
    old = [price for price in prices if price.role is Role.OLD]
    plan = next((price for price in prices if price.role is Role.INSTALMENT), None)
    per_unit = next((price for price in prices if price.role is Role.UNIT), None)
    now, replaced = _payable(tags)
    # Shops call a price "regular" even when there is no other, and a butcher's only price is by weight.
    now = now or per_unit or min(old, key=lambda price: price.amount, default=None)
    if now is None:
        if not plan or not plan.instalments:
            return None
        return Product(currency=plan.currency, instalments=plan.instalments, instalment_price=plan.amount)
    higher = (p.amount for p in old + replaced if p.amount > now.amount and p.currency == now.currency)
    return Product(
        price=now.amount,
        currency=now.currency,
        old_price=next(higher, None),
        from_price=any(price.role is Role.FROM and price.amount == now.amount for price in prices),
        instalments=plan.instalments if plan else None,
        instalment_price=plan.amount if plan else None,
        unit_price=per_unit.amount if per_unit else None,
        unit=(per_unit or now).unit,
    )


def _payable(tags: Sequence[Tag]) -> tuple[Price | None, list[Price]]:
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
