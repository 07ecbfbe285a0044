"""The part of a page that is about its own product: from the title to where other products begin."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple

from minerador.fields.claim import Claim
from minerador.fields.product.outline import HEADINGS, Outline, kind_of
from minerador.fields.product.prices.quote import quote
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.settle import words_of
from minerador.fields.product.shown.details import labelled
from minerador.fields.product.value import Product
from minerador.fields.product.wording import has_word_for, is_listed_as
from minerador.page.dom import Element
from minerador.page.lines import Line
from minerador.page.visibility import is_hidden

# How many lines after the title each may stand.
PRICE_REACH = 30
DETAIL_REACH = 150
LINES_ABOVE = 12
LONGEST_CAPTION = 60
_CARD_LINES = 5
_SIBLINGS_ASKED = 20
_BUTTON_TYPES = ("submit", "button", "image")
_IDENTIFIER = re.compile(r"[a-z]+_\w+")
_UNLINKED = "it is an unlinked amount on another product's page"


class Button(NamedTuple):
    line: int
    is_enabled: bool


@dataclass(frozen=True)
class Area:
    outline: Outline
    title: Line | None
    tags: Sequence[PriceTag]
    """All those of the page."""
    listed: Sequence[Claim]
    prices: Sequence[PriceTag] = ()
    """The first run of prices under the title."""

    @property
    def start(self) -> int:
        return self.title.number if self.title else 0

    @cached_property
    def quote(self) -> Product | None:
        return quote(self.prices)

    @property
    def above(self) -> list[Line]:
        return self.outline.lines[max(0, self.start - LINES_ABOVE) : self.start]

    @property
    def details(self) -> list[Line]:
        """Tables of details may follow other products."""
        return self.outline.lines[self.start : self.start + DETAIL_REACH]

    @cached_property
    def lines(self) -> list[Line]:
        lines = self.details if self.title else []
        return list(takewhile(lambda line: line.number == self.start or not heads_other_goods(line), lines))

    @cached_property
    def box(self) -> Element:
        """The nearest element around all its lines."""
        around = self.lines[0].element.iterancestors() if self.lines else ()
        return next(
            (each for each in around if self.lines[-1].number in self.outline.span(each)), self.outline.page.root
        )

    @cached_property
    def captions(self) -> list[Line]:
        """Its short lines, and the captions of buttons that are `<input>`s, which have no line of their own."""
        found = [line for line in self.lines[1:] if len(line.text) < LONGEST_CAPTION]
        for field in self.box.iter("input") if self.lines else ():
            if field.get("type") in _BUTTON_TYPES and self.holds(number := line_before(self.outline, field)):
                found.append(Line(field.get("value") or field.get("alt") or "", field, number))
        return sorted(found, key=lambda line: line.number)

    @cached_property
    def buttons(self) -> list[Button]:
        """The ways to buy, in their order, less those on the cards of other products."""
        cards = [claim.line.number for claim in self.listed if claim.line and claim.value.url and _is_entry(claim)]
        return [
            Button(line.number, not is_disabled(line.element))
            for line in self.captions
            if says_buy(line.text)
            and self.is_seen(line.element)
            and not any(self.start < card < line.number <= card + _CARD_LINES for card in cards)
        ]

    def holds(self, number: int) -> bool:
        return bool(self.lines) and self.start <= number <= self.lines[-1].number

    def is_seen(self, element: Element) -> bool:
        """What hides the title too is a wrapper that a script reveals."""
        own = takewhile(lambda each: self.start not in self.outline.span(each), (element, *element.iterancestors()))
        return not any(map(is_hidden, own))

    def other_products(self, own: Sequence[Claim]) -> list[Claim]:
        """What the page lists, less this product and its variants read again."""
        numbers = [line.number for line in (self.title, *(tag.line for tag in self.prices)) if line]
        read = range(min(numbers, default=0), max(numbers, default=-1) + 1)
        told: dict[object, frozenset[str]] = {}
        for row in (claim.value for claim in own if claim.value.group):
            told[row.price] = told.get(row.price, frozenset()) | words_of(f"{row.name} {row.features}")
        of_variants = frozenset[str]().union(*told.values())

        def is_repeat(claim: Claim) -> bool:
            words = words_of(claim.value.name)
            is_variant = words <= of_variants or 2 * len(words & told.get(claim.value.price, frozenset())) >= len(words)
            # The maker's name, just over the title, is often a link.
            start = read.start - _CARD_LINES * (claim.value.price == own[0].value.price)
            return bool(claim.line and start <= claim.line.number < read.stop) or (is_variant and not claim.value.url)

        others = [claim for claim in self.listed if not is_repeat(claim)]
        alike = Counter(map(_look_of, others))
        return [
            claim.refused(None if self._is_other_product(claim, own, alike[_look_of(claim)] > 1) else _UNLINKED)
            for claim in others
        ]

    def _is_other_product(self, claim: Claim, own: Sequence[Claim], has_twin: bool) -> bool:
        """Around a button stand the prices of delivery, warranties and subscriptions, and the product's own again."""
        if claim.value.url:
            return True
        if _IDENTIFIER.fullmatch(claim.value.name or ""):
            return False
        if not has_twin and ("stated_price" in own[0].signs or claim.value.price == own[0].value.price):
            return False
        is_card = _is_entry(claim) and ((has_twin and "marked_as_title" in claim.signs) or self.sells_many)
        return is_card or "in_table" in claim.signs or not self.buttons

    @property
    def sells_many(self) -> bool:
        """A product's page may repeat its button once, in a bar that stays in view."""
        return len(self.buttons) > 2


def area_of(
    outline: Outline, title: Line | None, tags: Sequence[PriceTag], listed: Sequence[Claim], is_stated: bool
) -> Area:
    area = Area(outline, title, tags, listed)
    near = [
        tag
        for tag in tags
        if not tag.prose
        and (area.holds(tag.line.number) or 0 < area.start - tag.line.number <= 3 * is_stated)
        and quote([tag])
    ]
    near = [tag for tag in near if tag.line.number >= area.start] or near
    if not title or not near:
        return area
    first = near[0].line.number
    # Far from the title only a button vouches for a price, and not against the markup.
    is_vouched = not is_stated and any(0 <= button.line - first <= LINES_ABOVE for button in area.buttons)
    if first >= area.start + PRICE_REACH and not is_vouched:
        return area
    if not _has_code(outline, title) and _priced_as_entry(area, title, near[0], is_stated):
        return area
    return replace(area, prices=list(_first_run(near)))


def line_before(outline: Outline, element: Element) -> int:
    """The number of the last line that starts before an element which has no line of its own."""
    for each in (element, *element.iterancestors()):
        for before in islice(each.itersiblings(preceding=True), _SIBLINGS_ASKED):
            if span := outline.span(before):
                return span[-1]
        if (above := each.getparent()) is not None and (span := outline.span(above)):
            return span[0] if outline.lines[span[0]].element is above else span[0] - 1
    return 0


def heads_other_goods(line: Line) -> bool:
    return len(line.text) < LONGEST_CAPTION and has_word_for("offer.other_goods", line.text)


def says_buy(text: str) -> bool:
    return len(text) < LONGEST_CAPTION and (has_word_for("buying", text) or is_listed_as("offer.buy", text))


def is_disabled(element: Element) -> bool:
    around = (element, *islice(element.iterancestors("button"), 1))
    return any(
        each.get("disabled") is not None
        or each.get("aria-disabled") == "true"
        or "disabled" in each.get("class", "").split()
        for each in around
    )


def _first_run(tags: Sequence[PriceTag]) -> Iterator[PriceTag]:
    last = tags[0].line.number
    for tag in tags[:4]:
        if tag.line.number - last <= 2:
            last = tag.line.number
            yield tag


def _priced_as_entry(area: Area, title: Line, tag: PriceTag, is_stated: bool) -> bool:
    """Whether the price belongs to an entry of a list under the title, such as a related product."""
    lined = [(claim.line, claim) for claim in area.listed if claim.line]
    entries = [(line, claim) for line, claim in lined if _is_entry(claim)]
    if not is_stated and len({line for line, _ in entries if line.element.tag == title.element.tag == "h1"}) > 1:
        return True
    if not tag.label and area.outline.lines[tag.line.number - 1].text == title.text and title.element.tag == "h1":
        return False
    headed = (line for line, _ in lined if line.element.tag in HEADINGS)
    if not is_stated and any(title.number < line.number == tag.line.number - 1 for line in headed):
        return True
    amounts = {price.amount for price in tag.prices}
    owners = [
        claim
        for line, claim in entries
        if title.number < line.number <= tag.line.number + 1
        and not amounts.isdisjoint((claim.value.price, claim.value.old_price))
    ]
    # A list with no links, on a page with a button or two, is one of sizes or of ways to pay.
    is_own_page = is_stated or (area.buttons and not area.sells_many)
    return len(entries) > 2 and any(claim.value.url or not is_own_page for claim in owners)


def _look_of(claim: Claim) -> object:
    return claim.line and kind_of(claim.line.element)


def _is_entry(claim: Claim) -> bool:
    return "in_list" in claim.signs


def _has_code(outline: Outline, title: Line) -> bool:
    around = outline.lines[max(0, title.number - LINES_ABOVE) : title.number + 3]
    return any(labelled("sku", [line.text for line in around]))
