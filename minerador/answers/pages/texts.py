"""A site's pages as texts to search, in which a repeated header or footer belongs to the first page that has it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from minerador.classify.tokens import LANGUAGES, UNKNOWN_LANGUAGE, detect_language, likeliest_language, split_words
from minerador.page.page import Page
from minerador.places.countries import countries
from minerador.text import tidy

LINE_BREAK = " · "
FRAME_SHARE = 0.2
"""A line on this share of a site's pages, or of a PDF's, is a header or a footer. Each translation has its own."""

_HEADINGS = frozenset(("title", "meta", "h1", "h2", "h3"))


class Text(NamedTuple):
    """A web page, or one page of a PDF."""

    url: str
    language: str
    headings: str
    own: str
    frame: str
    """The header and footer that an earlier page has too, less the menus, which speak of other pages."""


class _Line(NamedTuple):
    text: str
    tag: str
    is_menu: bool = False


_Sheets = dict[str, list[_Line]]


def texts_of(pages: Sequence[Page], country: str | None) -> list[Text]:
    web = {page.url: _web_lines(page) for page in pages if not page.is_pdf}
    pdfs = (_texts(_pdf_sheets(page), " ") for page in pages if page.is_pdf)
    texts = [*_texts(web, LINE_BREAK), *chain.from_iterable(pdfs)]
    known = Counter(text.language for text in texts if text.language != UNKNOWN_LANGUAGE)
    usual = known.most_common(1)[0][0] if known else language_of(" ".join(text.own for text in texts), country)
    return [text if text.language in known else text._replace(language=usual) for text in texts]


def language_of(text: str, country: str | None) -> str:
    """Always one that has a stemmer. Where the text says too little, the country's."""
    words = set(split_words(text))
    spoken = countries()[country].languages if country in countries() else ()
    return next((each for each in (detect_language(words), *spoken) if each in LANGUAGES), likeliest_language(words))


def _web_lines(page: Page) -> list[_Line]:
    linked = {link.line for link in page.links}
    lines = [
        _Line(page.title, "title"),
        *(_Line(text, tag := str(block.tag), tag == "li" and number in linked) for text, block, number in page.lines),
        _Line(page.meta.get("description", ""), "meta"),
        *(_Line(tidy(image.element.get("alt", "")), "img") for image in page.images),
    ]
    return [line for line in lines if line.text]


def _pdf_sheets(page: Page) -> _Sheets:
    sheets: _Sheets = defaultdict(list)
    for line in page.lines:
        sheets[page.url_of(line.element)].append(_Line(line.text, str(line.element.tag)))
    return sheets


def _texts(sheets: _Sheets, line_break: str) -> Iterator[Text]:
    counts = Counter(chain.from_iterable(map(set, sheets.values())))
    repeated = {line for line, count in counts.items() if count >= max(2, FRAME_SHARE * len(sheets))}
    seen: set[_Line] = set()
    for url, lines in sheets.items():
        frame = [line.text for line in lines if line in seen and not line.is_menu]
        own = []
        for line in lines:
            if line not in seen:
                own.append(line)
            if line in repeated:
                seen.add(line)
        if body := line_break.join(line.text for line in own):
            headings = " ".join(line.text for line in own if line.tag in _HEADINGS)
            yield Text(url, detect_language(split_words(body)), headings, body, " ".join(frame))
