"""An answer as a row that holds what a buyer needs to act on it, and the warnings that go with rows."""

from collections.abc import Collection, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Any, NamedTuple

from minerador.answers.catalogue import Catalogue, Listing, Offer
from minerador.answers.costs import Cost, Costs, money
from minerador.answers.filters import Branch, named
from minerador.answers.matching import amount_in, quantity, title
from minerador.answers.signs import SAME, Match, Verdict
from minerador.fields.product.value import Product
from minerador.knowledge.prolog.schema import KEYS_PER_COMPANY
from minerador.measures import Quantity
from minerador.money.currencies import minor_units

COLUMNS = tuple(
    "site company product price currency freight delivered km city phone page date note "
    "unit_price per freight_source match availability tax from_price address position".split()
)

_UNIT_PRICE_DIGITS = 3


class Hit(NamedTuple):
    offer: Offer
    cost: Cost
    branch: Branch
    verdict: Verdict = SAME


def row_of(hit: Hit, catalogue: Catalogue, costs: Costs, per: str | None = None) -> dict[str, Any]:
    offer, cost, branch, verdict = hit
    card = catalogue.card(offer.site)
    product, page, date = Listing(Product(), *card[-2:]) if offer.key is None else catalogue.listing(offer.key)
    address, city, phone = next(iter(card.branches[branch.position :]), (None, None, card.phone))
    price = money(cost.price, cost.currency)
    size = (per and amount_in(product, per)) or quantity(product) if price is not None else None
    taxed = offer.before_tax and offer.site in costs.tax_rates
    return {
        "site": offer.site,
        "company": card.name,
        "product": title(product) or None,
        "price": price,
        "currency": cost.currency,
        "freight": money(cost.freight, cost.currency),
        "delivered": money(cost.delivered, cost.currency),
        "km": branch.km,
        "city": city,
        "phone": phone,
        "page": page,
        "date": date,
        "note": "; ".join(filter(None, (doubt(verdict), *price_notes(offer, product, cost.currency, costs)))) or None,
        "unit_price": _unit_price(price, size, cost.currency) if price is not None and size else None,
        "per": size.unit if size else None,
        "freight_source": cost.source,
        "match": None if offer.key is None else verdict.match.name.lower(),
        "availability": product.availability,
        "tax": "included" if taxed else product.tax,
        "from_price": product.from_price,
        "address": address,
        "position": None if offer.key is None else offer.key % KEYS_PER_COMPANY,
    }


def price_notes(offer: Offer, product: Product, currency: str | None, costs: Costs) -> list[str]:
    rate = costs.tax_rates.get(offer.site) if offer.before_tax else None
    notes = (
        product.from_price and "lowest of several prices",
        offer.sold_out and "not in stock",
        offer.before_tax and ("before tax" if rate is None else f"{rate:g}% tax added"),
        product.price is not None
        and (product.currency != currency or bool(rate))
        and f"listed at {product.price:f} {product.currency or ''}".rstrip(),
    )
    return [note for note in notes if note]


def tax_warnings(offers: Sequence[Offer], costs: Costs) -> list[str]:
    priced = [offer for offer in offers if offer.price is not None]
    untaxed = sum(offer.before_tax and offer.site not in costs.tax_rates for offer in priced)
    if not 0 < untaxed < len(priced):
        return []
    return [f"{untaxed:,} of these {len(priced):,} prices are before tax; give --tax-rate to compare like with like"]


def cut_warnings(cut: Collection[str], answering: Collection[str]) -> list[str]:
    """Of the sites whose catalogues were cut, those that gave an answer are named first."""
    if not cut:
        return []
    sites = sorted(cut, key=lambda site: (site not in answering, site))
    return [
        f"the catalogue of {named(sites)} was cut, so there may be other offers; "
        f"get the rest with: minerador mine {sites[0]} --refresh --max-pages 500"
    ]


def doubt(verdict: Verdict) -> str | None:
    if verdict.match is Match.SAME:
        return None
    return f"{'related' if verdict.match is Match.RELATED else 'may be something else'}: {verdict.reason}"


def _unit_price(price: Decimal, size: Quantity, currency: str | None) -> Decimal:
    """To the minor unit, or to three digits where that says more: a screw at 0.0125."""
    exact = price / size.amount
    usual, fine = (
        exact.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
        for places in (minor_units(currency), max(minor_units(currency), _UNIT_PRICE_DIGITS - 1 - exact.adjusted()))
    )
    return usual if usual == fine else Decimal(f"{fine.normalize():f}")
