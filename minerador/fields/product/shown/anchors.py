"""Groups price tags by product: an old price, a new one and its instalments are one anchor."""

from collections.abc import Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from minerador.fields.product.outline import Outline, kind_of
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.shown.entries import Slot, side_prices, slot_of
from minerador.fields.product.shown.titles import Titles
from minerador.money.amounts import Role
from minerador.page.dom import Element

_MOST_LINES_BETWEEN = 3


class Anchor(NamedTuple):
    """The tags of one product. `room` is the lines between the prices of its neighbours."""

    tags: list[PriceTag]
    room: range
    slot: Slot

    @property
    def first(self) -> int:
        return self.tags[0].line.number

    @property
    def last(self) -> int:
        return self.tags[-1].line.number


def find_anchors(outline: Outline, tags: Sequence[PriceTag], titles: Titles) -> tuple[list[Anchor], list[PriceTag]]:
    """The anchors, and the tags in running text that belong to no record."""
    pictures = {image.line for image in outline.page.images if image.element.get("alt")}
    groups: list[list[PriceTag]] = []
    for tag in tags:
        if any(price.role is not Role.OTHER for price in tag.prices):
            if (
                groups
                and _continues(groups[-1], tag, titles, pictures)
                and not _in_next_card(outline, groups[-1][-1], tag)
            ):
                groups[-1].append(tag)
            else:
                groups.append([tag])
    side = side_prices(outline, groups)
    groups = [group for index, group in enumerate(groups) if index not in side]
    runs = [group for group in groups if not group[0].prose]
    starts = [0] + [run[-1].line.number + 1 for run in runs]
    stops = [run[0].line.number for run in runs[1:]] + [len(outline.lines)]
    anchors = [Anchor(run, range(starts[i], stops[i]), slot_of(run[0])) for i, run in enumerate(runs)]
    return anchors, [group[0] for group in groups if group[0].prose]


def _continues(group: list[PriceTag], tag: PriceTag, titles: Titles, pictures: set[int]) -> bool:
    """Whether a tag is one more price of the product before it: nothing that could be a name comes between."""
    between = range(group[-1].line.number + 1, tag.line.number)
    if len(between) > _MOST_LINES_BETWEEN or tag.prose or group[0].prose or titles.of_tag(tag):
        return False
    follows_picture = tag.line.number in pictures and tag.line.element is not group[0].line.element
    return not (follows_picture and slot_of(tag) == slot_of(group[0])) and not any(titles.among(between))


def _in_next_card(outline: Outline, earlier: PriceTag, tag: PriceTag) -> bool:
    """Whether two prices touch only because one card ends with its price and the next begins with its own."""

    def widest(own: PriceTag, other: PriceTag) -> Element:
        block = own.line.element
        apart = takewhile(lambda each: other.line.number not in outline.span(each), islice(block.iterancestors(), 8))
        return [block, *apart][-1]

    one, other = widest(earlier, tag), widest(tag, earlier)
    is_like = kind_of(one) == kind_of(other) and one is not other and bool(one.get("class") or one.tag == "li")
    return is_like and min(len(outline.span(one)), len(outline.span(other))) > 2
