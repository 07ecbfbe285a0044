"""Products from schema.org markup, in JSON-LD or microdata, and from OpenGraph."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from minerador.fields.claim import Claim
from minerador.fields.product.shown.details import shortened, valid_gtin, web_address
from minerador.fields.product.value import Product
from minerador.fields.product.wording import is_option
from minerador.fields.weights import Signs
from minerador.money.amounts import currency_named, find_prices, parse_amount
from minerador.page.markup import Item
from minerador.page.page import Page
from minerador.text import tidy

_GOODS = frozenset("product productgroup productmodel individualproduct someproducts vehicle car menuitem".split())
_GOODS_IF_PRICED = frozenset(
    "service book course softwareapplication webapplication trip touristtrip hotelroom".split()
)
_OFFERS = frozenset(("offer", "aggregateoffer"))
_ALL_TYPES = _GOODS | _GOODS_IF_PRICED | _OFFERS
_GTINS = ("gtin", "gtin13", "gtin12", "gtin14", "gtin8", "isbn")
_STATES = (
    "InStock OutOfStock PreOrder PreSale BackOrder Discontinued SoldOut LimitedAvailability InStoreOnly OnlineOnly"
)
_AVAILABILITY = {state.lower(): state for state in _STATES.split()} | {"oos": "OutOfStock"}
_POINT_NUMBER = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,15})?")
_HTML_TAG = re.compile(r"<[^<>]{1,200}>")


class Marked(NamedTuple):
    product: Product
    item: Item

    def claim(self, page: Page) -> Claim:
        signs = Signs("product", in_markup=True, stated_price=bool(self.product.price))
        return Claim("products", self.product, page, str(self.product), self.item.syntax, signs)


class _Quote(NamedTuple):
    """What one offer asks."""

    price: Decimal | None = None
    currency: str | None = None
    old_price: Decimal | None = None
    from_price: bool = False
    availability: str | None = None


def marked_products(page: Page, country: str | None) -> list[Marked]:
    items = [(item, types) for item in page.items if (types := _ALL_TYPES.intersection(map(str.lower, item.types)))]
    if not items:
        return []
    by_id = {key: item for item in page.items if len(item.properties) > 1 and (key := item.text("@id"))}
    found = []
    for item, types in items:
        if types & _OFFERS:
            # An offer that names its own goods, as the entries of a catalogue do.
            goods = next(iter(item.children("itemOffered")), item)
            if (item.role == "offers" and not _is_offered_by_firm(item)) or (goods is not item and _is_goods(goods)):
                continue
            item, offers = goods, [item]
        elif types & _GOODS or (types & _GOODS_IF_PRICED and "offers" in item.properties):
            if item.role in ("hasVariant", "isVariantOf") or (
                item.role == "itemReviewed" and "offers" not in item.properties
            ):
                continue
            offers = [
                by_id.get(offer.text("@id") or "", offer) if len(offer.properties) == 1 else offer
                for offer in _offers(item)
            ]
        else:
            continue
        product = _product(item, offers, page, country)
        if (product.name or product.price) and (product.price or types & (_GOODS | _OFFERS)):
            found.append(Marked(product, item))
            found += _own_named_offers(product, offers, page, country)
    return found


def open_graph_product(page: Page, country: str | None) -> Product | None:
    """What the page's `<meta>` tags say, if they call it a product's page."""
    meta = page.meta

    def said(*names: str) -> str | None:
        return next((meta[key] for name in names for key in (f"product:{name}", f"og:{name}") if key in meta), None)

    listed, sale = (_amount(said(name), country) for name in ("price:amount", "sale_price:amount"))
    if not listed and not re.search(r"\b(?:product|item)$", meta.get("og:type", "").lower()):
        return None
    return Product(
        name=said("title"),
        price=sale or listed,
        old_price=listed if sale and listed and listed > sale else None,
        currency=currency_named(said("price:currency", "sale_price:currency"), country),
        sku=said("retailer_item_id", "sku", "retailer_part_no"),
        gtin=valid_gtin(said("ean", "upc", "gtin")),
        brand=said("brand"),
        availability=_availability(said("availability")),
    )


def _own_named_offers(whole: Product, offers: list[Item], page: Page, country: str | None) -> list[Marked]:
    """A service may hold its whole tariff as offers. Those of a shop's article are its variants, which have codes."""
    named = [offer for offer in offers if offer.role == "offers" and offer.text("name") not in (None, whole.name)]
    parts = [Marked(_product(offer, [offer], page, country), offer) for offer in named if not offer.text("sku")]
    parts = [part for part in parts if part.product.price and not is_option(part.product.name or "")]
    return parts if len({part.product.price for part in parts}) > 1 and not whole.sku else []


def _is_goods(item: Item) -> bool:
    return any(name.lower() in _GOODS for name in item.types)


def _is_offered_by_firm(offer: Item) -> bool:
    firm = offer.parent
    return bool(firm and "address" in firm.properties and not _is_goods(firm) and "startDate" not in firm.properties)


def _offers(item: Item) -> Iterator[Item]:
    if item.role == "itemOffered" and item.parent:
        yield item.parent
    for holder in (item, *item.children("hasVariant")):
        for offer in holder.children("offers") + holder.children("Offers"):
            yield offer
            yield from offer.children("offers")
    yield item


def _product(item: Item, offers: list[Item], page: Page, country: str | None) -> Product:
    quotes = [quote for offer in offers if (quote := _quote(offer, country))]
    on_sale = [quote for quote in quotes if quote.availability not in ("OutOfStock", "SoldOut")] or quotes
    cheapest = min(on_sale, key=lambda quote: quote.price or 0, default=_Quote())
    holders = [item, *offers[:1]]
    written = _first(holders, "url")
    codes = [_first(holders, name) for name in _GTINS if name in item.properties or name in holders[-1].properties]
    brands = item.texts("brand") + [
        name for key in ("brand", "manufacturer") for b in item.children(key) for name in b.texts("name")
    ]
    return Product(
        price=cheapest.price,
        currency=cheapest.currency,
        old_price=cheapest.old_price,
        name=item.text("name"),
        features=shortened(tidy(_HTML_TAG.sub(" ", (item.text("description") or "")[:1000]))),
        from_price=cheapest.from_price or len({quote.price for quote in on_sale}) > 1,
        sku=item.text("sku") or _first(holders, "sku", "productID", "productGroupID"),
        gtin=next(filter(None, map(valid_gtin, codes)), None),
        brand=next((brand for brand in brands if not brand.startswith(("http", "/"))), None),
        availability=cheapest.availability or _availability(_first(offers, "availability")),
        url=web_address(page.resolve(written), written) if written else None,
    )


def _quote(offer: Item, country: str | None) -> _Quote | None:
    specifications = offer.children("priceSpecification")
    struck = [each for each in specifications if re.search("List|Strike|MSRP|SRP", each.text("priceType") or "")]
    holders = [offer, *(each for each in specifications if each not in struck)]
    written, lowest = _first(holders, "price"), _first(holders, "lowPrice", "minPrice")
    price = _amount(written, country) or _amount(lowest, country)
    if not price:
        return None
    old = _amount(_first(struck, "price"), country)
    currency = currency_named(_first(holders, "priceCurrency"), country)
    return _Quote(
        price=price,
        currency=currency or next((signed.currency for signed in find_prices(written or "", country)), None),
        old_price=old if old and old > price else None,
        from_price=bool(lowest and not written and _amount(offer.text("highPrice"), country) != price),
        availability=_availability(offer.text("availability")),
    )


def _amount(text: str | None, country: str | None) -> Decimal | None:
    """Markup uses a point whatever the country, though sites also put their visible text there."""
    if not text:
        return None
    amount = Decimal(text) if _POINT_NUMBER.fullmatch(text) else parse_amount(text[:200], country)
    if amount and len(text.partition(".")[2]) > 3 and amount < 10**15:
        # Floats leak into markup as 19.989999999.
        amount = round(amount, 2) or amount
    return amount or None


def _availability(text: str | None) -> str | None:
    return _AVAILABILITY.get(text.rpartition("/")[2].lower().replace(" ", "").replace("_", "")) if text else None


def _first(items: list[Item], *names: str) -> str | None:
    for name in names:
        for item in items:
            if name in item.properties and (text := item.text(name)):
                return text
    return None
