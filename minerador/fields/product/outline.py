"""How a page's lines sit in its elements. Each answer is worked out once, so that long lists take linear time."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from operator import attrgetter

from lxml import etree

from minerador.fields.product.memory import remembered
from minerador.fields.product.wording import has_class_for
from minerador.page.dom import Element
from minerador.page.lines import BLOCK_TAGS, Line
from minerador.page.page import Page
from minerador.page.visibility import UNSEEN_TAGS
from minerador.text import tidy
from minerador.wrapper.tree import first_class

HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
_NOT_INLINE = BLOCK_TAGS | UNSEEN_TAGS
_MOST_PIECES = 24
_NUMBER = attrgetter("number")
_first_class = remembered(first_class)


class Outline:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.lines = page.lines
        self._aside: dict[Element, bool] = {}
        self._sections: dict[Line, range] = {}
        self._inlines: dict[Element, list[Element]] = {}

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
        if (found := self._inlines.get(block)) is None:
            found = self._inlines[block] = []
            pending = list(reversed(block)) if len(block) else []
            while pending:
                if (element := pending.pop()).tag not in _NOT_INLINE:
                    found.append(element)
                    pending += reversed(element) if len(element) else ()
        return found

    def links_on(self, number: int) -> list[Element]:
        """The first links of a line, and those just before it that hold no text."""
        links = self._links.get(number, [])[:8]
        block = self.lines[number].element
        return [link for link in links if block in islice(link.iterancestors(), 6)]

    @cached_property
    def _links(self) -> dict[int, list[Element]]:
        by_line: dict[int, list[Element]] = {}
        for _, element, number in self.page.links:
            by_line.setdefault(number, []).append(element)
        return by_line

    def headings_before(self, line: Line) -> Iterator[Line]:
        """The last heading of each rank before a line, nearest first. Their sections may have ended."""
        headings, outer = self._headings
        index = bisect_left(headings, line.number, key=_NUMBER)
        index = outer[index] if line.element.tag in HEADINGS else index - 1
        while index >= 0:
            yield headings[index]
            index = outer[index]

    def headings_over(self, line: Line) -> list[Line]:
        """The headings of the sections that a line is in, innermost first."""
        return [heading for heading in self.headings_before(line) if line.number in self._section_of(heading)]

    def _section_of(self, heading: Line) -> range:
        """The lines of the first element that holds more than the heading and its introduction."""
        if heading not in self._sections:
            spans = map(self.span, islice(heading.element.iterancestors(), 12))
            wider = (span for span in spans if span.stop > heading.number + 3)
            self._sections[heading] = next(wider, range(len(self.lines)))
        return self._sections[heading]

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
        names = f"{element.get('class', '')} {element.get('id', '')}".strip()
        if element.tag != "nav" and not has_class_for("aside", names.replace(" ", "\n")):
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
    if not len(element):
        return tidy(element.text or "")
    return tidy(joint.join(map(str, islice(element.itertext(), _MOST_PIECES))))


def kind_of(element: Element) -> tuple[object, str]:
    """The tag and the first class, which the records of a list share."""
    return element.tag, _first_class(element.get("class", ""))
