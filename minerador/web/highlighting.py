"""Finds a value in the text that it was read from, however the site wrote it."""

import re
from collections.abc import Iterator
from typing import Any

from markupsafe import Markup, escape

from minerador.fields.address.value import Address
from minerador.record.company import Product
from minerador.text import fold

Span = tuple[int, int]

_PHONE = re.compile(r"\+\d{7,15}")
_FEWEST_PHONE_DIGITS = 7
_MOST_MARKS = 20
_LONGEST_NAME = 40


def highlighted(text: str, value: Any) -> Markup:
    """The text, escaped, with `<mark>` around the value or its parts."""
    pieces: list[Markup] = []
    written = 0
    for start, end in sorted(spans_of(text, value)):
        if end > written:
            start = max(start, written)
            pieces += escape(text[written:start]), Markup("<mark>{}</mark>").format(text[start:end])
            written = end
    return Markup().join([*pieces, text[written:]])


def spans_of(text: str, value: Any) -> list[Span]:
    """Letters and digits are compared alone, so case, accents, spaces and punctuation may differ."""
    pairs = [(letter, at) for at, character in enumerate(text) for letter in fold(character) if letter.isalnum()]
    letters = "".join(letter for letter, _ in pairs)
    spans: list[Span] = []
    for spellings in _parts(value):
        for wanted in filter(None, map(_letters, spellings)):
            found = [(pairs[hit.start()][1], pairs[hit.end() - 1][1] + 1) for hit in re.finditer(wanted, letters)]
            if found := [span for span in found if len(wanted) > 4 or _stands_alone(text, *span)]:
                spans += (_with_bracket(text, *span) for span in found[:_MOST_MARKS])
                break
    return spans


def _parts(value: Any) -> Iterator[list[str]]:
    """For each part of the value, the ways that it may be written, the fullest first."""
    if isinstance(value, Address):
        parts = (value.street, value.complement, value.district, value.city, value.region, value.postcode)
        yield from ([part] for part in parts if part)
    elif isinstance(value, Product):
        # A name may start with a heading that stood above the line.
        words = (value.name or "").split()[:_LONGEST_NAME]
        yield [*(" ".join(words[start:]) for start in range(max(1, len(words) - 1))), value.kind or ""]
        if value.price is not None:
            yield [f"{value.price:.2f}", f"{value.price.normalize():f}"]
    elif _PHONE.fullmatch(text := str(value)):
        # A site may leave out the country's code, and the area's, and put a zero in front.
        ends = [text[start:] for start in range(1, len(text) - _FEWEST_PHONE_DIGITS + 1)]
        yield [trunk + end for end in ends for trunk in ("0", "")]
    else:
        yield [text, text.partition("://")[2].removeprefix("www.")]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def _stands_alone(text: str, start: int, end: int) -> bool:
    before, after = text[start - 1 : start] if start else "", text[end : end + 2]
    is_plural = after[:1] == "s" and not after[1:].isalnum()
    return not before.isalnum() and (is_plural or not after[:1].isalnum())


def _with_bracket(text: str, start: int, end: int) -> Span:
    return start - (start > 0 and text[start - 1] in "(+"), end
