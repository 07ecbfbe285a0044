"""Notices how much a line looks like the name of a product. `ontology/weights/product_name.toml` weighs the signs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from minerador.fields.product.memory import remembered
from minerador.fields.product.outline import HEADINGS, Outline, kind_of, short_text
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.wording import (
    EDGE_MARKS,
    has_class_for,
    has_word_for,
    is_furniture,
    is_listed_as,
    is_option,
    pattern_for,
    without_fillers,
)
from minerador.fields.weights import Signs
from minerador.page.dom import Element
from minerador.page.lines import Line
from minerador.page.visibility import is_hidden
from minerador.text import tidy

TABLE = "product_name"
MAX_NAME = 300
CODE = re.compile(r"[A-Z]{0,4}[-.]?\d{3,12}(?:-?[A-Z\d]{1,4})?")
"""A stock code standing alone."""
_SHORT_NAME, _LONG_NAME = 5, 15
"""In words."""
_COMPARED = 20
"""So many characters of a name are compared with a picture's text."""
_MOST_WORDS = 40
_LETTERS = re.compile(r"[^\W\d_]{2}|\d[^\W\d_]\d|[^\W\d_]-?\d")
_FIELD = re.compile(r"[^:#]{2,20}[:#] ?\S")
_NUMBERING = re.compile(r"^\d{1,3}[.)] (?=\w)")
_ASIDE = re.compile(r" ?\([^()]*\)?")
_FOOTNOTE = re.compile(r"(?![23]$)\(?\w\d?(?:, ?\w\d?)*\)?")
_CAPITALS = re.compile(r"(?:[A-ZÀ-Ý'’]{2,} )+(?=\(?[a-zà-ý][^,]{2,30},)")
_DASH = re.compile(r" [-–—|] |: ")
_END_OF_NAME = re.compile(r" [-–—|] |: |(?<=[^\W\d]{4}|..\w\))\. (?=[^a-z](?:\S* ){2})|\.\.\.")


class Name(NamedTuple):
    text: str
    line: Line
    signs: Signs
    score: float
    rest: str = ""
    """What the line says besides."""

    @property
    def is_set_off(self) -> bool:
        """Whether the markup makes a title of it."""
        signs = self.signs
        is_marked = "heading" in signs or "classed_as_name" in signs or "after_name_label" in signs
        return (is_marked or sum(sign in signs for sign in ("linked", "bold", "like_picture")) > 1) and self.score > 0


class _Marks(NamedTuple):
    """The texts of one block's inline elements, by what the elements are."""

    named: set[str]
    linked: set[str]
    bold: set[str]
    faint: set[str]


_UNMARKED = _Marks(set(), set(), set(), set())


class Names:
    """The lines of one page as names. Each is judged once."""

    def __init__(self, outline: Outline, tags: Sequence[PriceTag]) -> None:
        self._outline = outline
        self._most_cards = max(4, len({tag.line.number for tag in tags}) // 3)
        self._trails = {tag.line.number: tag.trail for tag in tags if tag.prices[0].start == 0 and tag.trail}
        # A name that the menu and the footer repeat is still a name, so only lines of one kind count.
        texts = [(line.text.partition(": ")[0], line) for line in outline.lines]
        counts = Counter([text for text, _ in texts])
        self._repeats = Counter([(text, kind_of(line.element)) for text, line in texts if counts[text] > 2])
        self._repeats |= Counter((tag.label, kind_of(tag.line.element)) for tag in tags if tag.label)
        self._alts = {tidy(image.element.get("alt", ""))[:_COMPARED].lower() for image in outline.page.images}
        self._marks: dict[Element, _Marks] = {}
        self._of_lines: dict[int, Name | None] = dict.fromkeys(tag.line.number for tag in tags)
        self._of_tags: dict[tuple[int, int], Name | None] = {}

    def among(self, numbers: range) -> Iterator[Name]:
        """The lines without a price that could be names."""
        for number in numbers:
            if number not in self._of_lines:
                line = self._outline.lines[number]
                self._of_lines[number] = self._judged(line.text, line)
            if name := self._of_lines[number]:
                yield name

    def before(self, numbers: range) -> list[Name]:
        """Those back to the nearest title and the line over it, since none beyond can win."""
        found: list[Name] = []
        for name in self.among(numbers[::-1]):
            found.append(name)
            if len(found) > 1 and found[-2].is_set_off:
                break
        return found[::-1]

    def of_kind(self, numbers: range, kind: object) -> list[Name]:
        lines = (line for line in self._outline.lines[numbers.start : numbers.stop] if kind_of(line.element) == kind)
        return [name for line in lines for name in self.among(range(line.number, line.number + 1))]

    def unprice(self, tag: PriceTag) -> None:
        """Lets a line be a name although it holds an amount, as `Gift card $50` may."""
        self._of_lines.pop(tag.line.number, None)

    def of_tag(self, tag: PriceTag) -> Name | None:
        """The name on a price's own line: before it, or after it in an entry such as `$25 Haircut`."""
        if tag.option or not (tag.label or tag.trail):
            return None
        key = tag.line.number, tag.prices[0].start
        if key not in self._of_tags:
            text = tag.label or (tag.trail if self._is_named_after(tag) else "")
            self._of_tags[key] = self._judged(text + "." * tag.text.startswith(f"{text}. "), tag.line)
        return self._of_tags[key]

    def _is_named_after(self, tag: PriceTag) -> bool:
        """A price comes first in a list entry, before a dash, or where its neighbour too has words after it."""
        number, trail = tag.line.number, tag.trail
        if number not in self._trails or trail[0].islower() or has_word_for("buying_terms", trail):
            return False
        if tag.tax and trail.count(" ") < 3:
            return False
        is_among_others = any(self._trails.get(number + step, trail) != trail for step in (-1, 1))
        return is_among_others or tag.line.element.tag == "li" or bool(_DASH.match(tag.text, tag.prices[-1].end))

    def _judged(self, text: str, line: Line) -> Name | None:
        # A plan may be called `Solo` or `Special`, which elsewhere only lead up to a price.
        if not _may_be_name(text, line.element.tag in HEADINGS and not self._repeats[text, kind_of(line.element)]):
            return None
        text = _without_footnote(text, line.element)
        name, markup = self._set_off(text, line)
        repeats = self._repeats[name if text.startswith(f"{name}: ") else text, kind_of(line.element)]
        is_question = "?" in name and not (markup["heading"] and name.count(" ") < 3)
        if len(name) > MAX_NAME or is_question or (line.element.tag == "button" and repeats > 1):
            return None
        above = self._outline.lines[line.number - 1].text if line.number else ""
        # Shops' titles are long, and makers and categories beside them short. In plain text it is the other way round.
        words = _ASIDE.sub("", name).count(" ") + 1
        is_shops = markup["linked"] or markup["classed_as_name"]
        signs = Signs(
            TABLE,
            **markup,
            short_link=is_shops and 1 / words,
            long=0 if is_shops else min(1, max(0, words - _SHORT_NAME) / (_LONG_NAME - _SHORT_NAME)),
            **_wording(name),
            like_picture=name[:_COMPARED].lower() in self._alts,
            after_name_label=len(above) < _COMPARED and is_listed_as("name_label", above),
            repeated=repeats > 2,
            in_most_cards=repeats > self._most_cards and words <= _SHORT_NAME and line.element.tag not in HEADINGS,
        )
        rest = text.replace(name, "", 1).strip(EDGE_MARKS)
        score = signs.score
        return Name(_trimmed(name), line, signs, score, rest) if score >= 0 or signs.are_enough else None

    def _set_off(self, text: str, line: Line) -> tuple[str, dict[str, float]]:
        """The part of the text that the markup or a dash sets off as a name, and the signs of the markup."""
        block, wrappers = line.element, self._outline.wrappers(line)
        tags = {each.tag for each in wrappers}
        classes = " ".join(map(_classes_of, wrappers))
        marks = self._marks_of(block)
        named = linked = bold = None
        if marks is not _UNMARKED:
            starts = list(_starts(_NUMBERING.sub("", text)))
            named, linked, bold = (next((s for s in starts if s.rstrip(EDGE_MARKS) in m), None) for m in marks[:3])
            named = named or next((each for each in sorted(islice(marks.named, 3)) if each in text), None)
            # A range's name and the model's may each have an element.
            named = text if named and text.removeprefix(named).strip(EDGE_MARKS) in marks.named else named
        is_heading = block.tag == "dt" or not HEADINGS.isdisjoint(tags)
        name = named or (text if is_heading else linked if linked and len(linked) > len(text) / 3 else None)
        if not name and text.count(" ") >= _SHORT_NAME and text[:_COMPARED].lower() not in self._alts:
            is_title = has_class_for("name", classes) or "a" in tags
            name = bold or (None if is_title else _END_OF_NAME.split(text, 1)[0])
        if not bold and not named and (capitals := _CAPITALS.match(text)):
            name = capitals[0].rstrip()
        if marks.faint and not named and (name or text).count(" ") > 2:
            before_faint = (s for s in starts[1:] if text[len(s) :].strip(EDGE_MARKS) in marks.faint)
            name = next(before_faint, name)
        return name if name and _LETTERS.search(name) else text, {
            "heading": is_heading,
            "small_heading": block.tag in ("h5", "h6"),
            "bold": bool(bold) or block.tag in ("th", "summary") or (not is_heading and has_class_for("bold", classes)),
            "linked": bool(linked) or next(block.iterancestors("a"), None) is not None,
            "classed_as_name": bool(named) or has_class_for("name", classes),
            "classed_otherwise": not named and has_class_for("not_name", classes),
            "faint": not is_heading
            and any(each.startswith(text.rstrip(EDGE_MARKS)) for each in islice(marks.faint, 3)),
            "hidden": any(map(is_hidden, wrappers)),
        }

    def _marks_of(self, block: Element) -> _Marks:
        if not (inlines := self._outline.inlines(block)):
            return _UNMARKED
        if block not in self._marks:
            marks = self._marks[block] = _Marks(set(), set(), set(), set())
            for element in inlines:
                classes, tag = _classes_of(element), element.tag
                among = (
                    has_class_for("name", classes) and not has_class_for("not_name", classes),
                    tag == "a",
                    tag in ("b", "strong") or "bold" in element.get("style", ""),
                    tag in ("i", "em", "small") or has_class_for("description", classes),
                )
                if any(among):
                    texts = {short_text(element, joint).strip(EDGE_MARKS) for joint in ("", " ")[: 1 + len(element)]}
                    for held, belongs in zip(marks, among, strict=True):
                        held.update(filter(None, texts) if belongs else ())
        return self._marks[block]


@remembered
def _may_be_name(text: str, is_title: bool) -> bool:
    if len(text) > 2 * MAX_NAME or not (_LETTERS.search(text) or is_option(text)):
        return False
    return not is_furniture(text) and (is_title or text.count(" ") > _SHORT_NAME or bool(without_fillers(text)))


def _without_footnote(text: str, block: Element) -> str:
    """Menus raise the marks of allergens."""
    marks = (short_text(each) for each in islice(block.iter("sup"), _MOST_WORDS)) if len(block) else ()
    return (
        text.removesuffix(
            next((mark for mark in marks if _FOOTNOTE.fullmatch(mark) and text.endswith(mark)), "")
        ).rstrip()
        or text
    )


def _wording(name: str) -> dict[str, float]:
    words = name.count(" ") + 1
    is_running = words > 3 and name.endswith((".", "!", "…")) and name.rpartition(" ")[2][2:-1].isalpha()
    return {
        "like_sentence": is_running or "?" in name,
        "capitalised": words > 1
        and all(word[0].isupper() for word in name.split() if word[3:].isalpha())
        and name != name.capitalize(),
        "like_continuation": name[0].islower() or name[0] in "(~*+",
        "like_enumeration": _ASIDE.sub("", name).count(", ") > 1,
        "like_field": bool(_FIELD.match(name)),
        "bare_code": words == 1 and bool(CODE.fullmatch(name)),
        "option": words <= _SHORT_NAME and is_option(name),
    }


def _trimmed(name: str) -> str:
    badge = pattern_for("badge").match(name.lower())
    name = _NUMBERING.sub("", name[badge.end() :] or name if badge else name).strip(EDGE_MARKS)
    return name.replace(")", "", 1) if "(" not in name else name


def _starts(text: str) -> Iterator[str]:
    """The runs of whole words that open a text, longest first."""
    start = " ".join(text.split(" ", _MOST_WORDS)[:_MOST_WORDS])
    while start:
        yield start
        start = start.rpartition(" ")[0]


def _classes_of(element: Element) -> str:
    return f"{element.get('class', '')} {element.get('itemprop', '')}"
