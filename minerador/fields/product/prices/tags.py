"""Price tags: the places where a page shows money, with what its style says of each amount."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from minerador.fields.product.memory import remembered
from minerador.fields.product.outline import Outline, short_text
from minerador.fields.product.prices.split import glued_digits, signed_lines, unglue
from minerador.fields.product.prices.tax import tax_bases
from minerador.fields.product.wording import (
    EDGE_MARKS,
    WORD,
    has_class_for,
    is_furniture,
    is_listed_as,
    is_option,
    is_sentence,
    phrases,
    without_fillers,
)
from minerador.money.amounts import PAYABLE, Price, Role, find_prices, parse_amount
from minerador.money.roles import read_wording
from minerador.page.dom import Element
from minerador.page.lines import Line
from minerador.page.visibility import strikes

_MOST_WORDS_IN_LABEL = 22
_MOST_WORDS_AFTER = 14
_SENTENCE_BREAK = re.compile(r"[.!?](?<=[a-zà-ú]{3}.) [A-ZÀ-Ú]")
_FILTER_COUNT = re.compile(r" ?\(\d+\)")
_INSTALMENT_COUNT = re.compile(r"\b\d\d? ?x(?: de| sem juros)* ?$")
_CLOSING_MARK = re.compile(r"[.!)](?= |$)| [-–—|](?= |$)")
_ASIDE = re.compile(r" ?\([^()]*\)\.?$")
_OPENING = re.compile(r"[a-zà]{1,8} \D{0,14}\d")
_MOST_INLINES = 12
_LONGEST_CAPTION = 60


class PriceTag(NamedTuple):
    """The amounts that a line gives for one thing. `label` is the text before them, if that could be a name."""

    line: Line
    text: str
    prices: tuple[Price, ...]
    label: str = ""
    trail: str = ""
    prose: bool = False
    tax: frozenset[str] = frozenset()
    """What the words beside it say of tax."""
    option: str | None = None
    """The size or the like that it is the price of; empty for one that goes unnamed."""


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
    signed = dict(signed_lines(outline.page, country))
    for number, text in signed.items():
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
        above, below = (
            outline.lines[each].text if 0 <= each < len(outline.lines) and each not in signed else ""
            for each in (number - 1, number + 1)
        )
        tags += [_captioned(tag, above, below) for tag in tags_on(line, text, prices)]
    return tags


@remembered
def _prices_in(text: str, country: str | None) -> tuple[Price, ...]:
    return tuple(find_prices(text, country))


def _captioned(tag: PriceTag, above: str, below: str) -> PriceTag:
    """What an amount is for may be said on the line above, and what it includes on the line below."""
    first = tag.prices[0]
    lead = tag.text[: min(first.start, _LONGEST_CAPTION)]
    said = tax_bases(tag.text) if len(tag.text) > first.end - first.start else None
    if not tag.prose and (said := said or (tax_bases(below) if len(below) < _LONGEST_CAPTION else None)):
        tag = tag._replace(tax=said)
    if first.role is Role.OTHER and len(tag.prices) == 2:
        # As in `over $200 (trade) and $60 (retail)`.
        between = tag.text[first.end : tag.prices[1].start].rpartition(")")[2]
        if between in phrases("conjunctions"):
            return tag._replace(prices=(first, _restyled(tag.prices[1], Role.OTHER)))
    if role := _role_by_caption(lead or above, bool(lead)) or (tag.label and _role_by_caption(tag.label, True)):
        return tag._replace(prices=tuple(_restyled(price, role) for price in tag.prices))
    return tag


@remembered
def _role_by_caption(caption: str, is_on_line: bool) -> Role | None:
    if len(caption) >= _LONGEST_CAPTION:
        return None
    if is_listed_as("side_charge", caption):
        return Role.OTHER
    if is_on_line or not is_listed_as("price_caption", caption):
        return None
    return role if (role := read_wording(caption, "").role) not in PAYABLE else None


def _styling(outline: Outline, block: Element, country: str | None) -> _Styling:
    if not len(block):
        return _UNSTYLED
    inlines = outline.inlines(block)
    unglued = dict(glued_digits(block)) if inlines else {}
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
    return _role_by_style(str(element.tag), element.get("class", ""), element.get("style", ""))


@remembered
def _role_by_style(tag: str, classes: str, style: str) -> Role | None:
    classed = (role for role in (Role.OTHER, Role.INSTALMENT, Role.CONDITIONAL) if has_class_for(role, classes))
    return Role.OLD if strikes(tag, classes, style) else next(classed, None)


def _restyled(price: Price, role: Role | None) -> Price:
    return price._replace(role=role) if role and price.role in PAYABLE else price


def tags_on(line: Line, text: str, prices: tuple[Price, ...]) -> Iterator[PriceTag]:
    """One tag for each thing that the line prices: `Tea $2, Coffee $3` gives two."""
    if not any(price.amount for price in prices):
        return
    lead, trail = text[: prices[0].start], text[prices[-1].end :]
    if _FILTER_COUNT.fullmatch(trail) and not lead and prices[-1].role is Role.OTHER:
        return
    if _is_prose(lead, _ASIDE.sub("", trail)) or (text.endswith(".") and is_sentence(text[: prices[-1].start])):
        # A description may close with its price. Its first words name it, or the title above it does.
        if len(prices) > 1 or not (closing := _closing(lead, trail)):
            yield PriceTag(line, text, prices, prose=True)
        else:
            yield PriceTag(line, text, prices, "" if is_sentence(closing[:_LONGEST_CAPTION]) else closing)
        return
    # As in `Contents: 500 g ($4 per kg)`, under a name.
    is_aside = lead.endswith("(") and prices[0].role is Role.UNIT and len(prices) == 1
    label, begun = "" if is_aside else _label(lead), 0
    is_captioned_after = trail.lstrip()[:1].islower() or trail.lstrip().startswith("(")
    for index, (previous, price) in enumerate(pairwise(prices), 1):
        between = text[previous.end : price.start]
        if label and price.role not in (Role.OTHER, Role.CONDITIONAL) and (following := _label(between)):
            runs_on = between.lstrip().startswith(("(", "+")) or following[0].islower()
            if runs_on and (is_captioned_after or not (label[0].islower() or is_option(following))):
                continue
            yield PriceTag(line, text, prices[begun:index], label)
            label, begun = following, index
    yield PriceTag(line, text, prices[begun:], label, trail.strip(EDGE_MARKS))


def _closing(lead: str, trail: str) -> str:
    """The text before a price that has a sentence to itself, as in `Paper garland. Cost £5 per pack.`"""
    marks = list(_CLOSING_MARK.finditer(lead, max(0, len(lead) - _LONGEST_CAPTION)))
    if not marks or trail.count(" ") > 2 or without_fillers(lead[marks[-1].end() :]):
        return ""
    return lead[: marks[-1].start() + 1].rstrip()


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
    caption, _, rest = label.partition(": ")
    label = rest if rest and is_furniture(caption) else label
    if not label or is_option(label):
        return label
    has_word = any(len(word) > 1 and not word.isdigit() for word in WORD.findall(label))
    return label if has_word and not is_furniture(label) else ""
