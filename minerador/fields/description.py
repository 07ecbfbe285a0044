"""Proposes the company's description of itself: from markup, the meta tags, or an opening paragraph."""

from collections.abc import Iterator
from itertools import islice

from minerador.fields.claim import Claim, Reading, best_first
from minerador.fields.own_markup import own_organizations
from minerador.fields.weights import Signs
from minerador.page.page import Page
from minerador.words import cues, words_of

MIN_WORDS = 5
MIN_PARAGRAPH_LENGTH = 100
MAX_LENGTH = 500
MAX_PARAGRAPHS = 12
MAX_PAGES = 10


def find(reading: Reading) -> Iterator[Claim]:
    for index, page in enumerate(reading.pages[:MAX_PAGES]):
        is_about = index > 0 and cues("description.about_page").found_in(page.url.rstrip("/").rpartition("/")[2])
        texts = _candidates(page, reading, with_text=not index or is_about)
        for text, method in islice((each for each in texts if _is_description(each[0])), 1):
            signs = Signs("description", **{f"in_{method}": True}, on_home_page=not index, on_about_page=is_about)
            yield Claim("description", _shortened(text), page, text, method, signs)
            if not index and method != "text":
                return


def settle(claims: list[Claim], reading: Reading) -> list[Claim]:
    return best_first(claims)


def _candidates(page: Page, reading: Reading, *, with_text: bool) -> Iterator[tuple[str, str]]:
    for organization in reading.once(own_organizations).get(page, ()):
        yield from ((text, "markup") for text in organization.texts("description"))
    for name in ("description", "og:description", "twitter:description"):
        if name in page.meta and not cues("description.about_the_page").among(words_of(page.meta[name][:60])[:4]):
            yield page.meta[name], "meta"
    paragraphs = (line.text for line in page.lines if with_text and len(line.text) >= MIN_PARAGRAPH_LENGTH)
    yield from ((text, "text") for text in islice(paragraphs, MAX_PARAGRAPHS) if _presents_company(text[:MAX_LENGTH]))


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
