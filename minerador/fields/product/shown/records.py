"""Keeps one price for each record of a list whose records show several, such as other sellers' or a subscriber's."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence

from minerador.fields.product.outline import Outline, kind_of
from minerador.fields.product.prices.tags import PriceTag
from minerador.page.dom import Element
from minerador.page.lines import Line
from minerador.wrapper.lists import find_lists

_LEAST_RECORDS = 3
_MOST_LISTS = 10

Slot = tuple[object, ...]


def slot_of(tag: PriceTag) -> Slot:
    """The place that a price has in its card, which is the same in every card of a list."""
    parent = tag.line.element.getparent()
    return kind_of(tag.line.element), None if parent is None else parent.tag


def main_and_side_prices(outline: Outline, groups: list[list[PriceTag]]) -> tuple[list[list[PriceTag]], list[PriceTag]]:
    """The groups of tags that stay, and the tags that share a record with its main price."""
    slots = [slot_of(group[0]) for group in groups]
    usual = Counter(slots)
    # On every page the record finder would add a quarter to the time. It is needed where unlike prices take turns.
    turns = [index for index in range(1, len(slots)) if slots[index - 1] != slots[index]]
    if len(turns) < 2 * _LEAST_RECORDS or len({(slots[index - 1], slots[index]) for index in turns}) == len(turns):
        return groups, []
    region = _around(outline, groups[turns[0] - 1][0].line, groups[turns[-1]][0].line)
    side: set[int] = set()
    for members in _records(outline, region, groups):
        # A place that repeats inside a record makes it a section or a card of sizes, whose prices all count.
        if len({slots[index] for index in members}) == len(members):
            main = max(members, key=lambda i: (not groups[i][0].prose, usual[slots[i]], not groups[i][0].label))
            side.update(index for index in members if index != main and usual[slots[main]] >= _LEAST_RECORDS)
    main_groups = [group for index, group in enumerate(groups) if index not in side]
    return main_groups, [tag for index in side for tag in groups[index]]


def _around(outline: Outline, first: Line, last: Line) -> Element:
    """The innermost element that holds both lines."""
    holders = (each for each in first.element.iterancestors() if last.number in outline.span(each))
    return next(holders, outline.page.root)


def _records(outline: Outline, region: Element, groups: Sequence[list[PriceTag]]) -> Iterator[list[int]]:
    """The groups in each record of a region's priced lists. Of lists that overlap, the finder's first counts."""
    numbers = [group[0].line.number for group in groups]
    taken: set[int] = set()

    def inside(element: Element) -> range:
        span = outline.span(element)
        return range(bisect_left(numbers, span.start), bisect_left(numbers, span.stop))

    for found in find_lists(region)[:_MOST_LISTS]:
        records = [members for record in found.records if (members := [i for each in record for i in inside(each)])]
        if len(records) >= _LEAST_RECORDS and all(map(taken.isdisjoint, records)):
            taken.update(*records)
            yield from records
