"""What one schema.org Offer asks: the price that anyone pays for one, among its price specifications."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from minerador.fields.product.stated.terms import amount_of, stock_state
from minerador.fields.product.value import Product
from minerador.money.amounts import currency_named, find_prices
from minerador.page.markup import Item
from minerador.words import entries

_FORMER = re.compile("List|Strike|SRP|Regular")
_CHARGES = frozenset(("DeliveryChargeSpecification", "PaymentChargeSpecification"))
_PART_OF_A_PRICE = re.compile("Installment|Downpayment|Fee")
_NOT_A_SALE = re.compile("Lease|Repair|Maintain|Buy|Dispose")
_NOT_NEW = re.compile("Used|Refurbished|Damaged", re.I)
_TAX = {"true": "included", "false": "excluded"}


def terms_of(offer: Item, country: str | None) -> Product:
    """The prices and stock of an offer; no price if it states none."""
    availability = stock_state(first_text([offer], "availability"))
    priced = [(each, amount) for each in (offer, *_specifications(offer)) if (amount := _price(each, country))]
    if not priced:
        return Product(availability=availability)
    chosen, price = min(priced, key=lambda pair: _rank(pair[0], offer))
    taxes = {amount: tax for each, amount in priced if (tax := _tax(each)) and not _is_former(each)}
    gross = next((amount for amount, tax in taxes.items() if tax == "included"), None)
    net = next((amount for amount, tax in taxes.items() if tax == "excluded"), None)
    if gross and net and price in (gross, net):
        price = gross
    by_measure = [(amount, unit) for each, amount in priced if (unit := _measure(each))]
    unit_price, unit = by_measure[0] if by_measure else (None, None)
    currency = currency_named(first_text([chosen, offer, *(each for each, _ in priced)], "priceCurrency"), country)
    return Product(
        price=price,
        currency=currency or next((each.currency for each in find_prices(chosen.text("price") or "", country)), None),
        old_price=next((amount for each, amount in priced if _is_former(each) and amount > price), None),
        from_price=any(_is_lowest(each, price, country) for each in (offer, chosen)),
        unit_price=unit_price,
        unit=unit,
        tax=taxes.get(price),
        net_price=net if net and price == gross else None,
        availability=availability,
    )


def is_ordinary(offer: Item) -> bool:
    """Whether it sells one new article to anyone."""
    return not (
        _is_restricted(offer)
        or _NOT_A_SALE.search(first_text([offer], "businessFunction") or "")
        or _NOT_NEW.search(first_text([offer], "itemCondition") or "")
    )


def first_text(items: Sequence[Item], *names: str) -> str | None:
    return next(
        (text for name in names for item in items if name in item.properties and (text := item.text(name))), None
    )


def _specifications(offer: Item) -> Iterator[Item]:
    for each in offer.children("priceSpecification"):
        parts = [] if "price" in each.properties else each.children("priceComponent")
        for part in parts or [each]:
            is_part = _PART_OF_A_PRICE.search(part.text("priceComponentType") or "")
            if _CHARGES.isdisjoint(part.types) and not is_part and not _is_restricted(part):
                yield part


def _rank(holder: Item, offer: Item) -> tuple[bool, ...]:
    """The lowest rank is the price to pay. The others stand in only where there is no better."""
    kind = holder.text("priceType") or ""
    is_periodic = "Subscription" in (holder.text("priceComponentType") or "") or "billingDuration" in holder.properties
    is_by_measure = holder is not offer and "referenceQuantity" in holder.properties
    return _is_former(holder), is_periodic, is_by_measure, "Sale" not in kind, "price" not in holder.properties


def _price(holder: Item, country: str | None) -> Decimal | None:
    return amount_of(holder.text("price"), country) or amount_of(first_text([holder], "lowPrice", "minPrice"), country)


def _is_lowest(holder: Item, price: Decimal, country: str | None) -> bool:
    if highest := amount_of(first_text([holder], "highPrice", "maxPrice"), country):
        return highest > price
    return "price" not in holder.properties and bool(first_text([holder], "lowPrice", "minPrice"))


def _is_former(holder: Item) -> bool:
    return bool(_FORMER.search(holder.text("priceType") or ""))


def _is_restricted(holder: Item) -> bool:
    least = amount_of(first_text(holder.children("eligibleQuantity"), "minValue", "value"), None)
    return "validForMemberTier" in holder.properties or (least or 1) > 1


def _tax(holder: Item) -> str | None:
    return _TAX.get((holder.text("valueAddedTaxIncluded") or "").rpartition("/")[2].lower())


def _measure(holder: Item) -> str | None:
    """The `100 ml` of a price for each 100 ml. Google puts it inside the size of the pack."""
    sizes = holder.children("referenceQuantity")
    sizes = [base for size in sizes for base in size.children("valueReference")] or sizes
    code, count = (first_text(sizes, "unitCode", "unitText") or "").lower(), first_text(sizes, "value") or "1"
    names = (pair.partition(" ") for pair in entries("offer.unit_codes"))
    unit = next((name for known, _, name in names if code in (known, name)), None)
    return unit if count == "1" or not unit else f"{count} {unit}"
