"""Prices with no currency sign, as menus and price lists often have them."""

import re

from minerador.extract.products.outline import Outline, short_text
from minerador.extract.products.split_prices import ENDS_IN_CENTS
from minerador.extract.products.tags import Tag, tags_on
from minerador.extract.products.words import classed, says
from minerador.page.lines import Line
from minerador.values.price import Price, currency_of, parse_amount

_SEVERAL = 4
_LAST_NUMBER = re.compile(r"(?<![\d:/-])(?<!\d[.,])\d[\d.,]{0,11}$")
_DISH = re.compile(r"(\D{3,}) [1-9]\d?")
_CLOCK = re.compile(r"\d[.:]\d\d ?(?:-|–|to|a|as|às|bis) ?$")


def with_bare_prices(outline: Outline, tags: list[Tag], country: str | None) -> list[Tag]:
    """On a page with few signs, a number is a price if its class says so, or if a menu has several like it."""
    if len(tags) >= _SEVERAL:
        return tags
    page, signed = outline.page, {tag.line.number for tag in tags}
    about = f"{page.url.rpartition('/')[2]} {page.title}".replace("_", " ")
    is_price_list, with_cents = says("price_list_page", about), len(ENDS_IN_CENTS.findall(page.text))
    if not is_price_list and not with_cents:
        return tags
    lines = [line for line in outline.lines if line.text[-1].isdigit() and line.number not in signed]
    priced = {line for line in lines if _is_classed_as_price(line)}
    if is_price_list and with_cents >= _SEVERAL:
        priced.update(line for line in lines if ENDS_IN_CENTS.search(line.text))
    if says("menu_page", about):
        priced.update(_whole_number_dishes(lines))
    bare = (bare_tag(line, currency_of(country), country) for line in priced if not outline.is_aside(line.element))
    return sorted([*tags, *filter(None, bare)], key=lambda tag: tag.line.number)


def bare_tag(line: Line, currency: str | None, country: str | None) -> Tag | None:
    """The number that ends a line, taken as a price."""
    number = _LAST_NUMBER.search(line.text, max(0, len(line.text) - 20))
    if not number or _CLOCK.search(line.text[: number.start()][-12:]):
        return None
    amount = parse_amount(number[0], country)
    return next(tags_on(line, line.text, [Price(amount, currency, *number.span())]), None) if amount else None


def _whole_number_dishes(lines: list[Line]) -> list[Line]:
    """As in `Onion Soup 9`. They must be many and unlike, since `Set Menu 1` and `Set Menu 2` are only numbered."""
    dishes = {line: found for line in lines if len(line.text) < 160 and (found := _DISH.fullmatch(line.text))}
    return list(dishes) if len({found[1] for found in dishes.values()}) >= 2 * _SEVERAL else []


def _is_classed_as_price(line: Line) -> bool:
    """Whether the number has an element to itself, whose class calls it a price."""
    holders = (each for each in (line.element, *line.element[-1:]) if classed("price", each.get("class", "")))
    return any(
        (text := short_text(each))[:1].isdigit() and " " not in text and line.text.endswith(text) for each in holders
    )
