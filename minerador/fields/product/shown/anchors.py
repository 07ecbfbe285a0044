"""Groups price tags by product: an old price, a new one, its instalments and its sizes are one anchor."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from minerador.fields.product.outline import Outline, kind_of
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.shown.names import Names
from minerador.fields.product.shown.records import Slot, main_and_side_prices, slot_of
from minerador.money.amounts import Role
from minerador.page.dom import Element

_MOST_LINES_BETWEEN = 3
_LEAST_LIST = 3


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


def find_anchors(outline: Outline, tags: Sequence[PriceTag], names: Names) -> tuple[list[Anchor], list[PriceTag]]:
    """The anchors, and the tags in running text that belong to no record."""
    groups, side = main_and_side_prices(outline, _grouped(outline, tags, names))
    slots = Counter(slot_of(tag) for group in groups for tag in group)
    for group in groups:
        # A title may hold an amount, while the price stands where those of the other cards do.
        is_odd = len(group) > 1 and slots[slot_of(group[-1])] >= _LEAST_LIST * slots[slot_of(group[0])]
        if is_odd and _is_title(group[0], names):
            side.append(group.pop(0))
    for tag in side:
        if _is_title(tag, names):
            names.unprice(tag)
    runs = [group for group in groups if not group[0].prose]
    starts = [0] + [run[-1].line.number + 1 for run in runs]
    stops = [run[0].line.number for run in runs[1:]] + [len(outline.lines)]
    anchors = [Anchor(run, range(starts[i], stops[i]), slot_of(run[0])) for i, run in enumerate(runs)]
    return anchors, [group[0] for group in groups if group[0].prose]


def _is_title(tag: PriceTag, names: Names) -> bool:
    return bool((name := names.of_tag(tag)) and name.is_set_off)


def _grouped(outline: Outline, tags: Sequence[PriceTag], names: Names) -> list[list[PriceTag]]:
    pictures = {image.line for image in outline.page.images if image.element.get("alt")}
    options = Counter(tag.option for tag in tags)
    groups: list[list[PriceTag]] = []
    for tag in tags:
        if all(price.role is Role.OTHER for price in tag.prices):
            if _is_title(tag, names) and outline.links_on(tag.line.number):
                names.unprice(tag)
            continue
        group = groups[-1] if groups else None
        # After an entry with a name of its own, an option that no other entry has is the next entry.
        is_entry = group and tag.option and options[tag.option] == 1 and tag.line is not group[-1].line
        if (
            group
            and not (is_entry and names.of_tag(group[0]) and slot_of(tag) == slot_of(group[0]))
            and _continues(group, tag, names, pictures)
            and (tag.option or not _in_next_card(outline, group[-1], tag))
        ):
            group.append(tag)
        else:
            groups.append([tag])
    return groups


def _continues(group: list[PriceTag], tag: PriceTag, names: Names, pictures: set[int]) -> bool:
    """Whether a tag is one more price of the product before it: nothing that could be a name comes between."""
    between = range(group[-1].line.number + 1, tag.line.number - bool(tag.option and not tag.label))
    if len(between) > _MOST_LINES_BETWEEN or tag.prose or group[0].prose:
        return False
    is_for_members = tag.prices[0].role is Role.CONDITIONAL and not names.of_tag(group[-1])
    is_new_price = tag.line is group[-1].line and all(price.role is Role.OLD for price in group[-1].prices)
    if (names.of_tag(tag) and not is_for_members and not is_new_price) or (
        tag.option and tag.option == group[0].option
    ):
        return False
    follows_picture = tag.line.number in pictures and tag.line.element is not group[0].line.element
    return not (follows_picture and slot_of(tag) == slot_of(group[0])) and not any(names.among(between))


def _in_next_card(outline: Outline, earlier: PriceTag, tag: PriceTag) -> bool:
    """Whether two prices touch only because one card ends with its price and the next begins with its own."""

    def widest(own: PriceTag, other: PriceTag) -> Element:
        block = own.line.element
        apart = takewhile(lambda each: other.line.number not in outline.span(each), islice(block.iterancestors(), 8))
        return [block, *apart][-1]

    one, other = widest(earlier, tag), widest(tag, earlier)
    sizes = {len(outline.span(one)), len(outline.span(other))}
    is_like = kind_of(one) == kind_of(other) and bool(one.get("class") or one.tag == "li" or len(sizes) == 1)
    return is_like and one is not other and min(sizes) > 2
