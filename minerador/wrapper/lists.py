"""Finds every repeated list of a page, and ranks them by how much each looks like the page's main content."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from minerador.page.dom import Element
from minerador.wrapper.segments import Block, common_shape, lines_of, segmentations
from minerador.wrapper.tree import MONEY, Node, Tree, build_tree, likeness

_FURNITURE_TAGS = frozenset(("nav", "footer", "header", "aside"))
_FURNITURE = re.compile(r"nav|menu|footer|sidebar|filter|facet|refine|cookie|modal|carousel|slider|related|faq", re.I)
_LEAST_CHARS = 12


@dataclass(frozen=True, eq=False)
class RecordList:
    blocks: Sequence[Block]
    path: tuple[str, ...]
    """The kinds of the records' nearest ancestors, outermost first."""
    shape: int
    score: float

    @property
    def records(self) -> list[tuple[Element, ...]]:
        """The sibling elements of each record. Text between them is in their tails."""
        return [block.elements for block in self.blocks]


def find_lists(root: Element) -> list[RecordList]:
    """The lists of a page, best first. Lists may overlap: a grid is found by its cards and by its rows."""
    return lists_of(build_tree(root))


def lists_of(tree: Tree) -> list[RecordList]:
    found = []
    for path, weight, parents in families(tree):
        each = [lines_of(parent) for parent in parents]
        pools = [lines for lines in each if len(lines) > 2 or len(each) == 1]
        if len(each) > 1:
            pools = sorted(pools, key=len, reverse=True)[:3] + [[line for lines in each for line in lines]]
        for lines in pools:
            if len(lines) > 1:
                for blocks in segmentations(lines):
                    shape = common_shape([block.shape for block in blocks])
                    found.append(RecordList(blocks, path, shape, weight * _score(blocks, shape, tree)))
    return sorted(found, key=lambda each: -each.score)


def families(tree: Tree) -> Iterator[tuple[tuple[str, ...], float, list[Node]]]:
    """Nodes that are reached by the same kinds of ancestor, in page order: the rows of a grid are one family."""
    pending: list[tuple[tuple[str, ...], float, list[Node]]] = [((), 1.0, [tree.root])]
    while pending:
        path, weight, parents = pending.pop()
        yield path, weight, parents
        by_kind: dict[tuple[str, bool], list[Node]] = {}
        for parent in parents:
            for child in parent.children:
                if child.children and (child.chars >= _LEAST_CHARS or child.hidden or not child.chars):
                    by_kind.setdefault((child.kind, child.hidden), []).append(child)
        for (kind, hidden), family in by_kind.items():
            pending.append(((*path[-7:], kind), min(weight, _prominence(family[0], hidden)), family))


def _prominence(node: Node, hidden: bool) -> float:
    if hidden or node.tag in _FURNITURE_TAGS:
        return 0.2
    return (
        0.5 if node.tag not in ("body", "html") and _FURNITURE.search(node.kind + node.element.get("id", "")) else 1.0
    )


def _score(blocks: Sequence[Block], shape: int, tree: Tree) -> float:
    total = 0.0
    for block in blocks:
        total += block.chars / (1 + block.chars / 400) * likeness(block.shape, shape) ** 2
    fields = (shape & tree.traits.of_text).bit_count()
    total *= (1 - 1 / len(blocks)) * (min(fields, 5) + 0.5) / 5
    if 2 * sum(bool(block.linked) for block in blocks) < len(blocks):
        total *= 0.5
    if shape & tree.traits.get("img", 0):
        total *= 1.3
    if 2 * sum(bool(block.shape & tree.traits.get(MONEY, 0)) for block in blocks) > len(blocks):
        total *= 1.5
    if 1 < len({block.parent for block in blocks}) > 0.7 * len(blocks):
        total *= 0.8
    return total
