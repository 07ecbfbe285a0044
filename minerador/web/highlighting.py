"""Finds a value in the text that it was read from, however the site wrote it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from markupsafe import Markup, escape

from minerador.fields.address.value import Address
from minerador.record.company import DeliveryTerms, Product
from minerador.text import fold

Span = tuple[int, int]

NEARBY_LINES = 12
"""How far apart the parts of one value may stand."""

_PHONE = re.compile(r"\+\d{7,15}")
_FEWEST_PHONE_DIGITS = 7
_LONGEST_PHONE_ENDING = 5
_SHORTEST_QUOTE = 4
_MOST_MARKS = 20
_LONGEST_NAME = 40


def highlighted(text: str, value: Any) -> Markup:
    """The text, escaped, with `<mark>` around the value or its parts, or around each of a list of words."""
    pieces: list[Markup] = []
    written = 0
    for start, end in sorted(_spans(text, _parts(value))):
        if end > written:
            start = max(start, written)
            pieces += escape(text[written:start]), Markup("<mark>{}</mark>").format(text[start:end])
            written = end
    return Markup().join([*pieces, text[written:]])


def line_of(lines: Sequence[str], value: Any, snippet: str) -> int | None:
    """The value's own place: the line with its chief part, around which most of its snippet and other parts stand."""
    parts, letters = list(_parts(value)), list(map(_letters, lines))
    clues = {*map(_letters, snippet.split(" | "))}.union(map(_letters, _names(value)))

    def support(number: int) -> float:
        # Of two lines as near, the one above a price names it.
        nearby = range(max(0, number - NEARBY_LINES), min(len(lines), number + NEARBY_LINES))
        distances = [(abs(other - number) + (other > number) / 2, letters[other]) for other in nearby]
        return sum(max(len(clue) / (1 + far) * (clue in text) for far, text in distances) for clue in clues)

    for patterns in parts:
        anywhere = re.compile("|".join(patterns))
        found = (number for number, text in enumerate(letters) if anywhere.search(text))
        marked = {number: spans for number in found if (spans := _spans(lines[number], [patterns]))}
        if marked:
            return max(marked, key=lambda number: (support(number), marked[number][0][1] - marked[number][0][0]))
    # Hours, or a product by another of its names, stand in other words than the record's.
    quoted = _letters(snippet)
    shared = [min(len(text), len(quoted)) * (quoted in text or text in quoted) for text in letters]
    return shared.index(max(shared)) if max(shared, default=0) >= _SHORTEST_QUOTE else None


def lacks_price(line: str, value: Any) -> bool:
    return isinstance(value, Product) and value.price is not None and not _spans(line, [next(_parts(value))])


def _spans(text: str, parts: Iterable[list[str]]) -> list[Span]:
    """Letters and digits are compared alone, so case, accents, spaces and punctuation may differ."""
    pairs = [(letter, at) for at, character in enumerate(text) for letter in fold(character) if letter.isalnum()]
    letters = "".join(letter for letter, _ in pairs)
    spans: list[Span] = []
    for patterns in parts:
        for pattern in patterns:
            hits = (hit.span(hit.lastindex or 0) for hit in re.finditer(pattern, letters))
            found = [(pairs[start][1], pairs[end - 1][1] + 1) for start, end in hits]
            if found := [span for span in found if len(pattern) > 4 or _stands_alone(text, *span)]:
                spans += (_with_bracket(text, *span) for span in found[:_MOST_MARKS])
                break
    return spans


def _parts(value: Any) -> Iterator[list[str]]:
    """For each part of the value, the chief one first, patterns for the ways that it may be written."""
    if _PHONE.fullmatch(text := str(value)):
        yield list(_phone_patterns(text[1:]))
    else:
        yield from filter(None, ([*filter(None, map(_letters, spellings))] for spellings in _spellings(value)))


def _spellings(value: Any) -> Iterator[list[str]]:
    """The fullest first."""
    if isinstance(value, Product):
        if value.price is not None:
            yield [f"{value.price:.2f}", f"{value.price.normalize():f}"]
        # A name may start with a heading that stood above the line, and end with that of a column.
        words = (value.name or "").split()[:_LONGEST_NAME]
        shorter = (run for cut in range(1, len(words) - 1) for run in (words[cut:], words[:-cut]))
        yield [*map(" ".join, (words, *shorter)), value.group or "", value.kind or ""]
    elif isinstance(value, DeliveryTerms):
        amounts = (amount for amount in (value.fee, value.free_over) if amount)
        yield from ([f"{amount:.2f}", f"{amount.normalize():f}"] for amount in amounts)
    else:
        yield from ([text, text.partition("://")[2].removeprefix("www.")] for text in _names(value))


def _names(value: Any) -> list[str]:
    if isinstance(value, Address):
        value = [value.street, value.complement, value.district, value.city, value.region, value.postcode]
    elif isinstance(value, Product):
        value = [value.name, value.group]
    return [str(each) for each in (value if isinstance(value, list) else [value]) if each]


def _phone_patterns(digits: str) -> Iterator[str]:
    """A site may leave out the country's code, and the area's, and put a zero in front."""
    for start in range(len(digits) - _FEWEST_PHONE_DIGITS + 1):
        yield f"0?{digits[start:]}"
    # Or it gives only the digits that differ from those of the number before, as in `3323-0155 / 0156`.
    for size in range(_LONGEST_PHONE_ENDING, 0, -1):
        yield rf"{digits[-_FEWEST_PHONE_DIGITS - 1 : -size]}(?:\d{{{size}}}\D{{0,4}}){{1,4}}?({digits[-size:]})"


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))


def _stands_alone(text: str, start: int, end: int) -> bool:
    before, after = text[start - 1 : start] if start else "", text[end : end + 2]
    is_plural = after[:1] == "s" and not after[1:].isalnum()
    return not before.isalnum() and (is_plural or not after[:1].isalnum())


def _with_bracket(text: str, start: int, end: int) -> Span:
    return start - (start > 0 and text[start - 1] in "(+"), end
