"""The year in which a company was founded."""

import re
from collections.abc import Iterator
from datetime import date

from minerador.fields.claim import Claim, Reading, snippet_around
from minerador.fields.own_markup import own_texts
from minerador.fields.page_topics import company_pages
from minerador.fields.scanning import lines_matching
from minerador.fields.weights import Signs
from minerador.page.lines import Line
from minerador.page.page import Page
from minerador.words import cues, words_of

REACH_BEFORE = 7
REACH_AFTER = 3
"""In words from the year."""
MAX_TAGLINE_WORDS = 12
SENTENCE_LENGTH = 200

_YEAR = re.compile(r"(?:1[5-9]|20)\d\d(?<![\d/$€£-]\d{4})(?![\d/]|[-.,]\d)")
_SENTENCE_END = re.compile(r"(?<=\w{4})[.!?] |[|•·]")


def read(text: str, country: str | None) -> int | None:
    year = re.match(r"\d{4}(?!\d)", text)
    return int(year[0]) if year and int(year[0]) <= date.today().year else None


def find(reading: Reading) -> Iterator[Claim]:
    for page, text in own_texts(reading, "foundingDate"):
        if year := read(text, reading.country):
            yield Claim("founded", year, page, f"foundingDate: {text}", "markup", Signs("founded", in_markup=True))
    for page in reading.once(company_pages):
        for line in lines_matching(page, _YEAR):
            yield from _text_claims(line, page)


def _text_claims(line: Line, page: Page) -> Iterator[Claim]:
    for match in _YEAR.finditer(line.text):
        start, end = match.span()
        before = words_of(_SENTENCE_END.split(line.text[max(0, start - SENTENCE_LENGTH) : start])[-1])
        after = words_of(_SENTENCE_END.split(line.text[start : end + SENTENCE_LENGTH])[0])[1:]
        if line.text == match[0]:
            # A figure that stands alone has its caption above or below it.
            before = [w for near in page.lines[max(0, line.number - 1) : line.number] for w in words_of(near.text)]
            after = [w for near in page.lines[line.number + 1 : line.number + 2] for w in words_of(near.text)]
        signs = _signs(before, after)
        if signs and (year := read(match[0], None)):
            yield Claim("founded", year, page, snippet_around(line.text, start, end), "text", signs, line)


def _signs(before: list[str], after: list[str]) -> Signs | None:
    near, sentence = before[-REACH_BEFORE:] + after[:REACH_AFTER], before + after
    said = Signs(
        "founded",
        founding_word=cues("founded.founding").among(near),
        beginning_word=cues("founded.began").among(near),
        after_since=cues("founded.since").closes(before),
    )
    if not said.strengths:
        return None
    return said.plus(
        in_tagline=len(sentence) <= MAX_TAGLINE_WORDS,
        of_the_company=cues("founded.we").among(sentence),
        of_something_else=cues("founded.other").among(before + after[:REACH_AFTER]),
    )
