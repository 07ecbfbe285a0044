"""Proposes addresses from a site's text, markup and map links."""

from collections.abc import Iterator

from minerador.extract.addresses_maps import map_queries
from minerador.extract.addresses_markup import marked_up_addresses
from minerador.extract.claim import Claim, Reading, snippet_around
from minerador.page.page import Page
from minerador.values.addresses.confidence import STREET_ALONE
from minerador.values.addresses.finding import Finder
from minerador.values.addresses.parsing import read_labelled

FIELD = "addresses"
TEXT, MAP_LINK = "text", "map link"
MAP_LINK_CONFIDENCE = 0.6


def propose(reading: Reading) -> Iterator[Claim]:
    finder = Finder(reading.country)
    queries: set[str] = set()
    for page in reading.pages:
        yield from _in_text(page, finder)
        for address, method, confidence in marked_up_addresses(page, finder):
            yield Claim(FIELD, address, page, str(address), method, confidence)
        for query in map_queries(page):
            found = None if query in queries else read_labelled(query, finder)
            queries.add(query)
            if found and found.confidence > STREET_ALONE:
                yield Claim(FIELD, found.address, page, query, MAP_LINK, min(found.confidence, MAP_LINK_CONFIDENCE))


def _in_text(page: Page, finder: Finder) -> Iterator[Claim]:
    texts = [line.text for line in page.lines]
    for found in finder.addresses_in(texts):
        passage = " | ".join(texts[found.first_line : found.end[0] + 1])
        start = max(0, passage.find((found.address.street or "").partition(",")[0]))
        snippet = snippet_around(passage, start, start + len(str(found.address)))
        yield Claim(FIELD, found.address, page, snippet, TEXT, found.confidence, page.lines[found.first_line])
