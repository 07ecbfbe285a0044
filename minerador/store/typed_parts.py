"""Reads an address or a product as a person types it: one line as `show` prints it, or a JSON object of its parts."""

import json
import re
from collections import Counter
from dataclasses import asdict, replace
from typing import Any

from minerador.errors import MineradorError
from minerador.fields.address.value import Address
from minerador.fields.address.value import read as read_address
from minerador.fields.product.stated.terms import stock_state
from minerador.fields.product.value import with_quantity
from minerador.measures import UNITS, quantity_of
from minerador.money.amounts import find_prices, parse_amount
from minerador.money.currencies import country_using, currency_named, currency_of
from minerador.ontology import Datatype, Field
from minerador.places.distance import distance_km
from minerador.places.gazetteer import place_of, towns_named
from minerador.record.company import STRUCTURES, Company, Product
from minerador.record.corrections import FOLLOW_THE_PRICE, changed_parts
from minerador.record.pairing import title
from minerador.record.plain import plain_value
from minerador.record.typed_values import read_value
from minerador.text import tidy

Parts = dict[str, Any]

_AMOUNT = re.compile(r"\d[\d.,' ]*")
_BARE_PRICE = re.compile(rf"(?:(.*), )?({_AMOUNT.pattern})")
_LOOSE_END = re.compile(r"(?<=\d) [a-z]{3}$|(?<=\d)[.,]-$")
_CHOICES = {
    "availability": ("InStock", "OutOfStock", "PreOrder", "another of schema.org's states"),
    "quantity_unit": UNITS,
    "tax": ("included", "excluded"),
}
_SAME_TOWN_KM = 5


class _Number(str):
    """A JSON number, whose point is a decimal point in any country."""


def read_parts(field: Field, text: str, country: str | None, held: Any = None) -> Parts:
    """The parts that the text gives; None empties one. What stands as it is in `held` is taken as it is."""
    text = tidy(text)
    if not text:
        raise MineradorError(f"the value for {field.name} is empty")
    if held is not None and text == str(held):
        return {}
    if text.startswith("{"):
        return _from_json(field, text, country, held)
    if field.structure == "Product":
        return _product_line(text, country, held)
    if field.structure == "Address" and (address := read_address(text, country)):
        return {name: part for name, part in asdict(address).items() if part or name != "phone"}
    example = json.dumps({part.name: "..." for part in field.parts[:4]})
    raise MineradorError(f"cannot tell the parts of {text!r}; give them as JSON, such as {example}")


def built(field: Field, parts: Parts, held: Any, company: Company) -> Any:
    """`held`, or a new value, with these parts, and without those that they make false."""
    blank = STRUCTURES[field.structure or ""]()
    before = held or blank
    value = replace(before, **{name: getattr(blank, name) if part is None else part for name, part in parts.items()})
    if value == blank:
        raise MineradorError(f"the value for {field.name} is empty")
    if isinstance(value, Product) and value != before:
        return _product(before, value, company)
    return _in_its_town(held, value) if held and isinstance(value, Address) else value


def _from_json(field: Field, text: str, country: str | None, held: Any) -> Parts:
    try:
        given = json.loads(text, parse_float=_Number, parse_int=_Number)
    except (ValueError, RecursionError) as error:
        raise MineradorError(f"the value is not JSON: {error}") from error
    known = {part.name: part for part in field.parts}
    if unknown := sorted(set(given) - set(known)):
        raise MineradorError(f"{field.name} have no part {unknown[0]!r}; the parts are {', '.join(known)}")
    parts = {name: _part(known[name], typed, country, getattr(held, name, None)) for name, typed in given.items()}
    signed = find_prices(str(given.get("price") or ""), country)
    # A form sends the old currency along with a price whose sign says another.
    if signed and parts.get("currency") in (None, getattr(held, "currency", None)):
        parts["currency"] = _currency(str(given["price"]), country, held)
    return parts


def _part(part: Field, typed: Any, country: str | None, held: Any) -> Any:
    if typed is None or not (text := str(typed)).strip():
        return None
    if held is not None and text == str(plain_value(part, held)):
        return held
    if part.name in _CHOICES:
        return _choice(part.name, text)
    is_written = part.datatype is Datatype.DECIMAL and not isinstance(typed, _Number)
    is_amount = is_written and (_AMOUNT.fullmatch(text) or find_prices(text, country))
    if is_amount and (amount := parse_amount(text, country)) is not None:
        return amount
    return read_value(part, text, country)


def _choice(name: str, text: str) -> str:
    """Prices and stock are compared by these very words."""
    word = stock_state(text) if name == "availability" else next((w for w in _CHOICES[name] if w == text.lower()), None)
    if word is None:
        raise MineradorError(f"{name} is one of {', '.join(_CHOICES[name])}; not {text!r}")
    return word


def _product_line(text: str, country: str | None, held: Product | None) -> Parts:
    text = _LOOSE_END.sub(_as_shown, text)
    parts: Parts = {"name": text}
    prices = find_prices(text, country)
    if prices and prices[-1].end == len(text):
        start = prices[-1].start
        currency = _currency(text[start:], country, held)
        parts = {"name": text[:start].rstrip(" ,") or None, "price": prices[-1].amount, "currency": currency}
    elif (bare := _BARE_PRICE.fullmatch(text)) and (amount := parse_amount(bare[2], country)) is not None:
        parts = {"name": bare[1] or None, "price": amount}
    if held and parts["name"] in (None, title(held)):
        del parts["name"]
    return parts


def _as_shown(end: re.Match[str]) -> str:
    """`15 usd` is `15 USD`, and `21,-` is `21`."""
    code = end[0].strip().upper()
    return "" if code.endswith("-") else f" {code}" if currency_named(code) and ", " in end.string else end[0]


def _currency(price: str, country: str | None, held: Product | None) -> str | None:
    """A sign that several currencies share, as `$` is, stays the one that the product has."""
    meanings = [find_prices(price, place) for place in (country_using(held.currency if held else None), country)]
    codes = [found[0].currency for found in meanings if found]
    return held.currency if held and held.currency in codes else codes[-1]


def _product(before: Product, product: Product, company: Company) -> Product:
    if not product.name and (before.name or before == Product() or not title(product)):
        raise MineradorError("a product needs a name")
    changed = changed_parts(before, product)
    if "price" in changed:
        stale = {name: getattr(Product(), name) for name in FOLLOW_THE_PRICE if name not in changed}
        product = replace(product, **stale)
    if product.price is not None and not product.currency:
        usual = Counter(each.currency for each in company.products if each.currency).most_common(1)
        product = replace(product, currency=usual[0][0] if usual else currency_of(company.country))
    if "quantity" in changed:
        return product
    if "name" in changed and (quantity_of(title(product)) or quantity_of(title(before))):
        product = replace(product, quantity=None, quantity_unit=None)
    return with_quantity(product)


def _in_its_town(before: Address, address: Address) -> Address:
    """Distances go by the postcode and the region first, so those of the old town must not stay with a new one."""
    changed = changed_parts(before, address)
    towns = towns_named(address.city, address.country) if address.city and "city" in changed else []
    for stale in ((), ("postcode",), ("region",), ("postcode", "region")):
        tried = replace(address, **{name: None for name in stale if name not in changed})
        place = place_of(tried.city, tried.region, tried.postcode, tried.country)
        if place and any(place.name == town.name or distance_km(place, town) < _SAME_TOWN_KM for town in towns):
            return tried
    # Several towns bear the name: to lie nowhere is better than to stay in the old one.
    return replace(address, postcode=None) if towns and "postcode" not in changed else address
