"""Offers from schema.org markup, in JSON-LD, microdata or RDFa, and from OpenGraph."""

import re
from collections.abc import Iterator
from dataclasses import replace

from minerador.fields.product.settle import words_of
from minerador.fields.product.shown.details import valid_gtin, web_address
from minerador.fields.product.stated.offer import Offer, Variant, distinct_options, options_in, with_variants
from minerador.fields.product.stated.quotes import first_text, is_ordinary, terms_of
from minerador.fields.product.stated.terms import amount_of, stock_state, summary
from minerador.fields.product.value import Product
from minerador.fields.product.wording import is_option
from minerador.money.amounts import currency_named, currency_of
from minerador.page.markup import Item
from minerador.page.page import Page

_GOODS = frozenset("product productgroup productmodel individualproduct someproducts vehicle car menuitem".split())
_GOODS_IF_PRICED = frozenset(
    "service book course softwareapplication webapplication trip touristtrip hotelroom".split()
)
_OFFERS = frozenset(("offer", "aggregateoffer"))
_GTINS = ("gtin", "gtin13", "gtin12", "gtin14", "gtin8", "isbn")
_OPTIONS = ("color", "size", "material", "pattern")
_MAIN_ROLES = ("", "mainEntity", "itemOffered", "object", "isVariantOf")
_VARIANT_NUMBER = re.compile(r"[?&]variant=(\d+)")


def marked_offers(page: Page, country: str | None) -> list[Offer]:
    goods = [item for item in page.items if _is_a(item, _GOODS)]
    members = _members_of_groups(goods)
    in_groups = {member for group in members.values() for member in group}
    found: list[Offer] = []
    for item in page.items:
        if _is_a(item, _OFFERS):
            # An offer that names its own goods, as the entries of a catalogue do.
            named = next(iter(item.children("itemOffered")), item)
            if (item.role != "offers" or _is_offered_by_firm(item)) and not _is_a(named, _GOODS):
                found += _offers(named, _sellers(item), [], page, country)
        elif _is_a(item, _GOODS) and item not in in_groups and not _only_completes(item):
            found += _offers(item, _offers_of(item), members.get(item, []), page, country)
        elif _is_a(item, _GOODS_IF_PRICED) and "offers" in item.properties and item not in in_groups:
            found += [each for each in _offers(item, _offers_of(item), [], page, country) if each.product.price]
    return [offer for offer in found if offer.product.name or offer.product.price]


def open_graph_product(page: Page, country: str | None) -> Product | None:
    """What the page's `<meta>` tags say, if they call it a product's page."""
    meta = page.meta

    def said(*names: str) -> str | None:
        return next((meta[key] for name in names for key in (f"product:{name}", f"og:{name}") if key in meta), None)

    listed, sale = (amount_of(said(name), country) for name in ("price:amount", "sale_price:amount"))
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
        availability=stock_state(said("availability")),
    )


def _members_of_groups(goods: list[Item]) -> dict[Item, list[Item]]:
    """A group may name its variants, or they may name it."""
    members = {item: dict.fromkeys(item.children("hasVariant")) for item in goods}
    by_name = {name: item for item in goods for key in ("productGroupID", "@id") if (name := item.text(key))}
    for item in goods:
        named = (by_name.get(name) for name in item.texts("inProductGroupWithID") + item.texts("isVariantOf"))
        for group in (*item.children("isVariantOf"), *named):
            if group and group is not item and group in members and "name" in group.properties:
                members[group][item] = None
    return {group: [each for each in held if each is not group] for group, held in members.items()}


def _only_completes(item: Item) -> bool:
    """Whether it is named only to say what a review, or an offer of another product, is about."""
    owner = item.parent.parent if item.role == "itemOffered" and item.parent else None
    return bool(owner and _is_a(owner, _GOODS)) or (item.role == "itemReviewed" and "offers" not in item.properties)


def _is_a(item: Item, types: frozenset[str]) -> bool:
    return not types.isdisjoint(map(str.lower, item.types))


def _is_offered_by_firm(offer: Item) -> bool:
    firm = offer.parent
    return bool(
        firm and "address" in firm.properties and not _is_a(firm, _GOODS) and "startDate" not in firm.properties
    )


def _offers_of(item: Item) -> list[Item]:
    offers = item.children("offers") + item.children("Offers")
    if not offers and item.role == "itemOffered" and item.parent:
        offers = [item.parent]
    return [each for offer in offers for each in _sellers(offer)]


def _sellers(offer: Item) -> list[Item]:
    """An aggregate gives way to the offers that it sums up."""
    return [each for each in offer.children("offers") if {"price", "priceSpecification"} & each.properties.keys()] or [
        offer
    ]


def _offers(item: Item, offers: list[Item], members: list[Item], page: Page, country: str | None) -> Iterator[Offer]:
    whole = _described([item, *members[:1]] if "name" not in item.properties else [item], page)
    pairs = [(member, offer) for member in members for offer in _offers_of(member) or [member]]
    quoted = _comparable(pairs, country) or _comparable([(offer, offer) for offer in offers or [item]], country)
    variants = tuple(_variant(holder, offer, terms, item, page) for holder, offer, terms in quoted)
    if not variants:
        codes = _described([item, *offers[:1]], page)
        whole = replace(whole, sku=codes.sku, availability=stock_state(first_text(offers, "availability")))
    today = (page.fetched_at or "")[:10]
    is_expired = bool(quoted) and all(
        "1" < (offer.text("priceValidUntil") or "9")[:10] < today for _, offer, _ in quoted
    )
    is_entry = item.role not in _MAIN_ROLES
    tariff = [(offer.text("name"), terms) for _, offer, terms in quoted if offer.text("name") not in (None, whole.name)]
    if not _is_a(item, _GOODS) and len(tariff) > 1 and not any(is_option(name or "") for name, _ in tariff):
        # A service's offers have names of their own, where an article's are its sizes.
        yield from (Offer(replace(terms, name=name), item.syntax, (), True, is_expired) for name, terms in tariff)
    else:
        yield Offer(with_variants(whole, variants), item.syntax, variants, is_entry, is_expired)


def _comparable(pairs: list[tuple[Item, Item]], country: str | None) -> list[tuple[Item, Item, Product]]:
    """The priced offers, less those that are of another kind or in another currency than the rest."""
    quoted = [(holder, offer, terms) for holder, offer in pairs if (terms := terms_of(offer, country)).price]
    quoted = [each for each in quoted if is_ordinary(each[1])] or quoted
    currencies = [terms.currency for _, _, terms in quoted if terms.currency]
    wanted = currency_of(country) if currency_of(country) in currencies else next(iter(currencies), None)
    return [each for each in quoted if each[2].currency in (wanted, None)]


def _variant(holder: Item, offer: Item, terms: Product, group: Item, page: Page) -> Variant:
    accounts = [each for each in (*offer.children("itemOffered")[:1], holder, offer) if each is not group]
    own = _described(accounts, page)
    named = options_in(own.name, group.text("name"))
    stated = [name for key in _OPTIONS if (name := _name_of(accounts, key))]
    if stated and (group.text("name") or "").lower() not in (own.name or "").lower():
        named = ()
    options = distinct_options([*named, *(each for each in stated if not words_of(each) <= words_of(" ".join(named)))])
    number = _VARIANT_NUMBER.search(own.url or "")
    terms = replace(terms, sku=own.sku, gtin=own.gtin, mpn=own.mpn, url=own.url)
    return Variant(options, terms, number[1] if number else None)


def _described(accounts: list[Item], page: Page) -> Product:
    written = first_text(accounts, "url")
    codes = (valid_gtin(first_text(accounts, name)) for name in _GTINS)
    return Product(
        name=first_text(accounts, "name"),
        features=summary(first_text(accounts, "description")),
        sku=first_text(accounts, "sku", "productID"),
        gtin=next(filter(None, codes), None),
        mpn=first_text(accounts, "mpn"),
        brand=_name_of(accounts, "brand") or _name_of(accounts, "manufacturer"),
        category=_name_of(accounts, "category"),
        url=web_address(page.resolve(written), written) if written else None,
    )


def _name_of(accounts: list[Item], key: str) -> str | None:
    """A property that is a text or a named thing, and no bare link."""
    values = (value for item in accounts for value in item.properties.get(key, ()))
    names = (value if isinstance(value, str) else value.text("name") for value in values)
    return next((name for name in names if name and not name.startswith(("http", "/", "#"))), None)
