"""What the words and icons around a number say that it is."""

import re
from collections.abc import Iterator, Sequence
from enum import Flag, auto
from itertools import islice

from minerador.fields.phone.text import Written
from minerador.fields.phone.value import Phone
from minerador.page.dom import Element
from minerador.page.lines import Line
from minerador.page.page import Page
from minerador.words import cues, words_of

MAX_CUE_DISTANCE = 60
MAX_WORDS_BETWEEN = 4
MAX_LABEL_WORDS = 4
MAX_STACK = 3
MAX_COLUMNS = 20
MAX_ELEMENTS_SEARCHED = 150
MAX_STEPS_TO_ICON = 8

_ONLY_NUMBER = re.compile(r"[\d ()+./–-]{7,25}")
_TRAILING = re.compile(r" ?[-–,]? ?([(\[])?([^\W\d]+(?:(?: \w{1,3} |[ /&]{1,3})[^\W\d]+)?)\.?([)\]])?(?! ?:)(?!\w)")
# Icon fonts that draw a word show it in the text.
_FAX_SYMBOL = re.compile(r"(?:[📠🖷🖨]|^print)\W{0,3}$")
_FAX_ICON = re.compile(r"(?<![a-z])(?:icon?|img|tele)?fax|(?:fa|bi|icon|mdi|ti)-print")
_TELEFAX_IS_BOTH = (55, 91)
"""The dialling codes of the countries where a "telefax" line takes calls too."""


class Kind(Flag):
    NONE = 0
    VOICE = auto()
    FAX = auto()
    WHATSAPP = auto()
    OTHER = auto()
    """Some other kind of number, such as a licence."""


_LISTS = {
    "phone.line": Kind.VOICE,
    "phone.voice": Kind.VOICE,
    "phone.fax": Kind.FAX,
    "phone.both": Kind.VOICE | Kind.FAX,
    "phone.whatsapp": Kind.WHATSAPP,
    "phone.other": Kind.OTHER,
}
_ICON_ATTRIBUTES = ("class", "alt", "title", "aria-label", "src", "href", "xlink:href")
_ICONS = (("whats", Kind.WHATSAPP), ("phone", Kind.VOICE), ("fone", Kind.VOICE))


def kinds_of(numbers: Sequence[Written], line: Line, page: Page) -> list[Kind]:
    """The kind of each number of a line. A number with no cue of its own follows the one before it."""
    text = line.text
    starts = [0, *(number.end for number in numbers)]
    before = [text[max(start, n.start - MAX_CUE_DISTANCE) : n.start] for start, n in zip(starts, numbers, strict=False)]
    leading = [leading_kind(words, number.phone) for words, number in zip(before, numbers, strict=True)]
    trailing = [_kind_after(text, number.end) for number in numbers]
    if leading[0] and before[0].rstrip().endswith((")", "]")) and not trailing[-1][0]:
        # In "(P) 555-0100 (F) 555-0101" the brackets lead.
        trailing = [(Kind.NONE, False)] * len(numbers)
    # In "555-0100 phone 555-0101 fax" every cue follows its number; the last number shows it.
    cues_follow = bool(trailing[-1][0]) and (len(numbers) == 1 or not leading[0] or bool(trailing[0][0]))
    kinds: list[Kind] = []
    for index, number in enumerate(numbers):
        after, bracketed = trailing[index]
        kind = leading[index]
        if index and (trailing[index - 1][1] or (cues_follow and trailing[index - 1][0])):
            kind = Kind.NONE
        if after and (bracketed or cues_follow) and not (kind and after is Kind.VOICE and not bracketed):
            kind = after
        kind = kind or _kind_of_icon(line.element, text[number.start : number.end])
        if not kind and index and all(word in cues("phone.joiners") for word in words_of(before[index])):
            kind = kinds[-1]
        if not kind and not index and len(words_of(before[0])) < 2:
            kind = _kind_of_column(line.element) or _kind_of_caption(page, line) or _kind_of_label(page, line)
        if not kind and cues("phone.units").among(words_of(text[number.end : number.end + 12])[:1]):
            kind = Kind.OTHER
        kinds.append(kind)
    return kinds


def leading_kind(before: str, phone: Phone | None = None) -> Kind:
    """The kind that the text just before a number gives it."""
    if _FAX_SYMBOL.search(before):
        return Kind.FAX
    words = words_of(before.replace("#", " no "))
    if words[-1:] == ["telefax"] and phone and phone.country_code in _TELEFAX_IS_BOTH:
        return Kind.VOICE | Kind.FAX
    return _kind_before(words)


def _kind_before(words: list[str]) -> Kind:
    """The nearest cue decides. Cues that touch, as in "Fone/Fax", add up."""
    if not words:
        return Kind.NONE
    lists = () if cues(*_LISTS).first_words.isdisjoint(words) else _LISTS.items()
    spans = [(end, start, kind) for name, kind in lists for start, end in cues(name).spans(words)]
    if not spans or max(span[0] for span in spans) < len(words):
        for name, kind in (("phone.fax_letter", Kind.FAX), ("phone.voice_letter", Kind.VOICE)):
            if words[-1] in cues(name) and (len(words) == 1 or words[-1] != "o"):
                return kind | Kind.VOICE if words[-2:-1] in (["t"], ["p"], ["tel"], ["ph"]) else kind
    if not spans:
        return Kind.NONE
    spans.sort(key=lambda span: (span[0], -span[1]))
    end, start, kind = spans.pop()
    between = [word for word in words[end:] if len(word) > 2 and word not in cues("phone.filler")]
    if len(between) > (0 if kind is Kind.OTHER else MAX_WORDS_BETWEEN):
        return Kind.NONE
    if spans and all(word in cues("phone.joiners", "phone.filler") for word in words[spans[-1][0] : start]):
        return _joined(spans[-1][2], words[spans[-1][1]], kind, words[start])
    return kind


def _joined(first: Kind, first_word: str, second: Kind, second_word: str) -> Kind:
    """ "Phone/Fax" is both, but "Sales fax" is only a fax, and "Phone ref" no phone."""
    if Kind.OTHER in first | second:
        return second
    if Kind.FAX in first | second and Kind.VOICE in first | second:
        voice_word = first_word if first is Kind.VOICE else second_word
        return first | second if voice_word in cues("phone.line") else Kind.FAX
    return first | second


def _kind_after(text: str, end: int) -> tuple[Kind, bool]:
    """The cue that directly follows a number, and whether it stands in brackets."""
    match = _TRAILING.match(text, end)
    if not match:
        return Kind.NONE, False
    words = words_of(match[2])
    bracketed = bool(match[1] and match[3])
    is_pair = "/" in match[2] or "&" in match[2] or (len(words) == 3 and words[1] in cues("phone.joiners"))
    kind = _kind_before(words if bracketed or is_pair else words[:1])
    ends_there = bracketed or not text[match.end() : match.end() + 2].strip().isalpha()
    is_phrase = len(words) == 3 and not is_pair
    if is_phrase or (match[0].startswith(",") and (match.end() < len(text) or text[0].isalpha())):
        return Kind.NONE, False
    return (kind, bracketed) if kind and kind is not Kind.OTHER and ends_there else (Kind.NONE, False)


def _kind_of_caption(page: Page, line: Line) -> Kind:
    """The kind that a label gives from below, in a box that holds only the number and the label."""
    box, below = line.element.getparent(), page.lines[line.number + 1 : line.number + 2]
    is_pair = box is not None and len(box) == 2 and box[0] is line.element and below and box[1] is below[0].element
    return _kind_of_heading(below[0]) & ~Kind.OTHER if is_pair and below[0].text.isalpha() else Kind.NONE


def _kind_of_label(page: Page, line: Line) -> Kind:
    """The kind that a short line above gives, as a table cell or a heading does."""
    first = last = line.number
    while first > max(0, line.number - MAX_STACK) and _is_number(page.lines[first - 1]):
        first -= 1
    while last < min(len(page.lines) - 1, line.number + MAX_STACK) and _is_number(page.lines[last + 1]):
        last += 1
    # As many labels as numbers: the labels stand in one column and the numbers in the next.
    count = last - first + 1
    labels = [_kind_of_heading(other) for other in page.lines[max(0, first - count) : first]]
    if len(labels) == count and all(labels):
        return labels[line.number - first]
    return labels[-1] if labels and (line.number == first or labels[-1] is Kind.VOICE) else Kind.NONE


def _is_number(line: Line) -> bool:
    return bool(_ONLY_NUMBER.fullmatch(line.text))


def _kind_of_heading(line: Line) -> Kind:
    words = words_of(line.text) if len(line.text) < MAX_CUE_DISTANCE else []
    return Kind.NONE if len(words) > MAX_LABEL_WORDS or any(map(str.isdigit, words)) else _kind_before(words)


def _kind_of_column(block: Element) -> Kind:
    """The kind that the head of a table's column gives."""
    cell = block if block.tag == "td" else block.getparent()
    row = cell.getparent() if cell is not None and cell.tag == "td" else None
    table = next(row.iterancestors("table"), None) if row is not None and 1 < len(row) < MAX_COLUMNS else None
    if cell is None or row is None or table is None:
        return Kind.NONE
    head = next((other for other in islice(table.iter("tr"), 3) if len(other) == len(row)), row)
    texts = ["".join(islice(title.itertext(), 8)).strip() for title in head]
    if head is row or any(len(text) > MAX_CUE_DISTANCE or re.search(r"\d{3}", text) for text in texts):
        return Kind.NONE
    return _kind_before(words_of(texts[row.index(cell)]))


def _kind_of_icon(block: Element, written: str) -> Kind:
    for element in islice(_elements_before(block, written), MAX_STEPS_TO_ICON):
        names = " ".join([text[-80:] for name, text in element.items() if name in _ICON_ATTRIBUTES]).lower()
        if _FAX_ICON.search(names) or ("alt" in element.attrib and element.get("alt", "") in cues("phone.fax")):
            return Kind.FAX
        for word, kind in _ICONS:
            if word in names:
                return kind
    return Kind.NONE


def _elements_before(block: Element, written: str) -> Iterator[Element]:
    """The elements between a text and the visible text before it, nearest first."""
    element: Element | None = None
    for candidate in islice(block.iter(), MAX_ELEMENTS_SEARCHED):
        if written in (candidate.text or ""):
            element = candidate
            break
        if candidate is not block and written in (candidate.tail or ""):
            element = _last_within(candidate)
            break
    while element is not None:
        yield element
        previous = element.getprevious()
        if previous is None:
            element = element.getparent()
            if element is not None and ((element.text or "").strip() or len(element) > 2):
                return
        elif (previous.tail or "").strip() or any(text.strip() for text in islice(previous.itertext(), 20)):
            return
        else:
            element = _last_within(previous)


def _last_within(element: Element) -> Element:
    while len(element):
        element = element[-1]
    return element
