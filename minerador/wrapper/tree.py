"""A light copy of the DOM that holds only content, in which every subtree knows its shape and its amount of text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from lxml import etree

from minerador.page.dom import Element
from minerador.page.lines import BLOCK_TAGS
from minerador.page.tables import grid, has_head, rows_of, span_of
from minerador.page.visibility import UNSEEN_TAGS, hides, is_switched_off

TEXT = "#text"
MONEY = "#money"
EMPHASIS_TAGS = frozenset("b i u em strong mark font big tt nobr wbr".split())
_SKIPPED = UNSEEN_TAGS | {"head", "noscript", "input", "meta", "link", "source"}
# Left unclosed, these swallow the records that follow. They are unwrapped when they hold more than one line.
_FORMATTING_TAGS = EMPHASIS_TAGS | {"center", "form", "small"}
_UNWRAPPED = _FORMATTING_TAGS | {"tbody"}
# Their classes name the page, and scripts reveal them once it has loaded.
_PAGE_TAGS = ("html", "body")
_KEPT_EMPTY = frozenset(("br", "hr", "p", "tr", "img"))
_ENDS = {"p": ("p",), "li": ("li",), "dt": ("dt", "dd"), "dd": ("dt", "dd"), "tr": ("tr",)}
_MAY_BE_UNCLOSED = _FORMATTING_TAGS | _ENDS.keys()
_BREAKING = BLOCK_TAGS | {"br", "hr"}
_CURRENCY_SIGN = re.compile("[$€£¥₹]")
_TABLES_WITH_SPANS = etree.XPath("//table[(tr | */tr)/*[@rowspan > 1 or @colspan > 1]]")
_DIGITS = re.compile(r"\d+")
_STATE_CLASS = re.compile(r"odd|even|first|last|active|selected|^alt|clearfix")
# Traits beyond this number share bits, so that a page of unique class names cannot make shapes huge.
_SHAPE_BITS = 4096


class Node:
    """An element or a piece of text. `shape` is the set of traits found in its subtree, one bit for each."""

    __slots__ = (
        "breaks",
        "chars",
        "children",
        "columns",
        "element",
        "hidden",
        "kind",
        "linked",
        "shape",
        "tag",
        "text",
    )

    def __init__(self, element: Element, tag: str, kind: str, text: str = "") -> None:
        self.element = element
        """For text, the element that holds it."""
        self.tag = tag
        self.kind = kind
        """The tag and its first class, as in `div.price`."""
        self.text = text
        """For an element, the space that follows it."""
        self.children: list[Node] = []
        self.shape = 0
        self.chars = 0
        self.linked = 0
        """How many of the characters are in links."""
        self.breaks = tag in _BREAKING
        """Whether it is or holds a block or a line break."""
        self.hidden = False
        self.columns: dict[Element, int] | None = None
        """For a row of a table with spanned cells, the number of each cell's column."""


class Traits(dict[str, int]):
    """The bit of each trait on one page. `p>a` is a link in a paragraph, and `a.title>#text` is text in such a link."""

    def __init__(self) -> None:
        self.of_text = 0
        """The bits of the traits that stand for text."""

    def __missing__(self, trait: str) -> int:
        bit = self[trait] = 1 << len(self) % _SHAPE_BITS
        if trait.endswith(TEXT):
            self.of_text |= bit
        return bit

    def shape_of(self, names: Iterable[str]) -> int:
        return sum({self.get(name, 0) for name in names})

    def names(self, shape: int) -> frozenset[str]:
        return frozenset(trait for trait, bit in self.items() if bit & shape)


@dataclass(frozen=True)
class Tree:
    root: Node
    traits: Traits


class _Spans:
    """Repeats a cell in each row that it spans. Only tables with a head count: others use spans for their layout."""

    def __init__(self, root: Element) -> None:
        self._rows: dict[Element, list[Element | None]] = {}
        self._cells: dict[Element | None, Node] = {}
        for table in filter(has_head, _TABLES_WITH_SPANS(root)):
            self._rows.update(zip(rows_of(table), grid(table), strict=True))

    def fill_in(self, row: Node) -> None:
        if cells := self._rows.get(row.element):
            own = {child.element: child for child in row.children}
            self._cells.update(own.items())
            row.columns = {cell: cells.index(cell) + 1 for cell in cells if cell is not None}
            row.children = [self._cells[cell] for cell in row.columns if cell in self._cells]
            for inherited in (child for child in row.children if child.element not in own):
                row.shape |= inherited.shape
                row.chars += inherited.chars


def likeness(one: int, other: int) -> float:
    """The Jaccard likeness of two shapes."""
    return 1.0 if one == other else (one & other).bit_count() / (one | other).bit_count()


def build_tree(root: Element) -> Tree:
    """Hidden elements stay in the tree, but add nothing to the shape or the text of what holds them."""
    traits = Traits()
    read_classes = cache(lambda classes: (first_class(classes), hides(classes)))
    open_nodes, spans = [Node(root, "", "")], _Spans(root)
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "start":
            tag = str(element.tag)
            if tag in _SKIPPED and not _holds_the_page(element):
                walk.skip_subtree()
                continue
            if tag in _ENDS and open_nodes[-1].tag in _MAY_BE_UNCLOSED:
                _end_unclosed(open_nodes, _ENDS[tag], traits)
            node = Node(element, tag, tag)
            if (classes := element.get("class")) and tag not in _PAGE_TAGS:
                suffix, node.hidden = read_classes(classes)
                node.kind += suffix
            open_nodes.append(node)
            text = element.text
        else:
            if open_nodes[-1].element is element:
                spans.fill_in(open_nodes[-1])
                _close(open_nodes, traits)
            node = open_nodes[-1]
            text = element.tail
        if text and not text.isspace():
            _add_text(node, text, traits)
        elif text and node.children:
            node.children[-1].text += " "
    return Tree(open_nodes[0], traits)


def _holds_the_page(element: Element) -> bool:
    """An unclosed `<noscript>` in the head takes in the whole body."""
    return element.tag in ("head", "noscript") and next(element.iter("body", "table"), None) is not None


def _end_unclosed(open_nodes: list[Node], ended: tuple[str, ...], traits: Traits) -> None:
    """A browser ends `<li><b>one<li>two` at the second `<li>`. The parser nests them, ever deeper."""
    for depth, node in enumerate(reversed(open_nodes[-6:]), 1):
        if node.tag in ended:
            for _ in range(depth):
                _close(open_nodes, traits)
        if node.tag not in _FORMATTING_TAGS:
            return


def first_class(classes: str) -> str:
    """Digits and states are left out, since they tell one record from the next and not one kind from another."""
    for name in classes.split():
        if not _STATE_CLASS.search(name.lower()):
            return "." + _DIGITS.sub("", name)
    return ""


def _add_text(node: Node, text: str, traits: Traits) -> None:
    piece = Node(node.element, TEXT, TEXT, text)
    piece.chars = len(" ".join(text.split()))
    piece.shape = traits[f"{node.kind}>{TEXT}"]
    if piece.chars < 60 and _CURRENCY_SIGN.search(text):
        piece.shape |= traits[MONEY]
    node.children.append(piece)
    node.chars += piece.chars
    node.shape |= piece.shape


def _close(open_nodes: list[Node], traits: Traits) -> None:
    child, parent = open_nodes.pop(), open_nodes[-1]
    tag = child.tag
    if not child.children and tag not in _KEPT_EMPTY:
        return
    if child.hidden or (tag not in _PAGE_TAGS and is_switched_off(child.element)):
        child.hidden = True
        parent.children.append(child)
        return
    if tag == "a":
        child.linked = child.chars
    if tag in _UNWRAPPED and child.breaks:
        parent.children += child.children
    else:
        parent.children.append(child)
        if tag == "tr":
            # Plain cells share their traits, yet each is a field of its own.
            plain = sum((cell.shape & traits.of_text).bit_count() == 1 for cell in child.children)
            if child.columns and len(child.columns) > 1:
                plain += sum(span_of(cell, "colspan") - 1 for cell in child.columns)
            for number in range(1, min(plain, 8)):
                child.shape |= traits[f"cell {number}>{TEXT}"]
        if child.chars or tag == "img":
            child.shape |= traits[child.kind] | traits[f"{parent.tag}>{tag}"]
    parent.shape |= child.shape
    parent.chars += child.chars
    parent.linked += child.linked
    parent.breaks |= child.breaks
