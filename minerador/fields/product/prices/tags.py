"""Price tags: the places where a page shows money, with what its style says of each amount."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from minerador.fields.product.memory import remembered
from minerador.fields.product.outline import Outline, short_text
from minerador.fields.product.prices.split import glued_digits, signed_lines, unglue
from minerador.fields.product.wording import (
    EDGE_MARKS,
    LONGEST_WHOLE,
    WORD,
    has_class_for,
    is_listed_as,
    is_option,
    is_sentence,
    without_fillers,
)
from minerador.money.amounts import Price, Role, find_prices, parse_amount
from minerador.page.dom import Element
from minerador.page.lines import Line
from minerador.page.visibility import is_struck

_MOST_WORDS_IN_LABEL = 22
_MOST_WORDS_AFTER = 14
_SENTENCE_BREAK = re.compile(r"[.!?](?<=[a-zà-ú]{3}.) [A-ZÀ-Ú]")
_FILTER_COUNT = re.compile(r" ?\(\d+\)")
_INSTALMENT_COUNT = re.compile(r"\b\d\d? ?x(?: de| sem juros)* ?$")
_CLOSING_MARK = re.compile(r"(?:[.!)]| [-–—|]|[.!] \w{3,12}:) ?$")
_OPENING = re.compile(r"[a-zà]{1,8} \D{0,14}\d")
_MOST_INLINES = 12
_LONGEST_CAPTION = 30


class PriceTag(NamedTuple):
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
    openings: list[str]
    """How the elements begin that hold a price and touch the word before, as in `<b>Posy</b><i>from $45</i>`."""


_UNSTYLED = _Styling({}, {}, [])


def find_tags(outline: Outline, country: str | None) -> list[PriceTag]:
    stylings: dict[Element, _Styling] = {}
    tags: list[PriceTag] = []
    for number, text in dict(signed_lines(outline.page, country)).items():
        line = outline.lines[number]
        if outline.is_aside(line.element):
            continue
        if line.element not in stylings:
            stylings[line.element] = _styling(outline, line.element, country)
        unglued, roles, openings = stylings[line.element]
        for opening in openings:
            text = text.replace(opening, f" {opening}", f" {opening}" not in text)
        text = unglue(text, unglued)
        prices = _prices_in(text, country)
        whole = next(filter(None, map(_styled_role, outline.wrappers(line))), None)
        if whole or roles:
            prices = tuple(_restyled(price, roles.get(price.amount) or whole) for price in prices)
        above = outline.lines[number - 1].text if number else ""
        for tag in tags_on(line, text, prices):
            tags.append(_as_charge(tag, above))
    return tags


@remembered
def _prices_in(text: str, country: str | None) -> tuple[Price, ...]:
    return tuple(find_prices(text, country))


def _as_charge(tag: PriceTag, above: str) -> PriceTag:
    """A bond or a tax is known by its caption, which may be the line above."""
    start = tag.prices[0].start
    caption = tag.label or ("" if start else above)
    if not 0 < len(caption) <= _LONGEST_CAPTION:
        return tag
    if not is_listed_as("side_charge", caption) and not (
        start < LONGEST_WHOLE and is_listed_as("side_charge", tag.text[:start])
    ):
        return tag
    return tag._replace(prices=tuple(price._replace(role=Role.OTHER) for price in tag.prices))


def _styling(outline: Outline, block: Element, country: str | None) -> _Styling:
    if not len(block):
        return _UNSTYLED
    unglued, inlines = dict(glued_digits(block)), outline.inlines(block)
    roles = {}
    for element in inlines:
        if role := _styled_role(element):
            text = unglue(short_text(element), unglued)
            if len({price.amount for price in _prices_in(text, country)}) < 2 and (
                amount := parse_amount(text, country)
            ):
                roles[amount] = role
    starts = [element.text or "" for element in inlines[:_MOST_INLINES]]
    return _Styling(unglued, roles, list(filter(_OPENING.match, starts)))


def _styled_role(element: Element) -> Role | None:
    if is_struck(element):
        return Role.OLD
    return _classed_role(element.get("class", ""))


@remembered
def _classed_role(classes: str) -> Role | None:
    return next((role for role in (Role.OTHER, Role.INSTALMENT) if has_class_for(role, classes)), None)


def _restyled(price: Price, role: Role | None) -> Price:
    return price._replace(role=role) if role and price.role in (Role.CURRENT, Role.FROM) else price


def tags_on(line: Line, text: str, prices: tuple[Price, ...]) -> Iterator[PriceTag]:
    """One tag for each thing that the line prices: `Tea $2, Coffee $3` gives two."""
    if not any(price.amount for price in prices):
        return
    lead, trail = text[: prices[0].start], text[prices[-1].end :]
    if _FILTER_COUNT.fullmatch(trail) and not lead and prices[-1].role is Role.OTHER:
        return
    if _is_prose(lead, trail) or (text.endswith(".") and is_sentence(text[: prices[-1].start])):
        # A description may close with its price, which the title above it then names.
        closes = len(prices) == 1 and len(trail) < 2 and bool(_CLOSING_MARK.search(lead[-24:]))
        yield PriceTag(line, text, prices, prose=not closes)
        return
    label, begun = _label(lead), 0
    for index, (previous, price) in enumerate(pairwise(prices), 1):
        if label and price.role is not Role.OTHER and (following := _label(text[previous.end : price.start])):
            if following[0].islower() and not label[0].islower() and not is_option(following):
                continue
            yield PriceTag(line, text, prices[begun:index], label)
            label, begun = following, index
    yield PriceTag(line, text, prices[begun:], label, trail.strip(EDGE_MARKS))


@remembered
def _is_prose(lead: str, trail: str) -> bool:
    before, after = lead.count(" "), trail.count(" ")
    if 0 < before <= 8 and _starts_afresh(trail) and not _leads_up(lead):
        return False
    if before > _MOST_WORDS_IN_LABEL or (after > _MOST_WORDS_AFTER and (before > 6 or trail.lstrip()[:1].islower())):
        return True
    ends_sentence = trail.endswith((".", "!", "?")) and (before + after > 5 or (before > 2 and _leads_up(lead)))
    return ends_sentence or bool(_SENTENCE_BREAK.search(lead)) or (before > 3 and after > 5)


def _starts_afresh(trail: str) -> bool:
    """Whether a description follows a price, as in `Rye Loaf - $5 Baked daily`."""
    return trail.lstrip(EDGE_MARKS)[:1].isupper() and not trail.startswith((".", "!"))


def _leads_up(lead: str) -> bool:
    """Whether the words before a price run on into it, as those of a sentence do."""
    last = lead.rstrip().rpartition(" ")[2]
    return last.islower() and last[-1].isalpha()


@remembered
def _label(text: str) -> str:
    label = without_fillers(_INSTALMENT_COUNT.sub("", text[-300:]))
    if not label or is_option(label):
        return label
    has_word = any(len(word) > 1 and not word.isdigit() for word in WORD.findall(label))
    return label if has_word and not is_listed_as("furniture", label) else ""
