"""Searches the lines and links of a whole site. What recurs, as a header, a menu or a footer does, is read once."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, compress, islice
from typing import NamedTuple

from minerador.fields.claim import Reading
from minerador.fields.page_topics import legal_pages
from minerador.page.lines import Line, Link
from minerador.page.page import Page
from minerador.text import tidy

MAX_LINE_LENGTH = 3_000
"""A longer line is read in parts, so that no rule's work grows faster than the text."""
MAX_CHARACTERS = 1_500_000
"""Of the lines that one search finds on a site. Only tables of figures have more."""
MAX_LINK_TEXT, MAX_LINK_PIECES = 200, 16

# A part ends with the line, or else after a separator, or where a sentence may start, or after a word.
_PART_ENDS = ("$", "(?<=[;|•·])", "(?= [A-Z][a-z])", "(?= )", "")
_PART = re.compile("|".join(rf"\S.{{0,{MAX_LINE_LENGTH - 1}}}{end}" for end in _PART_ENDS))
_LONG_NUMBER = re.compile(
    r"""[0-9](?:
        (?:[ ().\-‐-―−/·•]{0,4}\d){6}
      | \d\d[).-]\ ?(?:\d{3}[ .-])?[\dA-Z-]{0,3}[A-Z]{2}    # 800-NEW-TIRE
      | 3(?<=13)(?:\ \d\d\ \d\d|\d\ \d{3})\b                  # Australia's 13 28 74
      | \d[A-Z]{5}\d{4} | \d(?<=/[\dA-Z]{4}-\d\d) )         # a GSTIN, a CNPJ with letters
    """,
    re.VERBOSE,
)


class SeenLine(NamedTuple):
    page: Page
    line: Line
    is_repeated: bool
    """Whether another page has the same line."""

    @property
    def above(self) -> str:
        return self.page.lines[self.line.number - 1].text if self.line.number else ""


class SeenLink(NamedTuple):
    page: Page
    link: Link
    pages: int
    """How many pages link to the same target."""


class SiteText(NamedTuple):
    pages: list[tuple[Page, list[Line], list[str]]]
    """Each page with its lines and their texts. Legal pages come last, so that a footer is read on another."""
    spread: Counter[str]
    """On how many pages each text stands."""
    distinct: str
    """Each text once, between line breaks."""


def site_text(reading: Reading) -> SiteText:
    """Ask for it with `reading.once`."""
    pages = []
    for page in [*reading.pages[:1], *sorted(reading.pages[1:], key=reading.once(legal_pages).__contains__)]:
        lines, texts = page.lines, page.text.split("\n") if page.lines else []
        if max(map(len, texts), default=0) > MAX_LINE_LENGTH:
            lines = [line._replace(text=part) for line in lines for part in _PART.findall(line.text)]
            texts = [line.text for line in lines]
        pages.append((page, lines, texts))
    spread = Counter(chain.from_iterable(dict.fromkeys(texts) for _, _, texts in pages))
    return SiteText(pages, spread, "\n".join(["", *spread, ""]))


def texts_with(reading: Reading, sign: re.Pattern[str]) -> set[str]:
    """The distinct lines in which a pattern is found. One search of them all costs less than one for each."""
    text, end, found = reading.once(site_text).distinct, 0, set()
    while match := sign.search(text, end + 1):
        end = text.find("\n", match.start())
        found.add(text[text.rfind("\n", 0, match.start()) + 1 : end])
    return found


def places_of(reading: Reading, wanted: set[str], purpose: str) -> list[SeenLine]:
    """Where some lines stand: once for each pair of neighbours, which may hold their label."""
    site = reading.once(site_text)
    places: dict[tuple[str, ...], SeenLine] = {}
    for page, lines, texts in site.pages if wanted else ():
        for line in compress(lines, map(wanted.__contains__, texts)):
            around = [each.text for each in page.lines[max(0, line.number - 1) : line.number + 2]]
            places.setdefault((line.text, *around), SeenLine(page, line, site.spread[line.text] > 1))
    size = sum(len(key[0]) for key in places)
    if size <= MAX_CHARACTERS:
        return list(places.values())
    # Contacts stand at the top and the foot of a page, so the middle of the longest pages is given up.
    by_depth = sorted(places.values(), key=lambda seen: min(seen.line.number, len(seen.page.lines) - seen.line.number))
    count = len(places) * MAX_CHARACTERS // size
    reading.note(f"{len(places) - count:,} lines in the middle of long pages were not searched for {purpose}")
    kept = set(by_depth[:count])
    return [seen for seen in places.values() if seen in kept]


def lines_with(reading: Reading, sign: re.Pattern[str], purpose: str) -> list[SeenLine]:
    """`purpose` names what is sought, for the note on a site that has too many such lines."""
    return places_of(reading, texts_with(reading, sign), purpose)


def lines_matching(page: Page, sign: re.Pattern[str]) -> Iterator[Line]:
    """The lines of one page in which a pattern is found, for the rules that read only a few pages."""
    text, position, number = page.text, 0, 0
    while position >= 0 and (match := sign.search(text, position)):
        number += text.count("\n", position, match.start())
        yield page.lines[number]
        position = text.find("\n", match.start())


def numbered_lines(reading: Reading) -> list[SeenLine]:
    """The lines that may hold a telephone number or a tax number. Ask for them with `reading.once`."""
    return lines_with(reading, _LONG_NUMBER, "phones and tax numbers")


def mail_lines(reading: Reading) -> list[SeenLine]:
    """Ask for them with `reading.once`."""
    return lines_with(reading, re.compile("@"), "e-mail addresses")


def links_with(reading: Reading, sign: re.Pattern[str]) -> Iterator[SeenLink]:
    """The first link to each target in which a pattern is found."""
    spread = reading.once(_spread_of_links)
    wanted = set(filter(sign.search, spread))
    for page in reading.pages:
        for link in [link for link in page.links if link.href in wanted] if wanted else ():
            if link.href in wanted:
                wanted.remove(link.href)
                yield SeenLink(page, link, spread[link.href])


def _spread_of_links(reading: Reading) -> Counter[str]:
    return Counter(chain.from_iterable({link.href for link in page.links} for page in reading.pages))


def shown_text(link: Link) -> str:
    """The start of a link's text. An unclosed link can hold the whole page."""
    return tidy("".join(piece[:MAX_LINK_TEXT] for piece in islice(link.element.itertext(), MAX_LINK_PIECES)))


def line_up_to(link: Link, page: Page) -> Line | None:
    """The line of a link, cut where the link starts. None for an icon or a button that stands on no line."""
    text = shown_text(link)[:20]
    for line in reversed(page.lines[max(0, link.line - 1) : link.line + 1]):
        if text and (position := line.text.find(text, 0, MAX_LINE_LENGTH)) >= 0:
            return line._replace(text=line.text[:position])
        holds_link = line.element is link.element.getparent() and line.element.tag in ("p", "li", "td", "div", "footer")
        if holds_link and not text:
            return line
    return None
