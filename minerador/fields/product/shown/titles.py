"""Weighs how much a line looks like the name of a product."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from minerador.fields.product.outline import HEADINGS, Outline, kind_of, short_text
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.shown.captions import shared_captions
from minerador.fields.product.wording import (
    EDGE_MARKS,
    WORD,
    has_class_for,
    has_word_for,
    is_listed_as,
    is_option,
    without_fillers,
)
from minerador.page.dom import Element
from minerador.page.lines import Line
from minerador.page.visibility import is_hidden
from minerador.text import tidy

STRONG = 4.0
"""The weight from which a line is marked up as a title."""
MAX_NAME = 260
CODE = re.compile(r"[A-Z]{0,4}[-.]?\d{3,12}(?:-?[A-Z\d]{1,4})?")
"""A stock code standing alone."""
_VARIANT = 0.3
_MOST_WORDS = 40
_LETTERS = re.compile(r"[^\W\d_]{2}|\d[^\W\d_]\d|[^\W\d_]-?\d")
_FIELD = re.compile(r"[^:#]{2,20}[:#]")
_NUMBERING = re.compile(r"^\d{1,3}[.)] (?=\w)")
_DASH = re.compile(r" [-–—|] |: ")


class Title(NamedTuple):
    text: str
    line: Line
    weight: float
    rest: str = ""
    """What the line says besides."""
    is_variant: bool = False
    """Whether it is a size, an amount or a length of time, which completes a name."""


class _Marks(NamedTuple):
    """The texts of one block's inline elements, by what the elements are."""

    named: dict[str, None]
    linked: set[str]
    bold: set[str]
    faint: set[str]


_UNMARKED = _Marks({}, set(), set(), set())


class Titles:
    def __init__(self, outline: Outline, tags: Sequence[PriceTag]) -> None:
        self._outline = outline
        self._in_most_cards = max(4, len(tags) // 3)
        self._labels = Counter(tag.label for tag in tags)
        self._captions = shared_captions(outline, tags)
        self._trails = {tag.line.number: tag.trail for tag in tags if tag.prices[0].start == 0 and tag.trail}
        self.priced = frozenset(tag.line.number for tag in tags)
        counts = Counter([line.text for line in outline.lines])
        repeated = (line for line in outline.lines if counts[line.text] > 2)
        self._repeats = Counter((line.text, kind_of(line.element)) for line in repeated)
        self._alts = {tidy(image.element.get("alt", ""))[:20].lower() for image in outline.page.images}
        self._marks: dict[Element, _Marks] = {}
        self._weighed: dict[int, Title | None] = dict.fromkeys(self.priced)
        self._of_tags: dict[int, Title | None] = {}

    def among(self, numbers: range) -> Iterator[Title]:
        """The lines without a price that could be names."""
        for number in numbers:
            if number not in self._weighed:
                self._weighed[number] = self._of_line(self._outline.lines[number])
            if title := self._weighed[number]:
                yield title

    def of_tag(self, tag: PriceTag) -> Title | None:
        """The name on a price's own line: before it, or after it in a list entry such as `$25 Haircut`."""
        if not tag.label and not tag.trail:
            return None
        if id(tag) not in self._of_tags:
            title = self._of_text(tag.label, tag.line, self._labels[tag.label]) if tag.label else None
            if not title and self._is_named_after(tag):
                title = self._of_text(tag.trail, tag.line, 1)
            self._of_tags[id(tag)] = title if title and title.weight > 0 else None
        return self._of_tags[id(tag)]

    def _is_named_after(self, tag: PriceTag) -> bool:
        """A price comes first in a list entry, before a dash, or where its neighbour too has words after it."""
        number, trail = tag.line.number, tag.trail
        if (
            number not in self._trails
            or not trail[:1].isalnum()
            or trail[0].islower()
            or has_word_for("buying_terms", trail)
        ):
            return False
        beside = (self._trails.get(number + step, trail) for step in (-1, 1))
        is_dashed = _DASH.match(tag.text, tag.prices[-1].end)
        return tag.line.element.tag == "li" or bool(is_dashed) or any(other != trail for other in beside)

    def _of_line(self, line: Line) -> Title | None:
        if len(line.text) > 2 * MAX_NAME or not without_fillers(line.text[:60]):
            return None
        # A name that the menu and the footer repeat is still a name; a text that every card repeats is none.
        title = self._of_text(line.text, line, self._repeats.get((line.text, kind_of(line.element)), 0))
        return title if title and title.weight > 0 else None

    def _of_text(self, text: str, line: Line, repeats: int) -> Title | None:
        """A title from the text that starts a line. `repeats` is how often the page has that text."""
        if is_option(text) or (text in self._captions and not is_listed_as("furniture", text)):
            marked = self._marked(text, line)[1]
            return Title(text.strip(EDGE_MARKS), line, STRONG if marked >= STRONG else _VARIANT, is_variant=True)
        if (
            not _LETTERS.search(text)
            or is_listed_as("furniture", text)
            or (line.element.tag == "button" and repeats > 1)
        ):
            return None
        name, weight = self._marked(text, line)
        if len(name) > MAX_NAME or name.endswith("?"):
            return None
        above = self._outline.lines[line.number - 1].text if line.number else ""
        if len(above) < 20 and is_listed_as("name_label", above):
            weight += STRONG
        if name[:20].lower() in self._alts:
            weight += 2
        weight -= 0.4 * bool(CODE.fullmatch(name))
        if repeats > self._in_most_cards and len(text) < 24:
            weight -= 2 if weight >= STRONG and line.element.tag != "dt" else STRONG + 2
        elif repeats > 2:
            weight -= 1 if weight >= 3 else 2
        words = name.count(" ") + 1
        weight -= 1.5 * (words > 5 and name.endswith((".", "!", "…"))) + 1.0 * (words > 9 and weight < STRONG)
        weight -= 1.0 * name[0].islower() + 1.5 * bool(_FIELD.match(name) and (words < 5 or weight < STRONG))
        rest = text.replace(name, "", 1).strip(EDGE_MARKS)
        return Title(_NUMBERING.sub("", name).strip(EDGE_MARKS), line, weight, rest)

    def _marked(self, text: str, line: Line) -> tuple[str, float]:
        """The part of the text that the markup sets off as a name, and how strongly."""
        block, wrappers = line.element, self._outline.wrappers(line)
        classes = " ".join(map(_classes_of, wrappers))
        marks = self._marks_of(block)
        named, linked, bold = _start_in(marks.named, text), _start_in(marks.linked, text), None
        if marks.named and not named:
            named = next((each for each in islice(marks.named, 3) if each in text), None)
        if marks.bold:
            bold = next((s for s in _starts(text) if s in marks.bold or s.rstrip(EDGE_MARKS) in marks.bold), None)
        is_heading = block.tag == "dt" or not HEADINGS.isdisjoint([each.tag for each in wrappers])
        is_linked = linked or "a" in [each.tag for each in islice(block.iterancestors(), 3)]
        weight = 1.5 + 3 * is_heading - 0.1 * (block.tag in ("h5", "h6"))
        weight += 1.0 * bool(bold or (not is_heading and has_class_for("bold", classes)))
        weight += 2.5 * bool(named or has_class_for("name", classes))
        weight += 1.5 * bool(is_linked)
        weight -= 3.5 * (has_class_for("not_name", classes) and not named) + 3 * any(map(is_hidden, wrappers))
        name = named or (text if is_heading else (linked if linked and len(linked) > len(text) / 3 else None))
        if not name and text.count(" ") > 5 and text[:20].lower() not in self._alts:
            name = bold or (_DASH.split(text, 1)[0] if weight < STRONG else None)
        if marks.faint and not named and (name or text).count(" ") > 3:
            before_faint = (s for s in _starts(text) if text[len(s) :].strip(EDGE_MARKS) in marks.faint and s != text)
            name = next(before_faint, name)
        return (name if name and WORD.search(name) else text), weight

    def _marks_of(self, block: Element) -> _Marks:
        if not (inlines := self._outline.inlines(block)):
            return _UNMARKED
        if block not in self._marks:
            marks = self._marks[block] = _Marks({}, set(), set(), set())
            for element in inlines:
                classes = _classes_of(element)
                if (
                    has_class_for("name", classes)
                    and not has_class_for("not_name", classes)
                    and (text := short_text(element))
                ):
                    marks.named[text] = None
                if element.tag == "a":
                    marks.linked.update((short_text(element), short_text(element, " ")))
                elif element.tag in ("b", "strong"):
                    marks.bold.add(short_text(element))
                elif element.tag in ("i", "em", "small") or has_class_for("description", classes):
                    marks.faint.add(short_text(element).strip(EDGE_MARKS))
        return self._marks[block]


def _starts(text: str) -> Iterator[str]:
    """The runs of whole words that open a text, longest first."""
    start = " ".join(text.split(" ", _MOST_WORDS)[:_MOST_WORDS])
    while start:
        yield start
        start = start.rpartition(" ")[0]


def _start_in(texts: Collection[str], text: str) -> str | None:
    return next(filter(texts.__contains__, _starts(text)), None) if texts else None


def _classes_of(element: Element) -> str:
    return f"{element.get('class', '')} {element.get('itemprop', '')}"
