"""Knows a product in JSON by its shape: a name, and a price of its own or variants that have one."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

from minerador.fields.product.shown.details import valid_gtin, web_address
from minerador.fields.product.stated.keys import Keyed, label_of, members_of, text_of
from minerador.fields.product.stated.offer import Offer, Variant, distinct_options, options_in, with_variants
from minerador.fields.product.stated.terms import amount_of, stock_state, summary
from minerador.fields.product.value import Product
from minerador.money.amounts import currency_named, find_prices
from minerador.page.page import Page

MAX_NESTING = 4
LONGEST_NAME = 250
_MOST_DECIMALS = 6


class _Money(NamedTuple):
    amount: Decimal
    currency: str | None = None
    old: Decimal | None = None
    is_lowest: bool = False


class ShapeReader(NamedTuple):
    page: Page
    country: str | None
    method: str
    known_prices: frozenset[Decimal] = frozenset()
    """What the page shows or marks up, by which a whole number is known to count cents."""

    def offer(self, thing: Keyed) -> Offer | None:
        """None if it has no price. It may lack a name."""
        name = name_of(thing)
        lists = (self.variants(members_of(value), name) for value in thing.values("variants"))
        variants = next(filter(None, lists), ())
        terms = self.terms(thing)
        if not variants and not terms.price:
            return None
        written = thing.text("url")
        whole = replace(
            terms,
            name=name,
            features=summary(next((each for each in thing.values("description") if isinstance(each, str)), None)),
            brand=thing.label("brand"),
            category=thing.label("category"),
            url=web_address(self.page.resolve(written), written) if written else None,
        )
        return Offer(with_variants(whole, variants), self.method, variants)

    def variants(self, members: list[Keyed], group: str | None) -> tuple[Variant, ...]:
        found = self._replace(known_prices=frozenset())._priced(members, group)
        written = {each.terms.price for each in found if each.terms.price}
        in_cents = frozenset(price / 100 for price in written)
        # If one of them proves to count cents, all do.
        if self.known_prices & in_cents and not self.known_prices & written:
            return self._replace(known_prices=in_cents)._priced(members, group)
        return found

    def _priced(self, members: list[Keyed], group: str | None) -> tuple[Variant, ...]:
        return tuple(each for member in members if (each := self.variant(member, group)).terms.price)

    def variant(self, thing: Keyed, group: str | None) -> Variant:
        terms = self.terms(thing)
        if not terms.price and (inner := thing.parts("wrapper")):
            terms = self.terms(inner[0])
        options = distinct_options(_options(thing)) or options_in(thing.text("variant_name"), group)
        return Variant(options, terms, (thing.text("id") or "").rpartition("/")[2] or None)

    def terms(self, thing: Keyed) -> Product:
        money = self._money(thing, ("price",), 0)
        if not money:
            return Product()
        return Product(
            price=money.amount,
            currency=money.currency,
            old_price=money.old if money.old and money.old > money.amount else None,
            from_price=money.is_lowest,
            sku=thing.text("sku"),
            gtin=valid_gtin(thing.text("gtin")),
            availability=_availability(thing),
        )

    def _money(self, thing: Keyed, roles: tuple[str, ...], depth: int) -> _Money | None:
        for key in (key for role in roles for key in thing.roles.get(role, ())):
            if money := self._money_at(thing, key, depth):
                former = (self._money_at(thing, each, depth) for each in thing.roles.get("old_price", ()))
                return _Money(
                    money.amount,
                    money.currency or self._currency(thing),
                    money.old or next((each.amount for each in former if each), None),
                    money.is_lowest or self._has_range(thing, money.amount, depth),
                )
        return None

    def _currency(self, thing: Keyed) -> str | None:
        signed = (price.currency for text in thing.texts("written_price") for price in find_prices(text, self.country))
        return currency_named(thing.label("currency"), self.country) or next(signed, None)

    def _has_range(self, thing: Keyed, lowest: Decimal, depth: int) -> bool:
        holders = (thing, *thing.parts("price"))
        tops = (self._money_at(each, key, depth) for each in holders for key in each.roles.get("highest", ()))
        return any(top and top.amount > lowest for top in tops)

    def _money_at(self, thing: Keyed, key: str, depth: int) -> _Money | None:
        value = thing.held[key]
        value = value[0] if isinstance(value, list) and len(value) == 1 else value
        if isinstance(value, dict):
            return self._money(Keyed(value), ("price", "amount"), depth + 1) if depth < MAX_NESTING else None
        text = text_of(value) or ""
        amount = amount_of(text, self.country) if len(text) < 30 else None
        if not amount:
            return None
        if text.isdigit():
            return _Money(amount.scaleb(-self._decimals(thing, key, amount)))
        signed = find_prices(text, self.country)
        return _Money(amount, signed[0].currency if signed else None)

    def _decimals(self, thing: Keyed, key: str, amount: Decimal) -> int:
        """How many of a whole number's digits are minor units."""
        if (stated := thing.text("decimals") or "").isdecimal() and int(stated) <= _MOST_DECIMALS:
            return int(stated)
        if "cent" in key.lower() or "minor" in key.lower():
            return 2
        if "counts_cents" in thing.roles and type(thing.held[key]) is int and amount not in self.known_prices:
            return 2
        written = {amount_of(text, self.country) for text in thing.texts("written_price")}
        known = written or self.known_prices
        return 2 if amount not in known and amount / 100 in known else 0


def name_of(thing: Keyed, depth: int = 0) -> str | None:
    names = (text_of(value) for value in thing.values("name") if isinstance(value, str))
    inner = (name_of(part, depth + 1) for part in thing.parts("wrapper") if depth < 2)
    name = next(filter(None, names), None) or next(filter(None, inner), None)
    return name if name and len(name) <= LONGEST_NAME and any(map(str.isalpha, name)) else None


def _options(thing: Keyed) -> Iterator[str]:
    """From the first list of options, or else from keys such as `size`."""
    for listed in thing.values("options"):
        values: list[Any] = list(listed.values()) if isinstance(listed, dict) else listed
        if isinstance(values, list) and (labels := list(filter(None, map(label_of, values)))):
            return iter(labels)
    return filter(None, map(label_of, thing.values("option")))


def _availability(thing: Keyed) -> str | None:
    if True in thing.values("back_order") and False not in thing.values("in_stock"):
        return "BackOrder"
    for role, states in (("in_stock", ("OutOfStock", "InStock")), ("sold_out", ("InStock", "OutOfStock"))):
        if flags := [value for value in thing.values(role) if isinstance(value, bool)]:
            return states[flags[0]]
    return next(filter(None, map(stock_state, thing.texts("stock_state"))), None)
