"""From each price to the card around it, and the name in that card."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from minerador.fields.product.outline import HEADINGS, Outline, kind_of
from minerador.fields.product.shown.anchors import Anchor
from minerador.fields.product.shown.entries import Slot
from minerador.fields.product.shown.titles import MAX_NAME, STRONG, Title, Titles
from minerador.fields.product.wording import is_listed_as, is_sentence
from minerador.page.dom import Element
from minerador.text import tidy

_MOST_LEVELS = 14
# How many lines from its price a name may stand, in a list and otherwise.
_REACH, _LONE_REACH = 60, 4


class Card(NamedTuple):
    anchor: Anchor
    title: Title
    lines: range
    in_list: bool

    @property
    def title_place(self) -> object:
        return "beside" if self.title.line.number == self.anchor.first else kind_of(self.title.line.element)


class CardSearch:
    def __init__(self, outline: Outline, titles: Titles, anchors: Sequence[Anchor]) -> None:
        self._outline = outline
        self._titles = titles
        self._anchors = anchors
        self._slots = Counter(anchor.slot for anchor in anchors)
        self._slot_on = {anchor.first: anchor.slot for anchor in anchors}

    def cards(self) -> list[Card]:
        """The cards that have a name. Those of one list vote on where in a card the name stands."""
        cards = [card for anchor in self._anchors if (card := self._card(anchor))]
        votes: defaultdict[Slot, Counter[object]] = defaultdict(Counter)
        for card in cards:
            # The first card is the likeliest to be wrong.
            votes[card.anchor.slot][card.title_place] += 2 if votes[card.anchor.slot] else 1
        usual = {
            slot: top[0] for slot, places in votes.items() if (top := places.most_common(1)[0])[1] > places.total() / 2
        }
        conformed = (self._conformed(card, usual.get(card.anchor.slot)) for card in cards)
        return [card for card in conformed if _is_named(card, self._slots[card.anchor.slot])]

    def _card(self, anchor: Anchor) -> Card | None:
        """Climb from the price for as long as no other product's price is taken in."""
        block, repeated = anchor.tags[0].line.element, self._slots[anchor.slot] > 1
        above = [block, *islice(block.iterancestors(), _MOST_LEVELS)]
        best, lines, height = self._titles.of_tag(anchor.tags[0]), range(anchor.first, anchor.last + 1), 0
        if best and (heading := self._heading_over(anchor, best)):
            return Card(anchor, heading._replace(rest=best.text), range(heading.line.number, lines.stop), repeated)
        for element in above:
            span = self._outline.span(element)
            if span.start < anchor.room.start or span.stop > anchor.room.stop or len(span) > 2 * _REACH:
                break
            if span != lines:
                best = _best(anchor, self._titles.among(span), best)
            lines, height = span, height + 1
            if best and not repeated and (best.weight >= STRONG or (element.get("class") and self._has_twin(element))):
                break
        if height and self._has_twin(above[height - 1]) and (best := best or _pictured(anchor, above[height - 1])):
            return Card(anchor, best, lines, True)
        if not best or (best.weight < STRONG and best.line.number != anchor.first):
            best = self._before(anchor, above[height:], best)
        best = best and self._below_section(anchor, best)
        return Card(anchor, best, range(min(lines.start, best.line.number), lines.stop), repeated) if best else None

    def _below_section(self, anchor: Anchor, title: Title) -> Title:
        """A heading that the next price is under too is the section's, if a lesser one stands nearer."""
        lines = self._outline.lines
        if title.line.element.tag not in HEADINGS or anchor.room.stop >= len(lines):
            return title
        nearer = self._titles.among(range(title.line.number + 1, anchor.first))
        lesser = next((each for each in nearer if each.line.element.tag in HEADINGS and not each.is_variant), None)
        return lesser if lesser and title.line in self._outline.headings_over(lines[anchor.room.stop]) else title

    def _heading_over(self, anchor: Anchor, label: Title) -> Title | None:
        """A price may end a description, which the heading just above names."""
        describes = label.weight < 2 and (label.text.count(" ") > 4 or label.text[0].islower())
        above = self._titles.among(range(max(anchor.room.start, anchor.first - 1), anchor.first))
        return next((title for title in above if title.weight >= STRONG), None) if describes else None

    def _before(self, anchor: Anchor, ancestors: list[Element], best: Title | None) -> Title | None:
        """Where a record is a run of siblings, or holds a second price, its name is before the price."""
        farthest = max(anchor.room.start, anchor.first - (_REACH if self._slots[anchor.slot] > 1 else _LONE_REACH))
        list_goes_on = self._slot_on.get(anchor.room.stop) == anchor.slot
        for element in ancestors:
            span = self._outline.span(element)
            best = _best(anchor, self._titles.among(range(max(span.start, farthest), anchor.first)), best)
            # Outside the element that holds the next record too, there is only the title of the list.
            if span.start <= farthest or (
                best and (best.weight >= STRONG or (list_goes_on and anchor.room.stop in span))
            ):
                break
        return best

    def _conformed(self, card: Card, place: object) -> Card:
        """The first record of a section would otherwise take the section's heading for its name."""
        anchor = card.anchor
        if not card.in_list and anchor.first - card.title.line.number > 2 and " " in anchor.tags[0].label:
            place = "beside"
        if place is None or card.title_place == place:
            return card
        if place == "beside":
            title = self._titles.of_tag(anchor.tags[0])
        else:
            start = max(anchor.room.start, min(card.title.line.number + 1, anchor.first - _LONE_REACH))
            above = self._titles.among(range(start, anchor.first))
            title = _best(anchor, (each for each in above if kind_of(each.line.element) == place), None)
        if not title or title.is_variant:
            return card
        return card._replace(title=title, lines=range(title.line.number, card.lines.stop))

    def _has_twin(self, element: Element) -> bool:
        """Whether a nearby sibling of the same kind holds money too."""
        siblings = chain(islice(element.itersiblings(preceding=True), 4), islice(element.itersiblings(), 4))
        spans = (self._outline.span(each)[:_REACH] for each in siblings if kind_of(each) == kind_of(element))
        return any(not self._titles.priced.isdisjoint(span) for span in spans)


def _best(anchor: Anchor, titles: Iterable[Title], inner: Title | None) -> Title | None:
    """The likeliest name. One found nearer the price, `inner`, keeps its place against an equal."""

    def merit(title: Title) -> float:
        distance = anchor.first - title.line.number
        if distance == 0:
            return title.weight + 1.5 * (not title.is_variant)
        # Of equals the first is the name, but a heading far above is a section's.
        nearness = 0.02 * distance if 0 < distance < 6 else -0.03 * abs(distance) - (distance < 0)
        return title.weight + nearness + 0.4 * (inner is not None and title is inner and title.weight >= 3)

    return max(chain(filter(None, [inner]), titles), key=merit, default=None)


def _pictured(anchor: Anchor, element: Element) -> Title | None:
    """A card with no words but its price is named by its picture."""
    alts: Iterator[str] = (tidy(image.get("alt", "")) for image in islice(element.iter("img"), 3))
    alt = next((alt for alt in alts if " " in alt and not is_listed_as("furniture", alt)), None)
    return Title(alt[:MAX_NAME], anchor.tags[0].line, 1.5) if alt else None


def _is_named(card: Card, alike: int) -> bool:
    """A figure or two with captions under them, or a lone amount in a sentence or near plain text, is no offer."""
    title, distance = card.title, card.anchor.first - card.title.line.number
    tag = card.anchor.tags[0]
    if not card.in_list and is_sentence(f"{tag.label} {tag.trail if distance else ''}"):
        return False
    if not card.in_list and is_sentence(title.text) and ("?" in title.text or title.text.count(" ") > 4):
        return False
    if distance == 0:
        return card.in_list or title.weight >= STRONG or card.anchor.tags[0].trail.count(" ") < 2
    if not card.in_list:
        opens_card = title.line.number - card.lines.start < 2 and card.lines.stop - card.anchor.last < _LONE_REACH
        reach = 3 * _LONE_REACH if opens_card and not card.anchor.tags[0].label else _LONE_REACH
        return title.weight >= STRONG and 0 < distance <= reach
    if distance < 0:
        return title.weight >= 3 or (title.weight >= 1.5 and (alike > 2 or len(card.lines) > 3))
    return title.weight >= 1 or title.is_variant
