"""Price tags: the places where a page shows money, with what its style says of each amount."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from minerador.extract.products.outline import Outline, inline_walk, short_text
from minerador.extract.products.words import EDGE_MARKS, WORD, classed, is_a, says, without_fillers
from minerador.page.dom import Element
from minerador.page.lines import Line
from minerador.page.page import Page
from minerador.values.price import Price, Role, currency_of, find_prices, parse_amount, price_spans

_MOST_WORDS_IN_LABEL = 22
_MOST_WORDS_AFTER = 14
_LEAST_BARE_PRICES = 4
_BARE_PRICE = re.compile(r"(?<![\d.,:/-])(?:\d{1,3}(?:[.,]\d{3})*|\d{4,6})[.,]\d\d$|^\d{1,5}$")
_ENDS_IN_CENTS = re.compile(r"[.,]\d\d$", re.M)
_CLOCK = re.compile(r"\d[.:]\d\d ?(?:-|–|to|a|as|às|bis) ?$")
_CENTS = re.compile(r"[.,]?\d\d")
_LOOSE_CENTS = re.compile(r"(?<=\d) (?=[.,] ?\d\d\b)|(?<=\d [.,]) (?=\d\d\b)")
_LAST_NUMBER = re.compile(r"[\d.,]*\d$")
_SENTENCE_BREAK = re.compile(r"[a-zà-ú]{3}[.!?] [A-ZÀ-Ú]")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_NUMBER_AND_CENTS = re.compile(r"(\d+(?:[.,]\d+)*)( \d\d\b)?")
_FILTER_COUNT = re.compile(r" ?\(\d+\)")
_INSTALMENT_COUNT = re.compile(r"\b\d\d? ?x(?: de| sem juros)* ?$")
_STRUCK_TAGS = frozenset(("del", "s", "strike"))


class Tag(NamedTuple):
    """The amounts that a line gives for one thing. `label` is the text before them, if that could be a name."""

    line: Line
    text: str
    prices: tuple[Price, ...]
    label: str = ""
    trail: str = ""
    prose: bool = False


class _Styling(NamedTuple):
    """What the inline elements of one block say: digits that were glued together, and the roles of amounts."""

    unglued: dict[str, str]
    roles: dict[Decimal, Role]


def find_tags(outline: Outline, country: str | None) -> list[Tag]:
    stylings: dict[Element, _Styling] = {}
    tags: list[Tag] = []
    signed = dict(_signed_lines(outline.page, country))
    for number, text in signed.items():
        line = outline.lines[number]
        if outline.is_aside(line.element):
            continue
        if line.element not in stylings:
            stylings[line.element] = _styling(outline, line.element, country)
        unglued, roles = stylings[line.element]
        text = _unglue(text, unglued)
        whole = next(filter(None, map(_styled_role, outline.wrappers(line))), None)
        prices = [_restyled(price, roles.get(price.amount) or whole) for price in find_prices(text, country)]
        tags += _split(line, text, prices)
    if len(signed) < _LEAST_BARE_PRICES and (bare := _bare_tags(outline, signed, country)):
        return sorted(tags + bare, key=lambda tag: tag.line.number)
    return tags


def bare_tag(line: Line, currency: str | None, country: str | None) -> Tag | None:
    """The number that ends a line, taken as a price although it has no sign."""
    number = _BARE_PRICE.search(line.text, max(0, len(line.text) - 20))
    if (
        not number
        or _CLOCK.search(line.text[: number.start()][-12:])
        or not (amount := parse_amount(number[0], country))
    ):
        return None
    return next(_split(line, line.text, [Price(amount, currency, *number.span())]))


def _signed_lines(page: Page, country: str | None) -> Iterator[tuple[int, str]]:
    """The lines that hold money. A price whose sign, whole part and cents are blocks of their own is put together."""
    lines, number, counted = page.lines, 0, 0
    for start, end in price_spans(page.text, country):
        number += page.text.count("\n", counted, start)
        counted = start
        text, following = lines[number].text, number + 1
        if "\n" in page.text[start:end]:
            sign_is_alone = len(text) < 20 if lines[following].text[0].isdigit() else len(lines[following].text) < 5
            if not sign_is_alone:
                continue
            text, following = f"{text} {lines[following].text}", following + 1
        if len(text) < 24 and following < len(lines) and text[-1].isdigit() and not _ENDS_IN_CENTS.search(text):
            cents = lines[following]
            if _CENTS.fullmatch(cents.text) and (len(cents.text) == 3 or following > number + 1):
                text += cents.text if len(cents.text) == 3 else _with_cents(text, cents.text)[len(text) :]
        yield number, text


def _bare_tags(outline: Outline, signed: dict[int, str], country: str | None) -> list[Tag]:
    """Menus often leave the sign out. A number then needs a class that calls it a price, or many like it on a menu."""
    page = outline.page
    is_price_list = says("price_list_page", f"{page.url.rpartition('/')[2]} {page.title}".replace("_", " "))
    with_cents = len(_ENDS_IN_CENTS.findall(page.text))
    if not is_price_list and not with_cents:
        return []
    tags = []
    for line in outline.lines:
        if line.text[-1].isdigit() and line.number not in signed and len(line.text) < 160:
            listed = is_price_list and with_cents >= _LEAST_BARE_PRICES and _ENDS_IN_CENTS.search(line.text)
            holders = [line.element, *line.element[-1:]]
            if (listed or any(classed("price", each.get("class", "")) for each in holders)) and (
                tag := bare_tag(line, currency_of(country), country) or _last_word_tag(line, country)
            ):
                tags.append(tag)
    return [tag for tag in tags if not outline.is_aside(tag.line.element)]


def _last_word_tag(line: Line, country: str | None) -> Tag | None:
    """A whole number that has an element to itself at the end of a line."""
    last = line.text.rpartition(" ")[2]
    if not last.isdecimal() or len(last) > 4 or not len(line.element) or short_text(line.element[-1]) != last:
        return None
    price = Price(Decimal(last), currency_of(country), len(line.text) - len(last), len(line.text))
    return next(_split(line, line.text, [price]))


def _styling(outline: Outline, block: Element, country: str | None) -> _Styling:
    if not len(block):
        return _Styling({}, {})
    unglued = dict(_glued_digits(block))
    roles = {}
    for element in outline.inlines(block):
        if role := _styled_role(element):
            text = _unglue(short_text(element), unglued)
            amounts = [price.amount for price in find_prices(text, country)] or [parse_amount(text, country)]
            if len(set(amounts)) == 1 and amounts[0]:
                roles[amounts[0]] = role
    return _Styling(unglued, roles)


def _glued_digits(block: Element) -> Iterator[tuple[str, str]]:
    """`49<sup>99</sup>` reads as 4999, and `<b>$9.99</b><b>15% off</b>` as 9.9915. Gives each with its true form."""
    pieces = [(element.text if event == "start" else element.tail, event) for event, element in inline_walk(block)]
    texts = [(text, event) for text, event in pieces[:-1] if text and not text.isspace()]
    for (before, _), (after, event) in pairwise(texts):
        left, right = _LAST_NUMBER.search(before.rstrip()[-20:]), _NUMBER.match(after.lstrip())
        if not left or not right:
            continue
        if (
            event == "start"
            and len(after.strip(" \n\t\xa0€")) == len(right[0]) == 2
            and not _ENDS_IN_CENTS.search(left[0])
        ):
            yield from ((f"{left[0]}{gap}{right[0]}", _with_cents(left[0], right[0])) for gap in ("", " "))
        elif (len(left[0]) > 1 and len(right[0].replace(",", ".").partition(".")[0]) != 3) or _ENDS_IN_CENTS.search(
            left[0]
        ):
            yield left[0] + right[0], f"{left[0]} | {right[0]}"


def _with_cents(whole: str, cents: str) -> str:
    return f"{whole}{',' if '.' in whole else '.'}{cents}"


def _unglue(text: str, unglued: dict[str, str]) -> str:
    if unglued:
        text = _NUMBER_AND_CENTS.sub(lambda n: unglued.get(n[0]) or unglued.get(n[1], n[1]) + (n[2] or ""), text)
    return _LOOSE_CENTS.sub("", text)


def _styled_role(element: Element) -> Role | None:
    if element.tag in _STRUCK_TAGS or "line-through" in element.get("style", ""):
        return Role.OLD
    if classes := element.get("class"):
        return next((role for role in (Role.OLD, Role.OTHER, Role.INSTALMENT) if classed(role, classes)), None)
    return None


def _restyled(price: Price, role: Role | None) -> Price:
    return price._replace(role=role) if role and price.role in (Role.CURRENT, Role.FROM) else price


def _split(line: Line, text: str, prices: list[Price]) -> Iterator[Tag]:
    """One tag for each thing that the line prices: `Tea $2, Coffee $3` gives two."""
    if not any(price.amount for price in prices):
        return
    lead, trail = text[: prices[0].start], text[prices[-1].end :]
    if _FILTER_COUNT.fullmatch(trail) and not lead and prices[-1].role is Role.OTHER:
        return
    if _is_prose(lead, trail):
        yield Tag(line, text, tuple(prices), prose=True)
        return
    label, begun = _label(lead), 0
    for index, (previous, price) in enumerate(pairwise(prices), 1):
        if label and price.role is not Role.OTHER and (following := _label(text[previous.end : price.start])):
            if following[0].islower() and not label[0].islower() and not is_a("variant", following):
                continue
            yield Tag(line, text, tuple(prices[begun:index]), label)
            label, begun = following, index
    yield Tag(line, text, tuple(prices[begun:]), label, trail.strip(EDGE_MARKS))


def _is_prose(lead: str, trail: str) -> bool:
    before, after = lead.count(" "), trail.count(" ")
    if (
        0 < before <= 8
        and trail.lstrip(EDGE_MARKS)[:1].isupper()
        and not trail.startswith((".", "!"))
        and not _leads_up(lead)
    ):
        return False
    if before > _MOST_WORDS_IN_LABEL or (after > _MOST_WORDS_AFTER and (before > 6 or trail.lstrip()[:1].islower())):
        return True
    is_sentence = trail.endswith((".", "!", "?")) and before + after > 5
    return is_sentence or bool(_SENTENCE_BREAK.search(lead)) or (before > 3 and after > 5)


def _leads_up(lead: str) -> bool:
    """Whether the words before a price run on into it, as a sentence does and a menu's `Name - $9` does not."""
    last = lead.rstrip().rpartition(" ")[2]
    return last.islower() and last[-1].isalpha()


def _label(text: str) -> str:
    if not (label := without_fillers(_INSTALMENT_COUNT.sub("", text[-300:]))):
        return ""
    if is_a("variant", label):
        return label
    return (
        ""
        if is_a("furniture", label) or not any(len(w) > 1 and not w.isdigit() for w in WORD.findall(label))
        else label
    )
