"""Variants that a page lets one choose, each at its price: in a drop-down, on buttons or in rows."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from lxml import etree

from minerador.fields.product.outline import HEADINGS, Outline, short_text
from minerador.fields.product.own_page.area import LONGEST_CAPTION, Area, is_disabled, line_before, says_buy
from minerador.fields.product.prices.quote import quote
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.settle import filled
from minerador.fields.product.shown.details import availability
from minerador.fields.product.stated.offer import DROP_DOWN, Offer, Variant, options_in, with_variants
from minerador.fields.product.stated.terms import amount_of, stock_state
from minerador.fields.product.value import Product
from minerador.fields.product.wording import has_word_for, is_listed_as, is_option, names_no_product, without_fillers
from minerador.money.amounts import Role, find_prices, signed_digits
from minerador.page.dom import Element
from minerador.page.page import Page
from minerador.page.visibility import is_hidden
from minerador.text import tidy

_SURCHARGE = re.compile(r"(?:(\+)\s*|(?<=[(\[])[-−]\s*)$")
_SWATCHES = etree.XPath(
    "descendant::*/@data-price/parent::*[self::li or self::span or self::div or self::label][not(.//a)]"
)
_NAME_REACH = 6
_MOST_PARTS = 6
_LAST_NOTE = re.compile(r"(?: [-–—|] |\s*[(\[])([^()\[\]–—|-]+)[)\]]?$")


class Choices(NamedTuple):
    variants: tuple[Variant, ...]
    labels: dict[str, str]
    """What the page calls each value that its form sends, as `1.5 kg` for `1-5-kg`."""


class _Choice(NamedTuple):
    element: Element
    text: str


def shown_variants(area: Area, whole: Product, country: str | None) -> Choices:
    groups = list(_groups(area))
    values = {element.get("value", ""): text for group in groups for element, text in group}
    labels = {
        value: _without_stock(_before_price(text, country))[0]
        for value, text in values.items()
        if _names_a_value(value)
    }
    offered = [
        _priced(group, whole, country)
        for group in groups
        if _has_prices(group, country) and not _is_about_other_money(group)
    ]
    offered.append(tuple({variant.options: variant for variant in _rows(area, whole)}.values()))
    fitting = (each for each in offered if not whole.price or any(one.terms.price == whole.price for one in each))
    variants = next((each for each in fitting if len(each) > 1), ())
    return Choices(_rest_in_stock(variants), {value: label for value, label in labels.items() if label})


def has_priced_options(page: Page, country: str | None) -> bool:
    return "<option" in page.source and _has_prices(_options(page.root), country)


def drop_down_offers(outline: Outline, country: str | None) -> Iterator[Offer]:
    """On a page of several products, each heading that has a drop-down of priced sizes under it."""
    for select in outline.page.root.iter("select") if "<option" in outline.page.source else ():
        group = _options(select)
        variants = _priced(group, Product(), country) if _has_prices(group, country) else ()
        if len(variants) > 1 and all(any(map(is_option, variant.options)) for variant in variants):
            last = line_before(outline, select)
            over = reversed(outline.lines[max(0, last - _NAME_REACH) : last + 1])
            if name := next((line.text for line in over if line.element.tag in HEADINGS), None):
                yield Offer(with_variants(Product(name=name), variants), DROP_DOWN, _rest_in_stock(variants))


def _rest_in_stock(variants: tuple[Variant, ...]) -> tuple[Variant, ...]:
    """Where some are marked as sold out, the others are not."""
    if not any(variant.terms.availability for variant in variants):
        return variants
    return tuple(each._replace(terms=filled(each.terms, Product(availability="InStock"))) for each in variants)


def _names_a_value(value: str) -> bool:
    """A short number is only a place in its own list, and would be taken for a size."""
    return bool(value) and not (value.isdigit() and len(value) < 6)


def _groups(area: Area) -> Iterator[list[_Choice]]:
    """The options of each drop-down, the radio buttons of each name, and buttons that stand side by side."""
    if not area.lines:
        return
    groups: dict[object, list[_Choice]] = {}
    labels = {label.get("for"): label for label in area.box.iter("label")}
    for element in area.box.iter("select", "input", "button"):
        if element.tag == "select":
            groups[element] = _options(element)
        elif element.get("type") == "radio" and element.tag == "input":
            label = labels.get(element.get("id", ""), next(element.iterancestors("label"), None))
            text = tidy(element.tail or "") if label is None else _caption(label)
            groups.setdefault(element.get("name"), []).append(_Choice(element, text))
        elif element.tag == "button" and (row := _row_of_buttons(element)) is not None:
            groups.setdefault(row, []).append(_Choice(element, _caption(element)))
    for swatch in _SWATCHES(area.box) if "data-price=" in area.outline.page.source else ():
        if len(text := short_text(swatch, " ")) < LONGEST_CAPTION:
            groups.setdefault((swatch.tag, swatch.getparent()), []).append(_Choice(swatch, text))
    for group in groups.values():
        if len(group) > 1 and area.holds(line_before(area.outline, group[0].element)):
            yield group


def _caption(control: Element) -> str:
    """Its text less what is hidden, unless that is all it has, as with a swatch of colour."""
    whole = seen = short_text(control, " ")
    for part in filter(is_hidden, islice(control.iterdescendants("span"), _MOST_PARTS)):
        if not any(map(str.isdigit, hidden := short_text(part, " "))):
            seen = "".join(seen.rpartition(hidden)[::2]) if hidden else seen
    return tidy(seen) or whole


def _options(select: Element) -> list[_Choice]:
    return [_Choice(each, tidy(each.text or "")) for each in select.iter("option")]


def _row_of_buttons(button: Element) -> Element | None:
    return next((each for each in islice(button.iterancestors(), 3) if len(each) > 1), None)


def _has_prices(group: list[_Choice], country: str | None) -> bool:
    is_written = bool(signed_digits("\n".join([text for _, text in group]), country))
    return is_written or any(map(_price_attribute, group))


def _price_attribute(choice: _Choice) -> str | None:
    return next((str(value) for name, value in choice.element.items() if name.endswith("-price")), None)


def _is_about_other_money(group: list[_Choice]) -> bool:
    return any(names_no_product(text) or says_buy(text) or has_word_for("offer.extra", text) for _, text in group)


def _priced(group: list[_Choice], whole: Product, country: str | None) -> tuple[Variant, ...]:
    found = [(choice, _terms(choice, whole, country)) for choice in group if choice.element.get("value") != ""]
    is_by_surcharge = any(is_added for _, (_, is_added) in found)
    variants = []
    for (element, text), (terms, _) in found:
        name, state = _without_stock(_before_price(text, country))
        price = terms.price or (whole.price if is_by_surcharge and not has_word_for("offer.prompt", text) else None)
        state = state or availability([text]) or stock_state(element.get("data-availability"))
        state = state or ("OutOfStock" if is_disabled(element) else None)
        if price and price > 0 and (options := options_in(name, whole.name)):
            terms = replace(terms, price=price, availability=state, sku=element.get("data-sku") or None)
            variants.append(Variant(options, terms, element.get("value")))
    return tuple(variants)


def _terms(choice: _Choice, whole: Product, country: str | None) -> tuple[Product, bool]:
    """Its price, and whether it is given as a difference from the product's."""
    if prices := find_prices(choice.text, country):
        if sign := _SURCHARGE.search(choice.text[: prices[0].start]):
            difference = prices[0].amount if sign[1] else -prices[0].amount
            return Product(price=whole.price and whole.price + difference), True
        payable = [price for price in prices if price.role is Role.CURRENT] or prices[:1]
        return Product(price=min(price.amount for price in payable), currency=payable[0].currency), False
    written = _price_attribute(choice)
    amount = amount_of(written, country)
    counts_cents = bool(amount and whole.price and written and written.isdigit() and amount >= 20 * whole.price)
    return Product(price=amount.scaleb(-2) if amount and counts_cents else amount), False


def _before_price(text: str, country: str | None) -> str:
    prices = find_prices(text, country) if signed_digits(text, country) else []
    if not prices:
        return text
    return without_fillers(text[: prices[0].start].rstrip(" +−[")) or text[prices[-1].end :]


def _without_stock(text: str) -> tuple[str, str | None]:
    note = _LAST_NOTE.search(text)
    state = availability([note[1]]) if note else None
    return (text[: note.start()], state) if note and state else (text, None)


def _rows(area: Area, whole: Product) -> Iterator[Variant]:
    """Prices captioned by an option, or by the product's name and a few words more over a button that buys."""
    lines, name = area.outline.lines, (whole.name or "").lower()
    for tag in area.tags:
        number = tag.line.number
        if tag.prose or not area.title or number <= area.start or not (terms := quote([tag])):
            continue
        caption = tag.label or lines[number - 1].text
        is_bought = number + 1 < len(lines) and says_buy(lines[number + 1].text)
        if (row := _row_of_options(tag)) is not None:
            texts = [text for piece in row.itertext() if (text := tidy(str(piece)))]
            yield Variant(options_in(texts[0], whole.name), replace(terms, availability=availability(texts)))
        elif area.holds(number) and is_option(caption):
            yield Variant((caption,), replace(terms, availability=availability([tag.trail])))
        elif is_bought and name in caption.lower() and not any(map(area.outline.links_on, (number - 1, number))):
            before, _, after = caption.lower().partition(name)
            if (not before or is_listed_as("offer.buy", before)) and len(after) < LONGEST_CAPTION:
                options = options_in(caption[len(before) :], whole.name) or (whole.name or "",)
                yield Variant(options, replace(terms, availability="InStock"))


def _row_of_options(tag: PriceTag) -> Element | None:
    """The tag's row, if the first column of its table is headed like `Size`."""
    row = next(islice(tag.line.element.iterancestors("tr"), 1), None)
    table = None if row is None else next(row.iterancestors("table"), None)
    head = None if table is None else next(table.iter("th", "td"), None)
    return row if head is not None and is_listed_as("offer.option_label", short_text(head)) else None
