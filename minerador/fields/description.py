"""Proposes the company's description of itself: from markup, the meta tags, or an opening paragraph."""

from collections.abc import Iterable, Iterator
from itertools import islice

from minerador.fields.claim import Reading
from minerador.fields.scanning import own_organizations
from minerador.fields.unsigned import Claim, one_per_value
from minerador.page.page import Page
from minerador.words import cues, words_of

MIN_WORDS = 5
MIN_PARAGRAPH_LENGTH = 100
MAX_LENGTH = 500
MAX_PARAGRAPHS = 12
MAX_PAGES = 10
INNER_PAGE_PENALTY = 0.3
"""An inner page describes itself rather than the company, unless it is the page about the company."""


def find(reading: Reading) -> Iterable[Claim]:
    for index, page in enumerate(reading.pages[:MAX_PAGES]):
        speaks_of_company = index == 0 or cues("description.about_page").found_in(
            page.url.rstrip("/").rpartition("/")[2]
        )
        for text, method, confidence in _candidates(page, reading, with_text=speaks_of_company):
            if _is_description(text):
                penalty = 0.0 if index == 0 else 0.1 if speaks_of_company else INNER_PAGE_PENALTY
                yield Claim("description", _shortened(text), page, text, method, confidence - penalty)
                if index == 0 and method != "text":
                    return
                break


def settle(claims: list[Claim], reading: Reading) -> list[Claim]:
    return one_per_value(claims)


def _candidates(page: Page, reading: Reading, *, with_text: bool) -> Iterator[tuple[str, str, float]]:
    for organization in own_organizations(page, reading.site):
        for text in organization.texts("description"):
            yield text, "markup", 0.9
    for name in ("description", "og:description", "twitter:description"):
        if name in page.meta and not cues("description.about_the_page").among(words_of(page.meta[name][:60])[:4]):
            yield page.meta[name], "meta", 0.85
    if with_text:
        paragraphs = (line.text for line in page.lines if len(line.text) >= MIN_PARAGRAPH_LENGTH)
        for text in islice(paragraphs, MAX_PARAGRAPHS):
            if _presents_company(text[:MAX_LENGTH]):
                yield text, "text", 0.6


def _presents_company(paragraph: str) -> bool:
    """Whether it says what the company is or does, and is no customer's quote, notice or instruction."""
    words = words_of(paragraph)
    is_prose = paragraph[0] not in '"“«©' and ("." in paragraph or "!" in paragraph)
    return (
        is_prose
        and cues("description.presents").among(words)
        and not cues("description.about_the_page").among(words[:4])
    )


def _is_description(text: str) -> bool:
    words = words_of(text[: 2 * MAX_LENGTH])
    is_keyword_list = text.count(",") + text.count("|") > max(4, len(words) / 2.5) and ". " not in text
    return len(words) >= MIN_WORDS and not is_keyword_list and not cues("description.boilerplate").among(words)


def _shortened(text: str) -> str:
    """A long text is cut after a sentence if it can be, or else after a word."""
    if len(text) <= MAX_LENGTH:
        return text
    sentences, stop, _ = text[:MAX_LENGTH].rpartition(". ")
    return sentences + "." if stop and len(sentences) > MAX_LENGTH / 4 else text[:MAX_LENGTH].rsplit(" ", 1)[0] + "…"
