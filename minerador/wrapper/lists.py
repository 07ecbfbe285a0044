"""Finds every repeated list of a page, and ranks them by how much each looks like the page's main content."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median_low

from minerador.page.dom import Element
from minerador.wrapper.segments import Block, common_shape, lines_of, segmentations
from minerador.wrapper.tree import MONEY, Node, Traits, Tree, build_tree

_FURNITURE_TAGS = frozenset(("nav", "footer", "header"))
_FURNITURE = re.compile(r"nav|menu|footer|sidebar|filter|facet|refine|cookie|modal|carousel|slider|related|faq")
_LEAST_CHARS = 12
_AMPLE_CHARS = 400


@dataclass(frozen=True, eq=False, slots=True)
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
        for lines in _pools(parents):
            for blocks in segmentations(lines):
                shape = common_shape([block.shape for block in blocks])
                if score := weight * _score(blocks, shape, tree.traits):
                    found.append(RecordList(blocks, path, shape, score))
    return sorted(found, key=lambda each: -each.score)


def _pools(parents: Sequence[Node]) -> list[list[Block]]:
    """The lines of the largest parents, each alone, and those of all the parents together."""
    if len(parents) == 1:
        lines = lines_of(parents[0]) if len(parents[0].children) > 1 else []
        return [lines] if len(lines) > 1 else []
    if len(parents) > 8 and all(len(parent.children) == 1 for parent in parents):
        return []  # These are the insides of records, which are found further up.
    each = [lines for parent in parents if (lines := lines_of(parent))]
    if len(each) == 1:
        return [lines for lines in each if len(lines) > 1]
    largest = sorted([lines for lines in each if len(lines) > 2], key=lambda lines: -lines[0].parent.chars)[:2]
    return [*largest, [line for lines in each for line in lines]] if each else []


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
        for (kind, _), family in by_kind.items():
            pending.append(((*path[-7:], kind), _prominence(family[0], weight, tree.root.chars), family))


def _prominence(node: Node, inherited: float, page_chars: int) -> float:
    """Lists count for less in the page's furniture. What holds most of the page is no furniture, whatever its name."""
    if node.hidden:
        return max(0.1, inherited * 0.2)
    if node.tag == "main":
        return max(inherited, 0.8)
    if node.tag in _FURNITURE_TAGS:
        return max(0.1, inherited * 0.25)
    if node.chars < 0.8 * page_chars:
        names = f"{node.kind} {node.element.get('id', '')}".lower()
        if names.startswith("aside") or _FURNITURE.search(names):
            return max(0.1, inherited * 0.45)
    return inherited


def _score(blocks: Sequence[Block], shape: int, traits: Traits) -> float:
    """Text in regular records of several fields. Text counts ever less in one record, so that rows lose to cards."""
    if not shape:
        return 0.0
    usual = median_low([block.chars for block in blocks])
    fits: dict[int, float] = {}
    text = regularity = 0.0
    for block in blocks:
        if (fit := fits.get(block.shape)) is None:
            shared = (block.shape & shape).bit_count()
            # To lack what the others have is worse than to have more.
            fit = fits[block.shape] = (shared / shape.bit_count()) ** 1.5 * (shared / block.shape.bit_count()) ** 0.7
        chars = block.chars
        regularity += fit if 3 * chars >= usual else fit * (3 * chars / usual)
        text += fit * chars / (1 + chars / _AMPLE_CHARS)
    fields = (shape & traits.of_text).bit_count()
    score = text * regularity / len(blocks) * (1 - 1.4 / len(blocks)) * (min(fields, 4) + 0.5) / 4.5
    return score * _signs(blocks, shape, traits)


def _signs(blocks: Sequence[Block], shape: int, traits: Traits) -> float:
    """Records mostly lead somewhere, and often show a picture or a price."""
    weight = 1.0
    linked = [block.linked for block in blocks]
    if 2 * linked.count(0) > len(blocks):
        weight *= 0.5
    if shape & traits.get("img", 0):
        weight *= 1.3
    elif sum(linked) > 0.9 * sum([block.chars for block in blocks]):
        weight *= 0.6
    sample = blocks[len(blocks) // 2]
    if len(sample.nodes) > 1 and sample.tag:
        # Any line of a run could be taken for its first. The right one is more often a link, and set apart.
        weight *= (1 if sample.nodes[0].linked else 0.85) * (1.1 if sample.gap else 1)
    if shape & traits.get(MONEY, 0):
        weight *= 1.5
    parents = len({block.parent for block in blocks})
    if parents > 1:
        # With one to a parent, these are the insides of the records.
        weight *= 0.7 if parents > 0.7 * len(blocks) else 0.9
    return weight
