"""Keeps one price for each record of a list whose records show several, such as other sellers' or a subscriber's."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from minerador.extract.products.outline import Outline, kind_of
from minerador.extract.products.tags import Tag
from minerador.page.dom import Element
from minerador.wrapper.lists import find_lists

_LEAST_RECORDS = 3
_MOST_LISTS = 10

Slot = tuple[object, ...]


def slot_of(tag: Tag) -> Slot:
    """The place that a price has in its card, which is the same in every card of a list."""
    parent = tag.line.element.getparent()
    return kind_of(tag.line.element), None if parent is None else parent.tag


def side_prices(outline: Outline, groups: Sequence[list[Tag]]) -> set[int]:
    """The indexes of the groups of tags that share a record with its main price."""
    slots = [slot_of(group[0]) for group in groups]
    usual = Counter(slots)
    # The wrapper is costly, and needed only where a list's prices take turns with others.
    turns = Counter(pair for pair in pairwise(slots) if pair[0] != pair[1])
    if turns.total() < 2 * _LEAST_RECORDS:
        return set()
    side: set[int] = set()
    for members in _records(outline, groups):
        # A place that repeats inside a record makes it a section or a card of sizes, whose prices all count.
        if len({slots[index] for index in members}) == len(members):
            main = max(members, key=lambda i: (not groups[i][0].prose, usual[slots[i]], not groups[i][0].label))
            side.update(index for index in members if index != main and usual[slots[main]] >= _LEAST_RECORDS)
    return side


def _records(outline: Outline, groups: Sequence[list[Tag]]) -> Iterator[list[int]]:
    """The groups in each record of the page's priced lists. Of lists that overlap, the wrapper's first counts."""
    numbers = [group[0].line.number for group in groups]
    taken: set[int] = set()

    def inside(element: Element) -> range:
        span = outline.span(element)
        return range(bisect_left(numbers, span.start), bisect_left(numbers, span.stop))

    for found in find_lists(outline.page.root)[:_MOST_LISTS]:
        records = [members for record in found.records if (members := [i for each in record for i in inside(each)])]
        if len(records) >= _LEAST_RECORDS and all(map(taken.isdisjoint, records)):
            taken.update(*records)
            yield from records
