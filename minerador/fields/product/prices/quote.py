"""From the amounts shown for one product to its prices."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TypedDict, Unpack

from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.prices.tax import EXCLUDED, INCLUDED
from minerador.fields.product.value import Product
from minerador.fields.product.wording import phrases, without_fillers
from minerador.money.amounts import PAYABLE, Price, Role

_HIGHEST_TAX = Decimal("1.28")
_DEEPEST_CUT = 10
_NONE = (None,)

_Placed = tuple[PriceTag, Price]


class Details(TypedDict, total=False):
    """The fields of a product that are not about money."""

    name: str | None
    group: str | None
    features: str | None
    sku: str | None
    brand: str | None
    availability: str | None
    url: str | None


def quote(tags: Sequence[PriceTag], **details: Unpack[Details]) -> Product | None:
    """A product with the prices of these tags, or None if they hold only money that is no price."""
    placed = [(tag, price) for tag in tags for price in tag.prices if price.amount]
    by_role: dict[Role, list[Price]] = {}
    for _, price in placed:
        by_role.setdefault(price.role, []).append(price)
    old = by_role.get(Role.OLD, [])
    plan, per_unit, for_some = (by_role.get(role, _NONE)[0] for role in (Role.INSTALMENT, Role.UNIT, Role.CONDITIONAL))
    payable = [each for each in placed if each[1].role in PAYABLE]
    bases = frozenset().union(*(tag.tax for tag in tags))
    now, net = _with_and_without_tax([price for _, price in payable], bases)
    now, replaced = (now, []) if now else _asked(payable)
    # Shops call a price "regular" even when there is no other, and a butcher's only price is by weight.
    lowest_old = min(old, key=lambda price: price.amount, default=None)
    now = now or (lowest_old if lowest_old and not lowest_old.unit else per_unit or lowest_old or for_some)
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
        tax=INCLUDED if net else next(iter(bases)) if len(bases) == 1 else None,
        net_price=net,
        **details,
    )


def _with_and_without_tax(prices: list[Price], bases: frozenset[str]) -> tuple[Price | None, Decimal | None]:
    """Of two prices a tax rate apart, beside words for `without tax`, the higher is the one with it."""
    two = list({price.amount: price for price in prices}.values())[:2] if EXCLUDED in bases else []
    if len(two) == 2:
        net, gross = sorted(two)
        if gross.amount <= net.amount * _HIGHEST_TAX and net.currency == gross.currency:
            return gross, net.amount
    return None, None


def _asked(payable: list[_Placed]) -> tuple[Price | None, list[Price]]:
    """The first payable price, unless a lower one follows with no explanation: then the first is the old one."""
    if not payable:
        return None, []
    first_tag, first = payable[0]
    for tag, price in payable[1:3]:
        if price.amount != first.amount:
            between = tag.text[first.end if tag is first_tag else 0 : price.start]
            is_next = tag.line.number - first_tag.line.number < 2 and (price.role is first.role or price.start == 0)
            is_lower = first.amount / _DEEPEST_CUT < price.amount < first.amount and price.currency == first.currency
            is_explained = (
                (bool(tag.label) if tag is not first_tag else any(map(str.isalpha, without_fillers(between))))
                or between in phrases("conjunctions")
                or (tag.text[price.end :].lstrip()[:1].islower() and not tag.tax)
                or price.unit != first.unit
            )
            if is_next and is_lower and not is_explained:
                return price, [first]
            break
    return first, []
