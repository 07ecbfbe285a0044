"""How a page's lines sit in its elements. Each answer is worked out once, so that long lists take linear time."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from lxml import etree

from minerador.extract.products.words import classed
from minerador.page.dom import Element
from minerador.page.lines import BLOCK_TAGS, UNSEEN_TAGS, Line
from minerador.page.page import Page
from minerador.text import tidy

HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
_NOT_INLINE = BLOCK_TAGS | UNSEEN_TAGS
_MOST_PIECES = 24


class Outline:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.lines = page.lines
        self._aside: dict[Element, bool] = {}
        self._classed: dict[tuple[str, str], bool] = {}
        self._inlines: dict[Element, list[Element]] = {}

    def is_classed(self, name: str, classes: str) -> bool:
        """As `classed`. The cards of a list repeat their classes, which are therefore judged once."""
        if (name, classes) not in self._classed:
            self._classed[name, classes] = classed(name, classes)
        return self._classed[name, classes]

    def span(self, element: Element) -> range:
        """The numbers of the lines inside an element."""
        first, last = self._ends
        return range(first[element], last[element] + 1) if element in first else range(0)

    def wrappers(self, line: Line) -> list[Element]:
        """The block of a line, and the nearest elements around it that hold nothing else."""
        first, last = self._ends
        found = [line.element]
        while len(found) < 4 and (above := found[-1].getparent()) is not None and first[above] == last[above]:
            found.append(above)
        return found

    def inlines(self, block: Element) -> list[Element]:
        """The elements inside a block that are not inside a deeper block."""
        if not len(block):
            return []
        if block not in self._inlines:
            self._inlines[block] = [element for event, element in inline_walk(block) if event == "start"][1:]
        return self._inlines[block]

    def links_on(self, number: int) -> list[Element]:
        """The first links of a line, and those just before it that hold no text."""
        links = self.page.links
        first = bisect_left(links, number, key=lambda link: link.line)
        block = self.lines[number].element
        nearby = (link.element for link in links[first : first + 8] if link.line == number)
        return [link for link in nearby if block in islice(link.iterancestors(), 6)]

    def headings_over(self, line: Line) -> list[Line]:
        """The headings of the sections that a line is in, innermost first."""
        headings, outer = self._headings
        index = bisect_left(headings, line.number, key=lambda heading: heading.number)
        index = outer[index] if line.element.tag in HEADINGS else index - 1
        found = []
        while index >= 0:
            if line.number in self._section_of(headings[index]):
                found.append(headings[index])
            index = outer[index]
        return found

    def _section_of(self, heading: Line) -> range:
        """The lines of the first element that holds more than the heading and its introduction."""
        spans = map(self.span, islice(heading.element.iterancestors(), 12))
        return next((span for span in spans if span.stop > heading.number + 3), range(len(self.lines)))

    @cached_property
    def _headings(self) -> tuple[list[Line], list[int]]:
        """The headings, and for each the index of the last one that outranks it, or -1."""
        headings = [line for line in self.lines if line.element.tag in HEADINGS]
        outer: list[int] = []
        for index, heading in enumerate(headings):
            above = index - 1
            while above >= 0 and str(headings[above].element.tag) >= str(heading.element.tag):
                above = outer[above]
            outer.append(above)
        return headings, outer

    def is_aside(self, element: Element) -> bool:
        """Whether an element is in a cart, a filter, a menu bar or the like."""
        unknown = []
        above: Element | None = element
        while above is not None and above not in self._aside:
            unknown.append(above)
            above = above.getparent()
        aside = above is not None and self._aside[above]
        for each in reversed(unknown):
            aside = self._aside[each] = aside or self._sets_aside(each)
        return aside

    def _sets_aside(self, element: Element) -> bool:
        names = f"{element.get('class', '')} {element.get('id', '')}".split()
        if element.tag != "nav" and not (names and any(self.is_classed("aside", name) for name in names)):
            return False
        # A page's outer wrappers carry state classes such as `has-mega-menu`, and an unclosed <nav> holds the rest.
        return self.span(element).stop < len(self.lines) - 3 or len(self.span(element)) < len(self.lines) / 2

    @cached_property
    def _ends(self) -> tuple[dict[Element, int], dict[Element, int]]:
        first: dict[Element, int] = {}
        last: dict[Element, int] = {}
        for ends, lines in ((first, self.lines), (last, self.lines[::-1])):
            for line in lines:
                element: Element | None = line.element
                while element is not None and element not in ends:
                    ends[element] = line.number
                    element = element.getparent()
        return first, last


def inline_walk(block: Element) -> Iterator[tuple[str, Element]]:
    """The starts and ends of a block and its inline elements. Of a deeper block only the end is told."""
    walk = etree.iterwalk(block, events=("start", "end"))
    for event, element in walk:
        if event == "start" and element.tag in _NOT_INLINE and element is not block:
            walk.skip_subtree()
        else:
            yield event, element


def short_text(element: Element, joint: str = "") -> str:
    """The text of an element that should hold little; only its start, if it holds much."""
    return tidy(joint.join(map(str, islice(element.itertext(), _MOST_PIECES))))


def kind_of(element: Element) -> tuple[object, str]:
    """The tag and the first class, which the records of a list share."""
    return element.tag, element.get("class", "").lstrip().partition(" ")[0].rstrip("0123456789")
