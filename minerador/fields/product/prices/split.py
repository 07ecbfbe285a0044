"""Puts together prices that the markup splits, and parts numbers that it glues together."""

import re
from collections.abc import Iterator
from itertools import pairwise

from minerador.fields.product.outline import inline_walk
from minerador.money.amounts import signed_digits
from minerador.page.dom import Element
from minerador.page.lines import Line
from minerador.page.page import Page

ENDS_IN_CENTS = re.compile(r"[.,]\d\d$", re.M)
_SHORT = 24
_CENTS = re.compile(r"[.,]?\d\d")
_LOOSE_CENTS = re.compile(r" (?:(?<=\d )(?=[.,] ?\d\d\b)|(?<=\d [.,] )(?=\d\d\b))")
_LAST_NUMBER = re.compile(r"[\d.,]*\d$")
_NUMBER = re.compile(r"(\d+)(?:[.,]\d+)*")
_NUMBER_AND_CENTS = re.compile(r"(\d+(?:[.,]\d+)*)( \d\d\b)?")


def signed_lines(page: Page, country: str | None) -> Iterator[tuple[int, str]]:
    """The numbers and texts of the lines that may hold money. Sign, whole part and cents can each be a block."""
    lines, number, counted = page.lines, 0, 0
    for start, end in signed_digits(page.text, country):
        number += page.text.count("\n", counted, start)
        counted = start
        text, following = lines[number].text, number + 1
        if is_split := "\n" in page.text[start:end]:
            text, following = f"{text} {lines[following].text}", following + 1
            if len(text) > _SHORT or _row_of(lines[number]) is not _row_of(lines[number + 1]):
                continue
        cents = lines[following].text if following < len(lines) else ""
        if len(text) < _SHORT and text[-1].isdigit() and _CENTS.fullmatch(cents) and not ENDS_IN_CENTS.search(text):
            if len(cents) == 3:
                text += cents
            elif is_split or lines[following].element.getparent() is lines[number].element:
                text = _with_cents(text, cents)
        yield number, text


def _row_of(line: Line) -> Element | None:
    return next(line.element.iterancestors("tr"), None)


def glued_digits(block: Element) -> Iterator[tuple[str, str]]:
    """`49<sup>99</sup>` reads as 4999, and `<b>$9.99</b><b>15% off</b>` as 9.9915. Gives each with its true form."""
    pieces = [(element.text if event == "start" else element.tail, event) for event, element in inline_walk(block)]
    texts = [(text.strip(), event) for text, event in pieces[:-1] if text and not text.isspace()]
    for (before, _), (after, event) in pairwise(texts):
        if not (right := _NUMBER.match(after)) or not (left := _LAST_NUMBER.search(before[-20:])):
            continue
        is_complete = ENDS_IN_CENTS.search(left[0])
        is_cents = event == "start" and len(after.rstrip(" \xa0€")) == len(right[0]) == 2
        is_thousands = len(left[0]) == 1 or len(right[1]) == 3
        if is_cents and not is_complete:
            yield from ((f"{left[0]}{gap}{right[0]}", _with_cents(left[0], right[0])) for gap in ("", " "))
        elif is_complete or not is_thousands:
            yield left[0] + right[0], f"{left[0]} | {right[0]}"


def unglue(text: str, true_forms: dict[str, str]) -> str:
    def true_form(number: re.Match[str]) -> str:
        return true_forms.get(number[0]) or true_forms.get(number[1], number[1]) + (number[2] or "")

    return _LOOSE_CENTS.sub("", _NUMBER_AND_CENTS.sub(true_form, text) if true_forms else text)


def _with_cents(whole: str, cents: str) -> str:
    return f"{whole}{',' if '.' in whole else '.'}{cents}"
