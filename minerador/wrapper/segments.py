"""Cuts the children of a node into records, in each of the ways that might be right."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from statistics import median_low

from minerador.page.dom import Element
from minerador.wrapper.tree import TEXT, Node, likeness

_MOST_CLASSES = 24
_LONGEST_RUN = 16
_RUNNING = frozenset((TEXT, "br"))
_TAG = attrgetter("tag")


class Block:
    """Siblings that belong together: one block element, one line of inline content, or a whole record."""

    __slots__ = ("chars", "gap", "kind", "linked", "nodes", "parent", "shape", "tag")

    def __init__(self, nodes: list[Node], parent: Node, gap: int) -> None:
        self.nodes = nodes
        self.parent = parent
        self.gap = gap
        """How many blank lines and rules stand before it."""
        first = nodes[0]
        self.tag = first.tag if first.breaks else ""
        self.kind = first.kind if first.breaks else ""
        self.shape = self.chars = self.linked = 0
        for node in nodes:
            if not node.hidden:
                self.shape |= node.shape
                self.chars += node.chars
                self.linked += node.linked

    @property
    def elements(self) -> tuple[Element, ...]:
        return tuple(node.element for node in self.nodes if node.tag != TEXT)

    def is_mostly(self, shape: int) -> bool:
        """Whether most of its traits are among those of the shape."""
        return 2 * (self.shape & shape).bit_count() > self.shape.bit_count()


def lines_of(parent: Node) -> list[Block]:
    """The children that hold text, with inline neighbours joined where the parent is running text."""
    if len(parent.children) == 1:
        [child] = parent.children
        return [Block([child], parent, 0)] if child.chars and not child.hidden else []
    running = not _RUNNING.isdisjoint(map(_TAG, parent.children))
    lines: list[Block] = []
    inline: list[Node] = []
    gap = 0
    for child in parent.children:
        if running and not child.breaks:
            inline.append(child)
            continue
        ended = bool(inline)
        if ended:
            if (line := Block(inline, parent, gap)).chars:
                lines.append(line)
                gap = 0
            inline = []
        if child.hidden:
            continue
        if child.chars:
            lines.append(Block([child], parent, gap))
            gap = 0
        elif child.tag != "br" or not ended:
            gap += 1
    if inline and (line := Block(inline, parent, gap)).chars:
        lines.append(line)
    return lines


def segmentations(lines: Sequence[Block]) -> Iterator[list[Block]]:
    """Each class of like lines is tried as the records, and as the first lines of records that span siblings."""
    identical = _identical(lines)
    loose = _classes(lines, identical, _is_akin)
    for members in loose:
        yield _without_strays(_opened([lines[index] for index in members]))
    if len(lines) < 3:
        return
    class_of = {index: number for number, members in enumerate(loose) for index in members}
    after_gaps = [index for index, line in enumerate(lines) if line.gap or index == 0]
    for starts in dict.fromkeys(map(tuple, (*loose, *_classes(lines, identical, _is_twin), after_gaps))):
        if not 2 <= len(starts) <= 0.75 * len(lines):
            continue
        # A start that is followed by its own kind is only a record with a badge, unless the rhythm is strict.
        followed = sum([class_of.get(index + 1, -1) == class_of.get(index) for index in starts])
        if 4 * followed > len(starts) and not _is_rhythmic(starts):
            continue
        if runs := _runs(lines, starts):
            yield _without_strays(runs)


def _is_rhythmic(starts: Sequence[int]) -> bool:
    if len(starts) < 4:
        return False
    strides = Counter([later - earlier for earlier, later in pairwise(starts)])
    return max(strides.values()) >= max(3, 0.8 * strides.total())


def _opened(blocks: list[Block]) -> list[Block]:
    """A box of further records, such as endless scrolling adds, has the shape of one record but is far larger."""
    large = 4 * median_low([block.chars for block in blocks])
    opened = []
    for block in blocks:
        if block.chars > large and len(block.nodes) == 1:
            inner = [line for line in lines_of(block.nodes[0]) if line.kind == blocks[0].kind]
            if len(inner := [line for line in inner if _is_akin(line, blocks[0])]) > 1:
                opened += inner
                continue
        opened.append(block)
    return opened


def _without_strays(blocks: list[Block]) -> list[Block]:
    """Drops what lacks much that the others have. Headings and pagers stand at the ends, which are held tighter."""
    shapes = [block.shape for block in blocks]
    if len(blocks) < 4 or shapes.count(shapes[0]) == len(shapes):
        return blocks
    core = common_shape(shapes, 0.65)
    alike = [likeness(shape, core) for shape in shapes]
    usual = sorted(alike)[len(alike) // 3]

    def strays(index: int, lacking: float) -> bool:
        return alike[index] < 0.85 * usual and (core & ~shapes[index]).bit_count() > lacking * core.bit_count()

    first, last = 0, len(blocks) - 1
    while strays(first, 0.2):
        first += 1
    while strays(last, 0.2):
        last -= 1
    return [blocks[index] for index in range(first, last + 1) if not strays(index, 0.45)]


def _identical(lines: Sequence[Block]) -> list[list[int]]:
    """The indexes of the lines of each kind and shape, the commonest first."""
    groups: dict[tuple[str, int], list[int]] = {}
    for index, line in enumerate(lines):
        groups.setdefault((line.kind, line.shape), []).append(index)
    return sorted(groups.values(), key=len, reverse=True)


def _classes(
    lines: Sequence[Block], identical: list[list[int]], belongs: Callable[[Block, Block], bool]
) -> list[list[int]]:
    """The thesis's equivalence classes, with likeness in place of isomorphism. Common shapes found the classes.

    Only lines with the same tag are asked whether they belong together.
    """
    classes: list[tuple[Block, list[int]]] = []
    for members in identical:
        line = lines[members[0]]
        nearest, best = None, -1.0
        for founder, indexes in classes:
            if (
                founder.tag == line.tag
                and belongs(line, founder)
                and (like := likeness(line.shape, founder.shape)) > best
            ):
                nearest, best = indexes, like
        if nearest:
            nearest += members
        elif len(classes) < _MOST_CLASSES:
            classes.append((line, members.copy()))
    return [sorted(indexes) for _, indexes in classes if len(indexes) > 1]


def _is_twin(one: Block, other: Block) -> bool:
    return likeness(one.shape, other.shape) >= 0.8


def _is_akin(one: Block, other: Block) -> bool:
    """With the same class name, it is enough that one is mostly a part of the other."""
    if one.kind == other.kind and ("." in one.kind or one.kind in ("li", "article")):
        smaller = min(one.shape.bit_count(), other.shape.bit_count())
        if (one.shape & other.shape).bit_count() >= max(5, 0.65 * smaller):
            return True
    return likeness(one.shape, other.shape) >= 0.45


def _runs(lines: Sequence[Block], starts: Sequence[int]) -> list[Block]:
    """Records that reach from each start to the next. Nothing if most would be a single line, or very many."""
    spans = []
    for start, limit in zip(starts, [*starts[1:], len(lines)], strict=True):
        end = start + 1
        while end < limit and lines[end].parent is lines[start].parent:
            end += 1
        spans.append(lines[start:end])
    usual = median_low(map(len, spans[:-1] or spans))
    if not 1 < usual <= _LONGEST_RUN:
        return []
    longest = max(len(span) for span in spans[:-1] or spans if len(span) <= 2 * usual)
    known = common_shape([_union(span[:longest]) for span in spans[:-1] or spans], 0.2)
    solid = sum(any(line.gap for line in span[1:usual]) for span in spans) < len(spans) / 2
    runs = []
    for span in spans:
        if span is spans[-1] or len(span) > longest:
            span = _trimmed(span[:longest], known, solid)
        runs.append(Block([node for line in span for node in line.nodes], span[0].parent, span[0].gap))
    return runs


def _trimmed(span: Sequence[Block], known: int, solid: bool) -> Sequence[Block]:
    """No next record ends this one, so it ends where it stops looking like the others."""
    for index, line in enumerate(span[1:], 1):
        if (solid and line.gap) or not line.is_mostly(known):
            return span[:index]
    return span


def _union(blocks: Iterable[Block]) -> int:
    shape = 0
    for block in blocks:
        shape |= block.shape
    return shape


def common_shape(shapes: Sequence[int], share: float = 0.5) -> int:
    """The traits that more than `share` of the shapes have, judged on an even sample."""
    sample = shapes[:: len(shapes) // 24 + 1]
    if sample.count(sample[0]) == len(sample):
        return sample[0]
    needed = int(share * len(sample))
    # at_least[n] holds the traits seen more than n times so far.
    at_least = [0] * (needed + 1)
    for shape in set(sample):
        count = sample.count(shape)
        for times in range(needed, -1, -1):
            at_least[times] |= shape if times < count else at_least[times - count] & shape
    return at_least[needed]
