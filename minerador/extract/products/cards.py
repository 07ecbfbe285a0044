"""Products from lists and menus: each price is the anchor from which its card, and the name in it, is found."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from minerador.extract.claim import Claim
from minerador.extract.products.details import describe, link_of
from minerador.extract.products.entries import side_prices, slot_of
from minerador.extract.products.merging import DOUBTFUL, IN_LIST, SLOGAN
from minerador.extract.products.outline import Outline, kind_of
from minerador.extract.products.quotes import quote
from minerador.extract.products.sentences import sentence_claims
from minerador.extract.products.tags import Tag
from minerador.extract.products.titles import MAX_NAME, STRONG, Title, Titles
from minerador.extract.products.words import is_a, names_no_product, says
from minerador.page.dom import Element
from minerador.text import tidy
from minerador.values.price import Role

_MOST_LEVELS = 12
_REACH = 60
"""How many lines from its price a name may stand."""
_LOOSE_REACH = 8
_LONE_REACH = 4


class _Anchor(NamedTuple):
    """The tags of one product, and the lines between those of its neighbours."""

    tags: list[Tag]
    room: range

    @property
    def first(self) -> int:
        return self.tags[0].line.number

    @property
    def last(self) -> int:
        return self.tags[-1].line.number


class _Card(NamedTuple):
    title: Title
    lines: range
    in_list: bool


def card_claims(outline: Outline, tags: Sequence[Tag]) -> Iterator[Claim]:
    """The products of the cards, and then what the sentences outside them state."""
    if not tags:
        return
    finder = _CardFinder(outline, tags)
    yield from _anchored_claims(outline, finder)
    yield from sentence_claims(outline.page, finder.prose)


def _anchored_claims(outline: Outline, finder: "_CardFinder") -> Iterator[Claim]:
    for anchor in finder.anchors:
        product, card = quote(anchor.tags), finder.card(anchor)
        if not product or not card or not (name := finder.full_name(card.title)) or names_no_product(name):
            continue
        texts = [outline.lines[number].text for number in card.lines]
        snippet = " | ".join(dict.fromkeys([card.title.line.text[:160], *(tag.text[:160] for tag in anchor.tags[:3])]))
        if (says("job", " ".join(texts)[:600]) and product.unit) or says("no_product", anchor.tags[0].trail):
            continue
        product = replace(product, name=name, url=link_of(outline, card.title.line))
        rest = [n for n in card.lines if n != card.title.line.number and n not in finder.priced]
        product = describe(product, outline, rest, card.title.rest or _described_after(anchor.tags[0]))
        confidence = (IN_LIST if card.in_list else DOUBTFUL) + 0.1 * (card.title.weight >= STRONG)
        if not product.url and says("slogan", name):
            confidence = SLOGAN
        yield Claim("products", product, outline.page, snippet, "list", confidence, card.title.line)


def _described_after(tag: Tag) -> str:
    return tag.trail if tag.label and tag.trail[:1].isupper() and tag.trail.count(" ") > 2 else ""


class _CardFinder:
    def __init__(self, outline: Outline, tags: Sequence[Tag]) -> None:
        self._outline = outline
        self._titles = Titles(outline, len(tags))
        self._labels = Counter(tag.label for tag in tags)
        self._slots = Counter(slot_of(tag) for tag in tags)
        self._heading: Title | None = None
        self._heading_sought_to = -1
        self._by_line = {tag.line.number: tag for tag in tags}
        self._pictures = {image.line for image in outline.page.images if image.element.get("alt")}
        self.priced = self._by_line.keys()
        groups = self._groups([tag for tag in tags if any(price.role is not Role.OTHER for price in tag.prices)])
        side = side_prices(outline, groups)
        groups = [group for index, group in enumerate(groups) if index not in side]
        self.prose = [group[0] for group in groups if group[0].prose]
        self.anchors = self._anchors([group for group in groups if not group[0].prose])

    def card(self, anchor: _Anchor) -> _Card | None:
        """Climb from the price for as long as no other product's price is taken in."""
        best, lines, own = self._label(anchor.tags[0]), range(anchor.first, anchor.last + 1), None
        repeated = self._slots[slot_of(anchor.tags[0])] > 1
        block = anchor.tags[0].line.element
        above = islice(chain([block], block.iterancestors()), _MOST_LEVELS)
        for element in above:
            span = self._outline.span(element)
            is_shared = span.start < anchor.room.start or span.stop > anchor.room.stop
            if is_shared or len(span) > (_REACH * 2 if repeated else _LOOSE_REACH * 3):
                above = chain([element], above)
                break
            if span != lines and (not best or best.weight < STRONG + 1):
                best = self._best(anchor, span, best)
            lines, own = span, element
            if best and not repeated and element.get("class") and self._has_twin(element):
                break
        has_twin = own is not None and self._has_twin(own)
        if has_twin and own is not None and not best:
            best = self._pictured(anchor, own)
        if best and has_twin:
            return _Card(best, lines, True) if self._is_named(anchor, best, True) else None
        if not best or (best.weight < STRONG and best.line.number != anchor.first):
            best, lines = self._among_siblings(anchor, above, best, lines)
        return _Card(best, lines, repeated) if best and self._is_named(anchor, best, repeated) else None

    def full_name(self, title: Title) -> str | None:
        """A size such as `Large` is named after the title above it. Titles must be asked for in page order."""
        if not title.is_variant:
            return title.text
        start = max(self._heading_sought_to + 1, title.line.number - _LOOSE_REACH)
        above = [each for each in self._titles_in(range(start, title.line.number)) if each.weight > 1]
        if above:
            self._heading = max(reversed(above), key=lambda each: min(each.weight, STRONG))
        elif title.line.number - self._heading_sought_to > _LOOSE_REACH:
            self._heading = None
        self._heading_sought_to = title.line.number
        return f"{self._heading.text} {title.text}" if self._heading else None

    def _among_siblings(
        self, anchor: _Anchor, ancestors: Iterator[Element], best: Title | None, lines: range
    ) -> tuple[Title | None, range]:
        """Where a record is a run of siblings, or holds a second price, its name is before the price."""
        for element in ancestors:
            span = self._outline.span(element)
            reach = _REACH if self._slots[slot_of(anchor.tags[0])] > 1 else _LOOSE_REACH
            before = range(max(span.start, anchor.room.start, anchor.first - reach), anchor.first)
            found = self._best(anchor, before, best)
            if found is not best and found:
                best, lines = found, range(found.line.number, max(lines.stop, anchor.last + 1))
            if span.start < before.start or (best and (best.weight >= STRONG or self._runs_on(anchor, span))):
                break
        return best, lines

    def _runs_on(self, anchor: _Anchor, span: range) -> bool:
        """Whether these lines take in the list's next record, so that what lies further out is the list's title."""
        following = self._by_line.get(anchor.room.stop)
        return following is not None and anchor.room.stop in span and slot_of(following) == slot_of(anchor.tags[0])

    def _pictured(self, anchor: _Anchor, element: Element) -> Title | None:
        """A card with no words but its price is named by its picture."""
        alts = (tidy(image.get("alt", "")) for image in islice(element.iter("img"), 3))
        alt = next((alt for alt in alts if " " in alt and not is_a("furniture", alt)), None)
        return Title(alt[:MAX_NAME], anchor.tags[0].line, 1.5) if alt else None

    def _best(self, anchor: _Anchor, lines: range, best: Title | None) -> Title | None:
        def merit(title: Title) -> float:
            distance = anchor.first - title.line.number
            if distance == 0:
                return title.weight + 1.5 * (not title.is_variant)
            # Of equals the first is the name, but a heading far above is a section's.
            return title.weight + (0.02 * distance if 0 < distance < 6 else -0.03 * abs(distance) - (distance < 0))

        return max(chain(filter(None, [best]), self._titles_in(lines)), key=merit, default=None)

    def _titles_in(self, lines: range) -> Iterator[Title]:
        titles = (self._titles.of_line(number) for number in lines if number not in self.priced)
        return (title for title in titles if title and title.weight > 0)

    def _is_named(self, anchor: _Anchor, title: Title, in_list: bool) -> bool:
        """A figure with a caption under it, or a lone amount near some plain text, is no offer."""
        if title.line.number == anchor.first:
            return in_list or title.weight >= STRONG or not anchor.tags[0].trail.count(" ") > 1
        if title.line.number > anchor.first:
            return title.weight >= 3 and in_list
        if not in_list:
            return title.weight >= STRONG and anchor.first - title.line.number <= _LONE_REACH
        return title.weight >= 1 or title.is_variant

    def _has_twin(self, element: Element) -> bool:
        """Whether a nearby sibling of the same kind holds money too."""
        siblings = chain(islice(element.itersiblings(preceding=True), 4), islice(element.itersiblings(), 4))
        spans = (self._outline.span(each)[:_REACH] for each in siblings if kind_of(each) == kind_of(element))
        return any(not self.priced.isdisjoint(span) for span in spans)

    def _label(self, tag: Tag) -> Title | None:
        title = self._titles.of_text(tag.label, tag.line, self._labels[tag.label]) if tag.label else None
        if not title and tag.prices[0].start == 0 and tag.trail[:1].isupper():
            # As in `$25 Haircut`.
            title = self._titles.of_text(tag.trail, tag.line, 1) if tag.line.element.tag == "li" else None
        return title if title and title.weight > 0 else None

    def _groups(self, tags: list[Tag]) -> list[list[Tag]]:
        groups: list[list[Tag]] = []
        for tag in tags:
            if groups and self._continues(groups[-1], tag):
                groups[-1].append(tag)
            else:
                groups.append([tag])
        return groups

    def _anchors(self, groups: list[list[Tag]]) -> list[_Anchor]:
        stops = [group[0].line.number for group in groups[1:]] + [len(self._outline.lines)]
        starts = [0] + [group[-1].line.number + 1 for group in groups]
        return [_Anchor(group, range(start, stop)) for group, start, stop in zip(groups, starts, stops, strict=False)]

    def _continues(self, group: list[Tag], tag: Tag) -> bool:
        """Whether a tag is one more price of the product before it: nothing that could be a name comes between."""
        between = range(group[-1].line.number + 1, tag.line.number)
        if len(between) > 3 or tag.prose or group[0].prose or self._label(tag) or is_a("variant", tag.label):
            return False
        is_next_card = tag.line.number in self._pictures and tag.line.element is not group[0].line.element
        return not (is_next_card and slot_of(tag) == slot_of(group[0])) and not any(self._titles_in(between))
