"""One account of a product and its variants, whatever it was read from, and the rows that it becomes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from minerador.fields.claim import Claim
from minerador.fields.product.value import SOLD_OUT, Product
from minerador.fields.weights import Signs
from minerador.measures.quantity import quantity_of
from minerador.page.page import Page

FEED, DATA, DROP_DOWN = "feed", "embedded data", "drop-down"
FEW_ALIKE = 3
"""So many variants of one price, stock and quantity keep a row each. More, as with a shoe's sizes, share one."""

_BETWEEN_OPTIONS = re.compile(r" [/|–—-] |, ")
_OPTION_NAME = re.compile(r"^[^\d:]{2,20}: ")
_AROUND_OPTIONS = " -–—/|:,"
_NO_OPTION = ("default title", "default")


class Variant(NamedTuple):
    options: tuple[str, ...]
    terms: Product
    """Its own price, codes and stock."""
    key: str | None = None
    """The shop's number for it, by which a drop-down refers to it."""


@dataclass(frozen=True)
class Offer:
    product: Product
    """With variants, it has the price and stock of the cheapest that can be had."""
    method: str
    variants: tuple[Variant, ...] = ()
    """Also the offers of several sellers, which have neither options nor codes."""
    is_entry: bool = False
    """Whether it is stated as a part of something else, such as a list."""
    is_expired: bool = False

    @property
    def prices(self) -> set[Decimal]:
        return {each.price for each in (self.product, *(variant.terms for variant in self.variants)) if each.price}

    def rows(self) -> list[Product]:
        """The product, or its variants in their order."""
        whole, variants = self.product, [variant for variant in self.variants if variant.terms.price]
        if len(variants) == 1 and not quantity_of(whole.name) and quantity_of(" ".join(variants[0].options)):
            return [replace(whole, name=_name_with(whole.name, variants[0].options))]
        if len(variants) < 2 or not all(variant.options or variant.terms.sku for variant in variants):
            return [whole]
        alike: dict[object, list[Variant]] = {}
        for variant in variants:
            key = variant.terms.price, variant.terms.availability, quantity_of(" ".join(variant.options))
            alike.setdefault(key, []).append(variant)
        shares = [share for members in alike.values() for share in _shares(members)]
        if len(shares) > 1 and any(variant.terms.sku == whole.sku for variant in variants):
            whole = replace(whole, sku=None)
        return [_row(whole, members, is_only=len(shares) == 1) for members in shares]

    def signs(self) -> Signs:
        return Signs(
            "product",
            in_feed=self.method == FEED,
            in_data=self.method == DATA,
            in_markup=self.method not in (FEED, DATA, DROP_DOWN),
            in_drop_down=self.method == DROP_DOWN,
            stated_price=bool(self.product.price) and self.method != DROP_DOWN,
            price_expired=self.is_expired,
        )

    def claims(self, page: Page) -> list[Claim]:
        signs = self.signs()
        return [Claim("products", row, page, str(row), self.method, signs) for row in self.rows()]


def with_variants(whole: Product, variants: Sequence[Variant]) -> Product:
    """The product at the terms of its cheapest variant that is not sold out."""
    priced = [variant.terms for variant in variants if variant.terms.price]
    on_sale = [terms for terms in priced if terms.availability not in SOLD_OUT] or priced
    if not on_sale:
        return whole
    cheapest = min(on_sale, key=lambda terms: terms.price or 0)
    varies = cheapest.from_price or any(terms.price != cheapest.price for terms in on_sale)
    codes = cheapest if len(priced) == 1 else Product()
    return replace(
        on_terms(whole, cheapest), from_price=varies, sku=whole.sku or codes.sku, gtin=whole.gtin or codes.gtin
    )


def on_terms(whole: Product, terms: Product) -> Product:
    """The product with the prices and stock of another account."""
    return replace(
        terms,
        name=whole.name,
        features=whole.features,
        brand=whole.brand,
        category=whole.category,
        sku=whole.sku,
        gtin=whole.gtin,
        mpn=whole.mpn or terms.mpn,
        url=whole.url or terms.url,
        currency=terms.currency or whole.currency,
        tax=terms.tax or whole.tax,
        availability=terms.availability or whole.availability,
    )


def options_in(name: str | None, group: str | None) -> tuple[str, ...]:
    """What a variant's name adds to its product's: `Olive Oil - 500 ml / Lemon` gives `500 ml` and `Lemon`."""
    name = name or ""
    if group and (start := name.lower().find(group.lower())) >= 0:
        name = f"{name[:start]} / {name[start + len(group) :]}"
    return distinct_options(_BETWEEN_OPTIONS.split(name))


def distinct_options(texts: Iterable[str]) -> tuple[str, ...]:
    options = (_OPTION_NAME.sub("", text).strip(_AROUND_OPTIONS) for text in texts)
    bare = (option[1:-1] if option[:1] + option[-1:] == "()" else option for option in options)
    return tuple(dict.fromkeys(option for option in bare if option and option.lower() not in _NO_OPTION))


def _shares(alike: list[Variant]) -> list[list[Variant]]:
    are_named = all(variant.options for variant in alike) and len({variant.options for variant in alike}) == len(alike)
    return [[variant] for variant in alike] if are_named and len(alike) <= FEW_ALIKE else [alike]


def _row(whole: Product, members: list[Variant], is_only: bool) -> Product:
    first = members[0]
    row = replace(on_terms(whole, first.terms), group=None if is_only else whole.name)
    if len(members) == 1:
        name = _name_with(whole.name, first.options or (first.terms.sku or "",))
        return replace(row, name=name, sku=first.terms.sku, gtin=first.terms.gtin, mpn=first.terms.mpn)
    shared = [option for option in first.options if all(option in member.options for member in members)]
    sized = [option for option in first.options if quantity_of(option)]
    listed = ", ".join(filter(None, dict.fromkeys(_listed(member, shared) for member in members)))
    name = _name_with(whole.name, sized if is_only else dict.fromkeys((*shared, *sized)))
    return replace(row, name=name, features=listed or whole.features, gtin=whole.gtin if is_only else None)


def _listed(variant: Variant, shared: list[str]) -> str:
    options, code = " / ".join(option for option in variant.options if option not in shared), variant.terms.sku
    return f"{options} ({code})" if options and code else options or code or ""


def _name_with(name: str | None, options: Iterable[str]) -> str:
    """Nothing is said twice: the name may hold an option already, and an option may be the whole name reworded."""
    name, added = name or "", []
    words = name.lower().split()
    for option in options:
        own = option.lower().split()
        if f" {option} ".lower() in f" {name} ".lower():
            continue
        if own[:1] == words[:1] and len(set(own) & set(words)) > max(1, len(words) / 2):
            name = option
        else:
            added.append(option)
    return f"{name} {' / '.join(added)}".strip()
