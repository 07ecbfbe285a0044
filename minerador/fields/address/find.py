"""Proposes addresses from a site's text, markup and map links."""

from collections.abc import Iterator, Sequence

from minerador.fields.address.columns import by_columns, table_wrapped_in
from minerador.fields.address.maps import map_urls, queries_in
from minerador.fields.address.markup import declared_addresses
from minerador.fields.address.text.finding import Finder
from minerador.fields.address.text.parsing import address_of_fields, read_labelled
from minerador.fields.address.text.scanning import Found
from minerador.fields.address.value import Address
from minerador.fields.claim import Reading, snippet_around
from minerador.fields.scanning import company_pages
from minerador.fields.unsigned import Claim
from minerador.page.lines import Line
from minerador.page.page import Page

FIELD = "addresses"
TEXT, MAP_LINK, SUMMARY = "text", "map link", "page summary"
SECOND_HAND = (MAP_LINK, SUMMARY)
"""Methods whose addresses may be respelt or cut short."""
WHOLE_MARKUP, PARTIAL_MARKUP, SECOND_HAND_CONFIDENCE = 0.88, 0.65, 0.6
CLEAR = 0.74


def find(reading: Reading) -> list[Claim]:
    finder = Finder(reading.country)
    declared: dict[Address | str, Address | None] = {}
    claims: list[Claim] = []
    for page in reading.pages:
        claims += _in_text(page, finder)
        for fields, method in declared_addresses(page, reading):
            if fields not in declared:
                declared[fields] = _read_declared(fields, finder)
            if address := declared[fields]:
                claims.append(Claim(FIELD, address, page, str(fields), method, _markup_confidence(address)))
    if not _are_whole(claims):
        claims += _on_maps(reading, finder)
        claims += (claim for home in reading.pages[:1] for claim in _in_summary(home, finder))
    return claims


def _are_whole(claims: list[Claim]) -> bool:
    """Whether second-hand sources have no gap to fill: each door is given somewhere with its town and postcode."""
    doors: dict[str, bool] = {}
    for claim in claims:
        door = "".join(filter(str.isdigit, claim.value.street or ""))
        doors[door] = doors.get(door) or bool(claim.value.city and claim.value.postcode and claim.confidence >= CLEAR)
    return bool(doors) and all(doors.values())


def _in_text(page: Page, finder: Finder) -> Iterator[Claim]:
    lines, addresses = _best_reading(page.lines, finder)
    for found in addresses:
        passage = " | ".join([line.text for line in lines[found.first_line : found.end[0] + 1]])
        start = max(0, passage.find((found.address.street or "").partition(",")[0]))
        snippet = snippet_around(passage, start, start + len(str(found.address)))
        yield Claim(FIELD, found.address, page, snippet, TEXT, found.confidence, lines[found.first_line])


def _best_reading(lines: Sequence[Line], finder: Finder) -> tuple[Sequence[Line], list[Found]]:
    """The lines in the order in which they make the surest addresses, and those addresses."""
    across = list(finder.addresses_in([line.text for line in lines]))
    wrapped = (table_wrapped_in(lines[found.first_line], lines[found.end[0]]) for found in across)
    if tables := {table for table in wrapped if table is not None}:
        turned = by_columns(lines, tables)
        down = list(finder.addresses_in([line.text for line in turned]))
        if sum(found.confidence for found in down) > sum(found.confidence for found in across):
            return turned, down
    return lines, across


def _on_maps(reading: Reading, finder: Finder) -> Iterator[Claim]:
    pages: dict[str, Page] = {}
    for page in reading.pages:
        for url in map_urls(page) if page in reading.once(company_pages) else ():
            pages.setdefault(url, page)
    for url, page in pages.items():
        for query in queries_in(url):
            if (found := read_labelled(query, finder)) and _is_clear(found):
                yield Claim(FIELD, found.address, page, query, MAP_LINK, SECOND_HAND_CONFIDENCE)


def _in_summary(page: Page, finder: Finder) -> Iterator[Claim]:
    for text in (page.title, page.meta.get("description", "")):
        for found in filter(_is_clear, finder.addresses_in([text])):
            yield Claim(FIELD, found.address, page, text, SUMMARY, SECOND_HAND_CONFIDENCE)


def _is_clear(found: Found) -> bool:
    """Titles and map queries often hold only the firm's name and its town, which can look like an address."""
    return found.confidence >= CLEAR and any(map(str.isdigit, found.address.street or ""))


def _read_declared(fields: Address | str, finder: Finder) -> Address | None:
    if isinstance(fields, Address):
        return address_of_fields(fields, finder)
    found = read_labelled(fields, finder)
    return found.address if found else None


def _markup_confidence(address: Address) -> float:
    has_number = any(map(str.isdigit, address.street or ""))
    return WHOLE_MARKUP if address.city and (has_number or address.postcode) else PARTIAL_MARKUP
