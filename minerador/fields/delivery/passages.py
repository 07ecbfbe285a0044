"""The sentences of a page that may state delivery terms, each with the text that it leans on."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from minerador.page.dom import Element
from minerador.page.lines import Line, text_of
from minerador.page.page import Page
from minerador.page.site import path_of
from minerador.words import cues, words_of

MAX_CAPTION_WORDS = 8
MAX_CAPTIONED_WORDS = 12
CARD_LINES = 3
MAX_CELLS = 60
MAX_SECTION_LINES = 8

_CLAUSE_END = re.compile(r"(?<=[\w .,€£$]\w\w|\d €|\d\d€)[.!?;]\*? (?=\W*[A-ZÀ-Ý])| [|•·] ")
_HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6", "caption", "summary", "dt", "button"))


class Passage(NamedTuple):
    line: Line
    clauses: list[str]
    caption: str
    """The cells before it in its row, or the short line above."""
    heading: str
    """That of its section, and of its column."""
    on_delivery_page: bool
    in_delivery_section: bool
    under_a_picture: bool


def passages(page: Page, is_home: bool) -> Iterator[Passage]:
    """A banner stands on every page, so the home page serves for all."""
    is_about_it = _is_named_for_delivery(page) or _lists_services(page)
    if not (is_about_it or is_home or cues("delivery.terms_page").found_in(path_of(page.url))):
        return
    pictured = {image.line + below for image in page.images for below in range(CARD_LINES)}
    heading, section_end, follows = "", 0, False
    for line in page.lines:
        words = words_of(line.text)
        mentions = mentions_delivery(words)
        if line.element.tag in _HEADINGS:
            heading = "" if line.element.tag == "h1" else line.text
            section_end = line.number + MAX_SECTION_LINES if _names_delivery(words) else 0
        in_section = line.number <= section_end > 0
        if is_about_it or in_section or mentions or follows:
            caption = "" if mentions or len(words) > MAX_CAPTIONED_WORDS else _caption(line, page)
            above = f"{heading} {_column_head(line.element)}" if is_about_it or in_section else ""
            clauses = _CLAUSE_END.split(line.text)
            yield Passage(line, clauses, caption, above, is_about_it, in_section, line.number in pictured)
        follows = mentions


def mentions_delivery(words: list[str]) -> bool:
    return cues("delivery.delivery", "delivery.free_delivery").among(words)


def says_free(words: list[str]) -> bool:
    return cues("delivery.free", "delivery.free_delivery").among(words)


def _names_delivery(words: list[str]) -> bool:
    """A heading that promises free delivery is an advertisement."""
    return len(words) <= MAX_CAPTION_WORDS and mentions_delivery(words) and not says_free(words)


def _is_named_for_delivery(page: Page) -> bool:
    headings = (line for line in page.lines if line.element.tag == "h1")
    opening = (line for line in page.lines[:MAX_CAPTION_WORDS] if line.element.tag in _HEADINGS)
    heading = next(headings, None) or next(opening, None)
    names = (path_of(page.url), re.split(r" [-–—|] ", page.title)[0], heading.text if heading else "")
    return any(_names_delivery(words_of(name)) for name in names)


def _lists_services(page: Page) -> bool:
    """Whether a table has a rate such as `Next day`, and the text frees larger orders of it."""
    cells = [line.text for line in page.lines if line.element.tag == "td"][:MAX_CELLS] if page.elements("table") else []
    if not cues("delivery.special").found_in(" ".join(cells)):
        return False
    return any(
        says_free(words) and cues("delivery.over").among(words) for words in map(words_of, page.text.split("\n"))
    )


def _caption(line: Line, page: Page) -> str:
    if line.element.tag == "td":
        cells = [text_of(cell) for cell in _cells_before(line.element)]
        is_threshold = says_free(words_of(head := _column_head(line.element)))
        return " | ".join([*cells[:1], head] if is_threshold else reversed(cells))
    above = page.lines[line.number - 1].text if line.number else ""
    stands_alone = above.endswith(".") or (line.text.endswith(".") and any(map(str.isdigit, above)))
    return "" if stands_alone or len(words_of(above)) > MAX_CAPTION_WORDS else above


def _column_head(cell: Element) -> str:
    if cell.tag != "td":
        return ""
    heads = cell.xpath("(ancestor::table[1]/*[1]/descendant-or-self::tr)[1]/th[$n]", n=len(_cells_before(cell)) + 1)
    return text_of(heads[0]) if heads else ""


def _cells_before(cell: Element) -> list[Element]:
    return list(cell.xpath("preceding-sibling::*[position() <= $most]", most=MAX_CELLS))
