"""Prices with no currency sign, as menus and price lists often have them."""

import re
from functools import cache
from itertools import pairwise

from minerador.fields.product.outline import Outline, short_text
from minerador.fields.product.prices.tags import PriceTag, tags_on
from minerador.fields.product.wording import any_of, has_class_for, has_word_for, phrases
from minerador.money.amounts import Price, currency_of, parse_amount
from minerador.page.lines import Line
from minerador.text import fold

_SEVERAL = 4
_LONGEST_TITLE = 60
_LAST_NUMBER = re.compile(r"(?<![\d:/-])(?<!\d[.,])(\d(?:[\d.,]{0,10}\d)?)(?:[.,][-–])?$")
_WITH_CENTS = re.compile(r"\d[.,](?:\d\d|[-–])$")
_WHOLE = re.compile(r"(?=\D*+[\d.,]{1,5}$)(?:(\D{2,}) |\D*\.\.)?([1-9]\d{0,2}(?:[.,]5)?)")
_CLOCK = re.compile(r"\d[.:]\d\d ?(?:-|–|to|a|as|às|bis) ?$")


def with_bare_prices(outline: Outline, tags: list[PriceTag], country: str | None) -> list[PriceTag]:
    """On a page with few signs, a number is a price if its class says so, or if a price list has several like it."""
    if len(tags) >= _SEVERAL:
        return tags
    # The line after a signed price may be its cents.
    signed = {tag.line.number + step for tag in tags for step in (0, 1)}
    lines = [line for line in outline.lines if line.text[-1] in "0123456789-–" and line.number not in signed]
    with_cents = [line for line in lines if _WITH_CENTS.search(line.text[-4:])]
    whole = [line for line in lines if len(line.text) < 160 and _WHOLE.fullmatch(line.text)]
    if not with_cents and not whole:
        return tags
    priced = {line for line in with_cents + whole if _is_classed_as_price(line)}
    if len(with_cents) + len(whole) >= _SEVERAL - 1:
        priced.update(_announced(outline, with_cents, whole))
    bare = (bare_tag(line, currency_of(country), country) for line in priced if not outline.is_aside(line.element))
    return sorted([*tags, *filter(None, bare)], key=lambda tag: tag.line.number)


def bare_tag(line: Line, currency: str | None, country: str | None) -> PriceTag | None:
    """The number that ends a line, taken as a price."""
    number = _LAST_NUMBER.search(line.text, max(0, len(line.text) - 20))
    if not number or _CLOCK.search(line.text[: number.start()][-12:]):
        return None
    amount = parse_amount(number[1], country)
    return next(tags_on(line, line.text, (Price(amount, currency, *number.span()),)), None) if amount else None


def _announced(outline: Outline, with_cents: list[Line], whole: list[Line]) -> list[Line]:
    """The numbers that the page's title, a heading, the courses of a menu or a note on the currency call prices."""
    page = outline.page
    about = f"{page.url.rstrip('/').rpartition('/')[2]} {page.title} ".replace("_", " ")

    about += " ".join(line.text for line in outline.lines[: _SEVERAL * page.is_pdf] if len(line.text) < _LONGEST_TITLE)
    courses = {
        line.text for line in outline.lines if len(line.text) < _LONGEST_TITLE and line.text in phrases("course")
    }
    is_price_list = len(courses) > 1 or has_word_for("price_list_page", about)

    def announced(lines: list[Line]) -> list[Line]:
        return (
            lines if is_price_list else [line for line in lines if any(map(_calls_prices, outline.headings_over(line)))]
        )

    listed = announced(with_cents)
    if len(listed) >= _SEVERAL - 1:
        # Among prices with cents a whole number is a quantity.
        return listed
    if _are_unlike(whole) or len(with_cents) >= _SEVERAL - 1:
        notes = (line.text for line in outline.lines if len(line.text) < 120)
        if _currency_note().search(fold("\n".join(notes))):
            return with_cents if len(with_cents) > len(whole) else with_cents + whole
    listed += announced(whole) if _are_unlike(whole) else []
    return listed if _are_unlike(listed) else []


@cache
def _currency_note() -> re.Pattern[str]:
    """As in `Prices in euros` or `Price (R$)`."""
    currency = any_of("currency_name")
    return re.compile(rf"\b{any_of('currency_note')} (?:[a-z]+ )?{currency}(?![a-z]| ?\d)|\w ?\((?:\w\w )?{currency}\)")


def _calls_prices(heading: Line) -> bool:
    return has_word_for("price_list_page", heading.text[: 2 * _LONGEST_TITLE])


def _are_unlike(lines: list[Line]) -> bool:
    """Prices are many and do not count up, as `Set Menu 1` and `Set Menu 2` or the steps of a guide do."""
    found = [match for line in lines if (match := _WHOLE.fullmatch(line.text))]
    numbers = [float(match[2].replace(",", ".")) for match in found]
    counting = sum(after - before == 1 for before, after in pairwise(numbers))
    names = {match[1] or index for index, match in enumerate(found)}
    return len(names) >= _SEVERAL and (min(numbers) > 2 or 2 * counting < len(numbers))


def _is_classed_as_price(line: Line) -> bool:
    """Whether the number has an element to itself, whose class calls it a price."""
    holders = (each for each in (line.element, *line.element[-1:]) if has_class_for("price", each.get("class", "")))
    return any(
        (text := short_text(each))[:1].isdigit() and " " not in text and line.text.endswith(text) for each in holders
    )
