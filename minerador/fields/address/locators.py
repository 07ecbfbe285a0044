"""The addresses in the data that a store locator's scripts draw on its map."""

import re
from dataclasses import replace
from functools import cache
from typing import Any

from minerador.fields.address.value import Address
from minerador.fields.claim import Reading
from minerador.fields.page_topics import company_pages
from minerador.page.data import objects_in
from minerador.page.page import Page
from minerador.page.site import path_of
from minerador.places.countries import country_code
from minerador.text import tidy
from minerador.words import cues, section, words_of

MAX_LINES_OF_A_SHELL = 20

_LATITUDE = re.compile(r"""lat(?:itude)?\\?["']?\s?:\D{0,8}(\d\d?\.\d+)""")
_STREET_KEY = re.compile(
    r"""(?:[dD]res|tr(?:eet|a[sß]|aat)|ddr|ndere|radouro|orada|irecci|ndirizzo|rue|rua|calle|via)\w*\\?["']?\s?:"""
)


def located_stores(reading: Reading) -> list[tuple[Page, Address]]:
    """Ask for them with `reading.once`. A list of dealers or of houses holds no stores of the company's."""
    named = reading.once(company_pages)
    pages = (page for page in reading.pages if page in named or _is_named(page, "locator_page"))
    return [(page, store) for page in pages if not _is_named(page, "listing_page") for store in stores_in(page)]


def _is_named(page: Page, topic: str) -> bool:
    return cues(f"address.{topic}").found_in(path_of(page.url))


def stores_in(page: Page) -> list[Address]:
    """Objects with a street and a town or postcode. One alone on a full page is as often a site builder's default."""
    is_shell = is_drawn_by_scripts(page)
    # Searching the data of every contact page would take a tenth of the time that all contacts do.
    if not (is_shell or _is_named(page, "locator_page") or _has_several_points(page)):
        return []
    stores: dict[str, Address] = {}
    for held in (held for document in page.data_with(_STREET_KEY) for held in objects_in(document)):
        parts = _parts_of(held)
        if "street" in parts and ("city" in parts or "postcode" in parts or "," in parts["street"]):
            number, street = parts.pop("number", ""), parts.pop("street")
            street = f"{number} {street}" if page.language.startswith(("en", "fr")) else f"{street} {number}"
            store = Address(", ".join(filter(None, (street.strip(), parts.pop("complement", None)))), **parts)
            stores.setdefault(str(store), replace(store, country=country_code(store.country)))
    return list(stores.values()) if is_shell or len(stores) > 1 else []


def is_drawn_by_scripts(page: Page) -> bool:
    """Whether the page leaves nearly all that it says to its scripts."""
    return len(page.lines) <= MAX_LINES_OF_A_SHELL


def _has_several_points(page: Page) -> bool:
    """Any but a contact page must announce its stores in a heading, since scripts are often megabytes long."""
    headings = (line.text for line in page.lines if line.element.tag in ("h1", "h2", "h3"))
    if not _is_named(page, "contact_page") and not any(map(cues("address.locator_page").found_in, headings)):
        return False
    codes = (
        code
        for script in page.elements("script")
        if (code := script.text or "") and ("lng" in code or "ongitude" in code)
    )
    return len({latitude for code in codes for latitude in _LATITUDE.findall(code)}) > 1


def _parts_of(held: dict[str, Any], depth: int = 2) -> dict[str, str]:
    parts: dict[str, str] = {}
    for key, value in held.items():
        for part in _parts_by_key().get("".join(words_of(str(key))), ()):
            if part == "holder" and isinstance(value, dict) and depth:
                parts = _parts_of(value, depth - 1) | parts
            elif (
                part != "holder"
                and type(value) in (str, int)
                and (text := tidy(re.sub(r"\n|<[^<>]*>", ", ", str(value))))
            ):
                parts.setdefault(part, text)
    return parts


@cache
def _parts_by_key() -> dict[str, list[str]]:
    parts: dict[str, list[str]] = {}
    for part, keys in section("address.key").items():
        for key in keys:
            parts.setdefault("".join(words_of(key)), []).append(part)
    return parts
