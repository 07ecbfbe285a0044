"""Finds a page's own product in its embedded data, and chooses among the accounts of its variants."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from minerador.fields.product.own_page.area import Area
from minerador.fields.product.own_page.choices import Choices
from minerador.fields.product.own_page.subject import likeness, titles_of
from minerador.fields.product.settle import filled, slug_of
from minerador.fields.product.stated.embedded import Embedded, is_goods
from minerador.fields.product.stated.offer import Offer, Variant
from minerador.fields.product.stated.shapes import name_of
from minerador.fields.product.value import Product

SAME_NAME = 0.8
"""Data also holds the product's siblings, whose names differ by a word."""

_Variants = tuple[Variant, ...]


class _Found(NamedTuple):
    offer: Offer
    is_here: bool
    has_address: bool
    fit: float


def in_data(data: Embedded, area: Area, main: Offer | None, is_own: bool) -> list[Offer]:
    """The accounts that have the page's address, or else its name; the fullest first."""
    page = area.outline.page
    slug = slug_of(page.canonical or page.meta.get("og:url") or page.url)
    titles = {*titles_of(page), main.product.name if main else None, area.title.text if area.title else None}
    found = []
    for thing, _ in data.things:
        own_slug, name = thing.text("slug"), name_of(thing)
        is_here = bool(slug and own_slug and own_slug.lower() == slug.removesuffix(".html") and (is_own or name))
        fit = max((likeness(name, title) for title in titles), default=0) if name else 0
        if (is_here or fit >= SAME_NAME) and (offer := data.reader.offer(thing)) and (is_own or is_goods(thing, offer)):
            found.append(_Found(offer, is_here, bool(own_slug), fit))
    if any(each.is_here for each in found):
        # Each colour may be a product of the same name, at an address of its own.
        found = [each for each in found if each.is_here or not each.has_address]
    closest = max((each.fit for each in found), default=0)
    offers = [each.offer for each in found if each.is_here or each.fit == closest]
    offers.sort(key=lambda offer: (-len(offer.variants), not offer.product.availability))
    prices = (main.prices if main else set()) | ({area.quote.price} if area.quote else set())
    return offers + [offer for offer in data.bare_variants() if offer.prices & prices][:1] if is_own else offers


def best_variants(whole: Product, stated: Sequence[_Variants], shown: Choices, data: Embedded) -> _Variants:
    """The account that has the product's price and tells most apart, completed from the others."""
    accounts = [each for each in (*stated, shown.variants) if each]
    others = [variant for account in accounts for variant in account]
    if any(not variant.options for account in accounts if len(account) > 1 for variant in account):
        others += [data.reader.variant(thing, whole.name) for thing, _ in data.things if "sku" in thing.roles]
    known: dict[str, list[Variant]] = {}
    for variant in others:
        for code in filter(None, (variant.key, variant.terms.sku)):
            known.setdefault(code, []).append(variant)
    fitting = (each for each in accounts if not whole.price or any(whole.price == one.terms.price for one in each))
    completed = (tuple(_completed(variant, known, shown.labels) for variant in account) for account in fitting)
    return max(completed, key=_detail, default=())


def _completed(variant: Variant, known: dict[str, list[Variant]], labels: dict[str, str]) -> Variant:
    options, terms = variant.options, variant.terms
    twins = [twin for code in (variant.key, terms.sku) if code for twin in known.get(code, ())[:5]]
    for twin in twins:
        # Variants may all carry their product's code.
        if twin.terms.price == terms.price and (twin.key == variant.key or not twin.key or not variant.key):
            options, terms = options or twin.options, filled(terms, replace(twin.terms, url=None))
    options = options or ((labels[variant.key],) if variant.key in labels else ())
    return Variant(tuple(labels.get(option, option) for option in options), terms, variant.key)


def _detail(account: _Variants) -> tuple[bool, int, int, bool]:
    is_named = len(account) > 1 and all(variant.options or variant.terms.sku for variant in account)
    has_stock = any(variant.terms.availability for variant in account)
    return is_named, len({each.terms.price for each in account}), len({each.options for each in account}), has_stock
