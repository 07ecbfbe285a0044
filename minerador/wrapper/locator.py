"""Chooses the main list of a site's pages, and knows it again on other pages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from minerador.page.dom import Element
from minerador.wrapper.lists import RecordList, families, lists_of
from minerador.wrapper.segments import Block, lines_of
from minerador.wrapper.tree import Tree, build_tree

_LEAST_FIT = 0.45
_PROPOSALS = 6
_BOILERPLATE_WEIGHT = 0.2
# A page that lacks the common list gives its own, if that scores this share of the common list's mean.
_STAND_IN_SHARE = 0.4


@dataclass(frozen=True)
class PageLists:
    tree: Tree
    lists: Sequence[RecordList]

    @classmethod
    def of(cls, root: Element) -> "PageLists":
        tree = build_tree(root)
        return cls(tree, lists_of(tree))


@dataclass(frozen=True)
class Locator:
    """The ancestors of a list, and the traits that most of its records have."""

    path: tuple[str, ...]
    traits: frozenset[str]

    def locate(self, page: PageLists) -> RecordList | None:
        shape = page.tree.traits.shape_of(self.traits)
        ranks = {
            found: (found.path == self.path, found.score * fit**3 * nearness)
            for found in page.lists
            if found.shape & shape
            and (fit := self._fit(found.shape, shape)) >= _LEAST_FIT
            and (nearness := self._nearness(found.path))
        }
        best = max(ranks, key=ranks.__getitem__, default=None)
        if best is not None and best.path == self.path:
            return best
        lone = next(self._lone_records(page.tree, shape), None)
        return best if lone is None or (best is not None and _holds(lone, best)) else lone

    def _fit(self, found: int, shape: int) -> float:
        shared = (found & shape).bit_count()
        return shared / (len(self.traits) + found.bit_count() - shared) if shared else 0.0

    def _nearness(self, path: tuple[str, ...]) -> float:
        """Small changes around the list are forgiven, but the same cards elsewhere on the page are another list."""
        if path == self.path:
            return 1.0
        shared = (Counter(path) & Counter(self.path)).total() / max(len(path), len(self.path))
        return shared / 2 if shared >= 0.6 else 0.0

    def _lone_records(self, tree: Tree, shape: int) -> Iterator[RecordList]:
        """The last page of a list may hold one record, which repeats nothing."""
        for path, _, parents in families(tree):
            if path != self.path:
                continue
            for parent in parents:
                for belongs, lines in groupby(lines_of(parent), lambda line: line.is_mostly(shape)):
                    block = Block([node for line in lines for node in line.nodes], parent, 0)
                    if belongs and self._fit(block.shape, shape) >= 0.6:
                        yield RecordList([block], path, block.shape, 0.0)


def _holds(outer: RecordList, inner: RecordList) -> bool:
    parent = inner.blocks[0].parent.element
    return not {parent, *parent.iterancestors()}.isdisjoint(outer.blocks[0].elements)


def choose_locator(pages: Sequence[PageLists]) -> tuple[Locator, list[Sequence[Block]]] | None:
    """The list that scores best over all the pages, and its records on each."""
    pages = _discount_boilerplate(pages)
    proposals = sorted(((found, page) for page in pages for found in page.lists[:2]), key=lambda pair: -pair[0].score)[
        : _PROPOSALS if len(pages) > 1 else 1
    ]
    locators = dict.fromkeys(Locator(found.path, page.tree.traits.names(found.shape)) for found, page in proposals)
    located = {locator: [locator.locate(page) for page in pages] for locator in locators}
    totals = {locator: sum(found.score for found in lists if found) for locator, lists in located.items()}
    if not any(totals.values()):
        return None
    best = max(totals, key=totals.__getitem__)
    least = _STAND_IN_SHARE * totals[best] / sum(found is not None for found in located[best])
    chosen = [
        found or next((own for own in page.lists[:1] if own.score >= least), None)
        for found, page in zip(located[best], pages, strict=True)
    ]
    return best, [found.blocks if found else () for found in chosen]


def _discount_boilerplate(pages: Sequence[PageLists]) -> Sequence[PageLists]:
    """A list that is the same on most of the pages is a menu or a footer."""
    if len(pages) == 1:
        return pages
    outlines = [[tuple([block.chars for block in found.blocks]) for found in page.lists] for page in pages]
    counts = Counter(outline for page in outlines for outline in set(page))
    discounted = []
    for page, page_outlines in zip(pages, outlines, strict=True):
        lists = [
            replace(found, score=found.score * _BOILERPLATE_WEIGHT)
            if 2 * counts[outline] > len(pages) and len(set(outline)) > 1
            else found
            for found, outline in zip(page.lists, page_outlines, strict=True)
        ]
        discounted.append(PageLists(page.tree, sorted(lists, key=lambda found: -found.score)))
    return discounted
