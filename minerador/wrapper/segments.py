"""Cuts the children of a node into records, in each of the ways that might be right."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import median_low

from minerador.page.dom import Element
from minerador.wrapper.tree import TEXT, Node, likeness

_LOOSE, _TIGHT = 0.45, 0.8
_MOST_CLASSES = 24
_LONGEST_RUN = 16


class Block:
    """Siblings that belong together: one block element, one line of inline content, or a whole record."""

    __slots__ = ("chars", "gap", "linked", "nodes", "parent", "shape", "tag")

    def __init__(self, nodes: list[Node], parent: Node, gap: int) -> None:
        self.nodes = nodes
        self.parent = parent
        self.gap = gap
        """How many blank lines and rules stand before it."""
        self.tag = nodes[0].tag if nodes[0].breaks else ""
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
    running = any(child.tag in (TEXT, "br") for child in parent.children)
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
    tried: set[tuple[int, ...]] = set()
    loose = _classes(lines, _LOOSE)
    for members in loose:
        yield _without_strays([lines[index] for index in members])
    after_gaps = [index for index, line in enumerate(lines) if line.gap or index == 0]
    for starts in (*loose, *_classes(lines, _TIGHT), after_gaps):
        if 2 <= len(starts) <= 0.75 * len(lines) and tuple(starts) not in tried:
            tried.add(tuple(starts))
            if runs := runs_from(lines, starts):
                yield _without_strays(runs)


def _without_strays(blocks: list[Block]) -> list[Block]:
    """Drops what lacks much that the others all have. Headings and pagers stand at the ends, so those are held tighter."""
    if len(blocks) < 4:
        return blocks
    shapes = [block.shape for block in blocks]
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


def _classes(lines: Sequence[Block], threshold: float) -> list[list[int]]:
    """The thesis's equivalence classes, with likeness in place of isomorphism. Common shapes found the classes."""
    founders: list[tuple[str, int]] = []
    class_of: dict[tuple[str, int], int] = {}
    for (tag, shape), _ in Counter((line.tag, line.shape) for line in lines).most_common():
        best, closest = threshold, None
        for number, (other_tag, other) in enumerate(founders):
            if tag == other_tag and (alike := likeness(shape, other)) >= best:
                best, closest = alike, number
        if closest is not None:
            class_of[tag, shape] = closest
        elif len(founders) < _MOST_CLASSES:
            class_of[tag, shape] = len(founders)
            founders.append((tag, shape))
    classes: list[list[int]] = [[] for _ in founders]
    for index, line in enumerate(lines):
        if (found := class_of.get((line.tag, line.shape))) is not None:
            classes[found].append(index)
    return [members for members in classes if len(members) > 1]


def runs_from(lines: Sequence[Block], starts: Sequence[int]) -> list[Block]:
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
    needed = int(share * len(sample))
    # at_least[n] holds the traits seen more than n times so far.
    at_least = [0] * (needed + 1)
    for shape in sample:
        for times in range(needed, 0, -1):
            at_least[times] |= at_least[times - 1] & shape
        at_least[0] |= shape
    return at_least[needed]
