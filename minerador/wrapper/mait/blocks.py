"""Section 3.3: the subtrees that hold a page's records, found by classes of isomorphic subtrees."""

from collections import Counter
from dataclasses import dataclass, field

from lxml import etree

from minerador.page.dom import Element

# The thesis gives both lists with "among others".
REMOVED_TAGS = frozenset("head style img input script svg template".split())
_UNWRAPPED_TAGS = frozenset("a b i u em strong font center big small h1 h2 h3 h4 h5 h6".split())
_LOWER_BOUND, _UPPER_BOUND = 0.75, 1.25


@dataclass(eq=False, slots=True)
class _Subtree:
    element: Element
    children: list["_Subtree"] = field(default_factory=list)
    parent: "_Subtree | None" = None
    nodes: int = 1
    chars: int = 0
    equivalence_class: int = 0

    @property
    def score(self) -> int:
        return self.nodes * self.chars


def find_blocks(root: Element) -> list[Element]:
    """Algorithm 3.1. A class needs two members: else the page's root, alone in its class, would always win."""
    subtrees = _classified(root)
    sizes = Counter(subtree.equivalence_class for subtree in subtrees)
    class_scores: Counter[int] = Counter()
    for subtree in subtrees:
        if sizes[subtree.equivalence_class] > 1:
            class_scores[subtree.equivalence_class] += subtree.score
    if not class_scores.total():
        return []
    [(best_class, _)] = class_scores.most_common(1)

    groups: dict[_Subtree, list[_Subtree]] = {}
    for subtree in subtrees:
        if subtree.equivalence_class == best_class and subtree.parent:
            groups.setdefault(subtree.parent, []).append(subtree)
    parent, group = max(groups.items(), key=lambda item: sum(member.score for member in item[1]))

    mean = sum(member.score for member in group) / len(group)
    return [
        child.element
        for child in parent.children
        if child.equivalence_class == best_class or _LOWER_BOUND * mean < child.score < _UPPER_BOUND * mean
    ]


def _classified(root: Element) -> list[_Subtree]:
    """Cleans a copy of the tree and numbers its classes bottom up, as Valiente does."""
    classes: dict[tuple[object, ...], int] = {}
    subtrees = []
    open_subtrees = [_Subtree(root)]
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        kept = element.tag not in REMOVED_TAGS and element.tag not in _UNWRAPPED_TAGS
        if event == "start":
            if element.tag in REMOVED_TAGS:
                walk.skip_subtree()
                continue
            if kept:
                open_subtrees.append(_Subtree(element, parent=open_subtrees[-1]))
            open_subtrees[-1].chars += len((element.text or "").strip())
            continue
        if kept:
            subtree = open_subtrees.pop()
            form = (element.tag, *(child.equivalence_class for child in subtree.children))
            subtree.equivalence_class = classes.setdefault(form, len(classes))
            subtrees.append(subtree)
            parent = open_subtrees[-1]
            parent.children.append(subtree)
            parent.nodes += subtree.nodes
            parent.chars += subtree.chars
        open_subtrees[-1].chars += len((element.tail or "").strip())
    return subtrees
