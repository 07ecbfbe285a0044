"""Reads a page's links: where each leads, and what its words and surroundings say of that page."""

import re
from collections.abc import Iterator
from itertools import islice

from yarl import URL

from minerador.page.dom import Element
from minerador.page.page import Page
from minerador.sources.crawler.kinds import (
    CATALOGUE_KINDS,
    Kind,
    kind_of,
    leads_to_next_page,
    promises_prices,
    words_of,
)
from minerador.sources.media import is_pdf_path
from minerador.text import tidy

MAX_LINKS_PER_PAGE = 3000

_PRICE = re.compile(r"[$€£] ?\d|\d ?€")
_PIECES_READ, _PIECE_LENGTH = 12, 200
_CARD_DEPTH, _CARD_LINKS = 4, 3


def links_of(page: Page) -> Iterator[tuple[str, Element]]:
    yield from ((link.href, link.element) for link in page.links[:MAX_LINKS_PER_PAGE])
    for tag in islice(page.root.iter("link", "embed", "object", "iframe"), MAX_LINKS_PER_PAGE):
        href = tag.get("href") or tag.get("src") or tag.get("data") or ""
        if tag.get("rel") == "next" or is_pdf_path(href):
            yield href, tag


def label_of(link: Element) -> str:
    return _text(link) or link.get("title") or next((image.get("alt", "") for image in link.iter("img", "area")), "")


def kind_of_link(url: URL, link: Element, page: Page, page_kind: Kind) -> Kind | None:
    """None for a PDF that promises no prices."""
    label = label_of(link)
    path_words, label_words = words_of(url.path_qs), words_of(label)
    if is_pdf_path(url.raw_path):
        words = words_of(url.name) + label_words + _words_around(link)
        is_promising = promises_prices(words, on_price_page=page_kind == Kind.PRICES)
        return Kind.PRICE_LIST if is_promising else None
    found = kind_of(path_words, label_words)
    if found not in (Kind.CONTACT, Kind.DULL) and leads_to_next_page(url, label, link):
        return _kind_of_next_page(page, page_kind, found)
    return Kind.ITEM if found == Kind.OTHER and page_kind in CATALOGUE_KINDS else found


def is_on_priced_card(link: Element) -> bool:
    """Whether the link's own card shows a price, so that the product is known without its page."""
    for element in islice((link, *link.iterancestors()), _CARD_DEPTH):
        if len({other.get("href") for other in islice(element.iter("a"), _PIECES_READ)}) > _CARD_LINKS:
            return False
        if element.tag not in ("body", "html") and _PRICE.search(_text(element)):
            return True
    return False


def _kind_of_next_page(page: Page, page_kind: Kind, by_its_words: Kind) -> Kind:
    if page_kind in (Kind.FOCUS, Kind.DULL):
        return page_kind
    return Kind.NEXT if page_kind in CATALOGUE_KINDS or _PRICE.search(page.text) else by_its_words


def _words_around(link: Element) -> list[str]:
    """In "Our price list: download" the promise stands beside the link."""
    parent = link.getparent()
    is_alone = parent is not None and parent.tag != "body" and len(list(islice(parent.iter("a"), 2))) < 2
    return words_of(_text(parent)) if parent is not None and is_alone else []


def _text(element: Element) -> str:
    """Only its start: an unclosed link can hold the rest of the page."""
    pieces = (piece[:_PIECE_LENGTH] for piece in element.itertext() if not piece.isspace())
    return tidy(" ".join(islice(pieces, _PIECES_READ)))
