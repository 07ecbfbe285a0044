"""Proposes addresses from a site's text, markup, store locators and map links."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from urllib.parse import unquote_plus

from minerador.fields.address.declared import in_markup
from minerador.fields.address.locators import located_stores
from minerador.fields.address.text.passage import FoundAddress
from minerador.fields.address.text.reader import FAIR, MAY_BE_PROMISING, Reader
from minerador.fields.address.typed import tidied
from minerador.fields.address.value import Address
from minerador.fields.claim import Claim, Reading, snippet_around
from minerador.fields.page_topics import company_pages
from minerador.fields.scanning import places_of, site_text
from minerador.fields.weights import Signs
from minerador.page.dom import Element
from minerador.page.lines import Line
from minerador.page.page import Page
from minerador.text import tidy

LINES_ABOVE, LINES_BELOW = 7, 8
MAX_DEPTH_IN_CELL = 3

_MAP = re.compile(
    r"//(?:maps\.(?:google|apple)\.|(?:www\.)?(?:google\.[a-z.]{2,6}/maps|bing\.com/maps|waze\.com/|openstreetmap\.org/))"
)
_MAP_QUERY = re.compile(
    r"(?:[?&;](?:q|query|destination|daddr|address|where1)=|/(?:place|search)/|/dir/[^/?]*/|!2s)([^&/!?#@]{10,300})"
)

Placed = tuple[FoundAddress, Sequence[Line]]
"""An address, with the lines that it stands on."""


def find(reading: Reading) -> list[Claim]:
    reader = Reader(reading.country)
    claims = [*_in_text(reading, reader), *_in_fields(reading, reader)]
    is_whole = [bool(c.value.city and c.value.postcode) for c in claims if c.is_sure_enough]
    # Map services respell an address, and titles cut it short, so these only fill gaps.
    return claims if is_whole and all(is_whole) else [*claims, *_second_hand(reading, reader)]


def _in_text(reading: Reading, reader: Reader) -> Iterator[Claim]:
    spread = reading.once(site_text).spread
    promising = set(filter(reader.is_promising, filter(MAY_BE_PROMISING.search, spread)))
    for page, seen in groupby(places_of(reading, promising, "addresses"), key=lambda seen: seen.page):
        for found, lines in _best_reading(page, [each.line for each in seen], reader):
            passage = " | ".join([line.text for line in lines])
            start = max(0, passage.find((found.address.street or "").partition(",")[0]))
            snippet = snippet_around(passage, start, start + len(str(found.address)))
            is_repeated = found.is_credible and all(spread[line.text] > 1 for line in lines)
            signs = found.signs.plus(on_several_pages=is_repeated and found.signs.are_enough)
            yield Claim("addresses", found.address, page, snippet, "text", signs, lines[0])


def _best_reading(page: Page, promising: list[Line], reader: Reader) -> list[Placed]:
    """A table that has a column for each branch is read downwards, since row by row it mixes their addresses."""
    across = list(_read(page.lines, [(line.number, line) for line in promising], reader))
    ends = (
        (_cell_of(lines[0]), _cell_of(lines[-1])) for _, lines in across if lines[0].element is not lines[-1].element
    )
    if not (
        tables := {first[0] for first, last in ends if first and last and first[0] is last[0] and last[1] < first[1]}
    ):
        return across
    tops: dict[Element, int] = {}

    def place(line: Line) -> tuple[int, int]:
        cell = _cell_of(line)
        return (tops.setdefault(cell[0], line.number), cell[1]) if cell and cell[0] in tables else (line.number, 0)

    turned, numbers = sorted(page.lines, key=place), {line.number for line in promising}
    down = list(_read(turned, [(at, line) for at, line in enumerate(turned) if line.number in numbers], reader))
    return max(across, down, key=lambda placed: sum(found.signs.confidence for found, _ in placed if found.is_credible))


def _read(lines: Sequence[Line], promising: list[tuple[int, Line]], reader: Reader) -> Iterator[Placed]:
    """A promising line comes with its place among the lines, and may be only a part of a very long one."""
    first_free, last = 0, -1
    for at, line in promising:
        if at >= first_free or at == last:
            top, last = min(at, max(first_free, at - LINES_ABOVE)), at
            passage = [*lines[top:at], line, *lines[at + 1 : at + 1 + LINES_BELOW]]
            for found in reader.addresses_at([each.text for each in passage], at - top):
                first_free = top + found.last_line + 1 if found.is_credible else first_free
                yield found, passage[found.first_line : found.last_line + 1]


def _cell_of(line: Line) -> tuple[Element, int] | None:
    """The table and the column."""
    for cell in (line.element, *islice(line.element.iterancestors(), MAX_DEPTH_IN_CELL)):
        if cell.tag in ("td", "th") and (row := cell.getparent()) is not None:
            return next(((table, row.index(cell)) for table in row.iterancestors("table")), None)
    return None


def _in_fields(reading: Reading, reader: Reader) -> Iterator[Claim]:
    given: dict[tuple[Address, str], list[Page]] = {}
    for page in reading.pages:
        for key in in_markup(page, reading):
            given.setdefault(key, []).append(page)
    for page, store in reading.once(located_stores):
        given.setdefault((store, "store locator"), []).append(page)
    for (fields, method), pages in given.items():
        if address := tidied(fields, reader):
            signs = Signs(
                "address",
                **{"in_store_locator" if method == "store locator" else "in_markup": True},
                numbered_street=any(map(str.isdigit, address.street or "")),
                has_town=bool(address.city),
                has_postcode=bool(address.postcode),
                on_several_pages=pages[0] is not pages[-1],
            )
            yield Claim("addresses", replace(address, phone=fields.phone), pages[0], str(fields), method, signs)


def _second_hand(reading: Reading, reader: Reader) -> Iterator[Claim]:
    texts: dict[str, tuple[Page, str]] = {}
    for page in reading.once(company_pages):
        frames = [frame.get("src") or frame.get("data-src") or "" for frame in page.elements("iframe")]
        for url in [link.href for link in page.links if "map" in link.href or "waze" in link.href] + frames:
            for query in _MAP_QUERY.findall(url) if _MAP.search(url, 0, 50) else ():
                texts.setdefault(tidy(unquote_plus(query)), (page, "map link"))
    for home in reading.pages[:1]:
        texts |= dict.fromkeys((home.title, home.meta.get("description", "")), (home, "page summary"))
    for text, (page, method) in texts.items():
        passage = ("Address", text) if method == "map link" else (text,)
        for found in (
            reader.addresses_at(passage, len(passage) - 1) if " " in text and reader.is_promising(text) else ()
        ):
            # They often hold only the firm's name and its town, which can look like an address.
            if found.signs.score > FAIR and any(map(str.isdigit, found.address.street or "")):
                yield Claim("addresses", found.address, page, text, method, found.signs.plus(second_hand=True))
