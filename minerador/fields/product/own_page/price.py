"""The price that one pays, where a product's page states one and shows another."""

from dataclasses import replace
from decimal import Decimal

from minerador.fields.product.own_page.area import Area
from minerador.fields.product.settle import filled
from minerador.fields.product.stated.offer import Offer, on_terms
from minerador.fields.product.value import SOLD_OUT, Product
from minerador.fields.product.wording import without_fillers
from minerador.fields.weights import Signs
from minerador.money.amounts import PAYABLE

_CLOSE = 6
"""Lines."""


def payable(whole: Product, source: Offer | None, graph: Product | None, area: Area) -> Product:
    """The product at the best of its stated and shown prices."""
    shown = area.quote
    if not shown or not shown.price or not whole.price:
        return (
            on_terms(whole, replace(shown, currency=whole.currency or shown.currency))
            if shown and not whole.price
            else whole
        )
    variants = [each.terms for each in source.variants if each.terms.price == shown.price] if source else []
    signs = {amount: _signs(amount, whole, source, graph, area) for amount in (whole.price, shown.price)}
    best = max(signs, key=lambda amount: signs[amount].score)
    if best == whole.price:
        return filled(whole, shown) if best == shown.price else whole
    if variants:
        terms = min(variants, key=lambda each: each.availability in SOLD_OUT)
        is_worse = terms.availability in SOLD_OUT and whole.availability not in SOLD_OUT
        return whole if is_worse else on_terms(whole, filled(terms, shown))
    return on_terms(replace(whole, tax=None), shown)


def _signs(amount: Decimal, whole: Product, source: Offer | None, graph: Product | None, area: Area) -> Signs:
    shown = area.quote or Product()
    is_first = amount == shown.price
    further = [
        price
        for tag in area.tags
        if tag.line.number >= area.start
        for price in tag.prices
        if price.amount == amount and price.currency == shown.currency
    ]
    is_payable = any(price.role in PAYABLE for price in further)
    return Signs(
        "own_price",
        declared=amount == whole.price,
        of_a_variant=amount != whole.price and bool(source and amount in source.prices),
        in_open_graph=bool(graph and graph.price == amount),
        first_shown=is_first,
        plainly=is_first and _is_plain(area, whole),
        also_shown=not is_first and is_payable,
        point_misplaced=not is_first and bool(shown.price and amount in (shown.price * 100, shown.price / 1000)),
        not_payable=not is_first
        and (amount in (shown.old_price, shown.net_price) or (bool(further) and not is_payable)),
    )


def _is_plain(area: Area, whole: Product) -> bool:
    first, shown = area.prices[0], area.quote or Product()
    is_close = first.line.number - area.start <= _CLOSE or any(
        0 <= button.line - area.prices[-1].line.number <= _CLOSE for button in area.buttons
    )
    is_worded = (first.label and first.line is not area.title) or without_fillers(first.trail)
    is_bare = not (is_worded or shown.unit or shown.from_price)
    return is_close and (is_bare or bool(shown.old_price or shown.tax)) and whole.currency in (None, shown.currency)
