"""Proposes fees and order values for free delivery, one a claim, from banners, delivery pages and markup."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from minerador.fields.claim import Claim, Reading
from minerador.fields.delivery.value import DeliveryTerms
from minerador.fields.weights import Signs
from minerador.money.amounts import Price, find_prices
from minerador.page.lines import Line
from minerador.page.page import Page
from minerador.page.site import path_of
from minerador.places.countries import country_named
from minerador.words import Cues, cues, words_of

MAX_CAPTION_WORDS = 8
MAX_CELLS = 60
MAX_HEADING_DISTANCE = 40
"""In lines."""
REACH = 4
"""In words from an amount."""

_DELIVERY = ("delivery.delivery", "delivery.free_delivery")
_CLAUSE_END = re.compile(r"(?<=\w{3}|\d €)[.!?;]\*? (?=\W*[A-ZÀ-Ý])| [|•·] ")
_HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6", "caption", "summary", "dt"))


def find(reading: Reading) -> Iterator[Claim]:
    """A banner stands on every page, so the home page serves for all."""
    for number, page in enumerate(reading.pages):
        yield from _declared(page, reading.country)
        is_about_it = _is_named_for_delivery(page) or _lists_services(page)
        if is_about_it or not number or cues("delivery.terms_page").found_in(path_of(page.url)):
            for line in page.lines if is_about_it else _lines_near_delivery_words(page):
                for clause in _CLAUSE_END.split(line.text):
                    yield from _clause_claims(clause, line, page, is_about_it, reading.country)


def _declared(page: Page, country: str | None) -> Iterator[Claim]:
    for rate in (rate for item in page.items for rate in item.children("shippingRate")):
        if re.fullmatch(r"\d{1,9}(\.\d+)?", amount := rate.text("value") or ""):
            terms = DeliveryTerms(Decimal(amount), None, rate.text("currency"), country)
            yield Claim("delivery_terms", terms, page, f"shippingRate: {amount}", "markup", _signs(in_markup=True))


def _is_named_for_delivery(page: Page) -> bool:
    """By its address, its title or its first heading; a title that promises free delivery is an advertisement."""
    heading = next((line.text for line in page.lines if line.element.tag == "h1"), "") or _first_heading(page)
    names = [words_of(name) for name in (path_of(page.url), *re.split(r" [-–—|] ", page.title)[:1], heading)]
    return any(_mentions_delivery(name) and len(name) <= MAX_CAPTION_WORDS and not _is_free(name) for name in names)


def _lists_services(page: Page) -> bool:
    """Whether a table has a rate such as `Next day`, and the text frees larger orders of it."""
    cells = [line.text for line in page.lines if line.element.tag == "td"][:MAX_CELLS] if page.elements("table") else []
    if not cues("delivery.special").found_in(" ".join(cells)):
        return False
    return any(_is_free(words) and cues("delivery.over").among(words) for words in map(words_of, page.text.split("\n")))


def _first_heading(page: Page) -> str:
    return next((line.text for line in page.lines[:MAX_CAPTION_WORDS] if line.element.tag in _HEADINGS), "")


def _lines_near_delivery_words(page: Page) -> Iterator[Line]:
    """Each line that mentions delivery, and the next one, which may finish a banner."""
    follows = False
    for line in page.lines:
        mentions = _mentions_delivery(words_of(line.text))
        if mentions or follows:
            yield line
        follows = mentions


def _clause_claims(clause: str, line: Line, page: Page, is_about_it: bool, country: str | None) -> Iterator[Claim]:
    prices, own = find_prices(clause, country), words_of(clause)
    own = own[: min((start for start, _ in cues("delivery.except").spans(own)), default=None)]
    if not (prices or _is_free(own)):
        return
    caption = _caption(line, page, own)
    words = caption + own
    if not (is_about_it or _mentions_delivery(words)):
        return
    context = words + (_heading_above(line, page) if is_about_it else [])
    named = _countries_in(context)
    area = country if country in named or not (named and country) else named[0]
    signs = _signs(
        on_delivery_page=is_about_it,
        ordinary=cues("delivery.ordinary").among(context),
        special=cues("delivery.special").among(context) and not cues("delivery.ordinary").among(own),
        abroad=cues("delivery.abroad").among(context) and country not in named,
        conditional=cues("delivery.conditional").among(words),
    )
    for terms, noticed in _terms(clause, prices, caption, own):
        yield Claim("delivery_terms", replace(terms, area=area), page, clause, "text", signs.plus(**noticed), line)


def _terms(
    clause: str, prices: list[Price], caption: list[str], own: list[str]
) -> Iterator[tuple[DeliveryTerms, dict[str, bool]]]:
    words = caption + own
    if not prices and _mentions_delivery(words):
        yield DeliveryTerms(Decimal(0)), {"free_on_all_orders": cues("delivery.all_orders").among(words)}
    is_free = _is_free(words) or any(not price.amount for price in prices)
    limits = [price for price in prices if _follows(cues("delivery.under"), clause, price)]
    floors = [price for price in prices if price not in limits and price.amount and _is_a_floor(clause, price)]
    for price in floors[:1] if is_free else ():
        yield (
            DeliveryTerms(free_over=price.amount, currency=price.currency),
            {"free_from_a_value": True, "by_its_caption": not _mentions_delivery(words_of(clause))},
        )
    for price in (price for price in prices if price.amount and price not in limits + floors):
        before, after = words_of(clause[: price.start]), words_of(clause[price.end :])
        lead = caption + before
        yield (
            DeliveryTerms(price.amount, currency=price.currency),
            {
                "beside_delivery_word": _mentions_delivery(before[-REACH:] + after[:1]),
                "under_delivery_caption": not before and _mentions_delivery(lead[:REACH]),
                "below_a_limit": bool(limits),
                "in_a_cell": len(before + after) <= REACH,
                "beside_free_offer": _is_free(words) and not (floors or limits),
                "other_charge": cues("delivery.other_charge").among(lead + after[:REACH]),
            },
        )


def _is_a_floor(clause: str, price: Price) -> bool:
    after = clause[price.end :].lstrip()
    opens_after = after.startswith("+") or any(
        not start for start, _ in cues("delivery.or_more").spans(words_of(after))
    )
    return opens_after or _follows(cues("delivery.over"), clause, price)


def _follows(phrases: Cues, clause: str, price: Price) -> bool:
    before = words_of(clause[: price.start])[-REACH:]
    return any(end == len(before) for _, end in phrases.spans(before))


def _caption(line: Line, page: Page, own: list[str]) -> list[str]:
    """The words that a short line leans on: the cells before it in its row, or the short line above."""
    if not line.number or len(own) > MAX_CAPTION_WORDS or _mentions_delivery(own):
        return []
    if line.element.tag == "td":
        return words_of(
            " ".join(text for cell in line.element.itersiblings(preceding=True) for text in cell.itertext())
        )
    above = words_of(page.lines[line.number - 1].text)
    return above if len(above) <= MAX_CAPTION_WORDS else []


def _heading_above(line: Line, page: Page) -> list[str]:
    above = reversed(page.lines[max(0, line.number - MAX_HEADING_DISTANCE) : line.number])
    return next((words_of(each.text) for each in above if each.element.tag in _HEADINGS - {"h1"}), [])


def _countries_in(words: list[str]) -> list[str]:
    """Two letters are more often a word than a country's code."""
    names = (name for name in (*words, *map(" ".join, pairwise(words))) if len(name) > 2 or name == "uk")
    return [code for name in names if (code := country_named(name))]


def _mentions_delivery(words: list[str]) -> bool:
    return cues(*_DELIVERY).among(words)


def _is_free(words: list[str]) -> bool:
    return cues("delivery.free", "delivery.free_delivery").among(words)


def _signs(**noticed: bool) -> Signs:
    return Signs("delivery", **noticed)
