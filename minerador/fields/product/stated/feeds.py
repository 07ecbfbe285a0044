"""Offers from the catalogue feeds of Shopify and WooCommerce."""

import re
from collections.abc import Iterator
from dataclasses import replace

from minerador.fields.claim import Claim, Reading
from minerador.fields.product.shown.details import web_address
from minerador.fields.product.stated.keys import Keyed, members_of
from minerador.fields.product.stated.offer import FEED, Offer, Variant, distinct_options, with_variants
from minerador.fields.product.stated.shapes import ShapeReader, name_of
from minerador.fields.product.value import Product
from minerador.fields.product.wording import is_listed_as
from minerador.money.amounts import currency_named, currency_of
from minerador.page.page import Page

_ACTIVE_CURRENCY = re.compile(r"""Shopify\.currency\s*=\s*\{[^{}]{0,80}?active["']?\s*:\s*["']([A-Z]{3})""")
_OPTION_NAME = re.compile(r"(?:^|, )[^:,]{1,40}: ")


def feed_claims(reading: Reading, shown: list[Claim]) -> list[Claim]:
    """`shown` are the claims of the site's other pages, which may have to tell the currency."""
    entries = [(page, entry) for page in reading.pages if page.feed is not None for entry in _entries(page)]
    if not entries:
        return []
    # A product that is added during the crawl pushes another onto the next page as well.
    entries = list({entry.text("id") or id(entry): (page, entry) for page, entry in entries}.values())
    variations: dict[str, list[Variant]] = {}
    for page, entry in entries:
        if parent := _parent(entry):
            variations.setdefault(parent, []).append(_variation(entry, ShapeReader(page, reading.country, FEED)))
    currency = _currency(reading, shown)
    claims = []
    for page, entry in entries:
        if not _parent(entry) and (name := name_of(entry)):
            offer = ShapeReader(page, reading.country, FEED).offer(entry) or Offer(Product(name=name), FEED)
            variants = tuple(variations.get(entry.text("id") or "", ())) or offer.variants
            whole = with_variants(offer.product, variants)
            priced_in = whole.currency or (currency if whole.price else None)
            whole = replace(whole, currency=priced_in, url=whole.url or _address(page, entry))
            refusal = (
                "it is a charge that the shop lists as a product" if is_listed_as("no_product_name", name) else None
            )
            claims += [claim.refused(refusal) for claim in Offer(whole, FEED, variants).claims(page)]
    return claims


def _entries(feed: Page) -> list[Keyed]:
    listed = feed.feed.get("products") if isinstance(feed.feed, dict) else feed.feed
    return [_without_idle_prices(entry) for entry in members_of(listed)]


def _without_idle_prices(entry: Keyed) -> Keyed:
    """WooCommerce fills in a sale price and a regular one whether or not there is a sale."""
    prices = entry.held.get("prices")
    if not isinstance(prices, dict):
        return entry
    idle = ("sale_price",) if entry.held.get("on_sale") else ("sale_price", "regular_price")
    return Keyed(entry.held | {"prices": {key: value for key, value in prices.items() if key not in idle}})


def _parent(entry: Keyed) -> str | None:
    return str(entry.held.get("parent")) if entry.held.get("type") == "variation" else None


def _variation(entry: Keyed, reader: ShapeReader) -> Variant:
    """WooCommerce lists them in a feed of their own, with options such as `Size: 500 ml, Flavour: Lemon`."""
    options = distinct_options(_OPTION_NAME.split(entry.text("written_options") or ""))
    variant = reader.variant(entry, None)
    return variant._replace(options=options or variant.options)


def _address(feed: Page, entry: Keyed) -> str | None:
    path = f"/products/{entry.held['handle']}" if entry.held.get("handle") else None
    return web_address(feed.resolve(path), path) if path else None


def _currency(reading: Reading, shown: list[Claim]) -> str | None:
    """Shopify's feed names none. It is in the currency that the shop's pages were served in."""
    return next(filter(None, _currency_clues(reading, shown)), None)


def _currency_clues(reading: Reading, shown: list[Claim]) -> Iterator[str | None]:
    for page in reading.pages:
        if page.feed is None and (active := _ACTIVE_CURRENCY.search(page.source)):
            yield currency_named(active[1])
    yield from (claim.value.currency for claim in shown)
    yield currency_of(reading.country)
