"""Proposes fees and order values for free delivery, one a claim, from banners, delivery pages and markup."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise, product

from minerador.fields.claim import Claim, Reading
from minerador.fields.delivery.passages import Passage, mentions_delivery, passages, says_free
from minerador.fields.delivery.value import DeliveryTerms
from minerador.fields.weights import Signs
from minerador.money.amounts import Price, find_prices
from minerador.money.roles import Role
from minerador.page.page import Page
from minerador.places.countries import country_named
from minerador.words import cues, words_of

REACH = 4
"""In words from an amount."""

_UNDER = "delivery.under"
_Noticed = tuple[DeliveryTerms, dict[str, bool]]


def find(reading: Reading) -> Iterator[Claim]:
    for page in reading.pages:
        yield from _declared(page, reading.country)
        for passage in passages(page, is_home=page is reading.pages[0]):
            yield from _stated(passage, page, reading.country)


def _declared(page: Page, country: str | None) -> Iterator[Claim]:
    for rate in (rate for item in page.items for rate in item.children("shippingRate")):
        if re.fullmatch(r"\d{1,9}(\.\d+)?", amount := rate.text("value") or ""):
            terms = DeliveryTerms(Decimal(amount), None, rate.text("currency"), country)
            yield Claim("delivery_terms", terms, page, f"shippingRate: {amount}", "markup", _signs(in_markup=True))


def _stated(passage: Passage, page: Page, country: str | None) -> Iterator[Claim]:
    claims: list[Claim] = []
    limit = None
    for text in passage.clauses:
        clause = _Clause(text, passage.caption if len(passage.clauses) == 1 else "", country)
        is_on_topic = passage.on_delivery_page or passage.in_delivery_section or mentions_delivery(clause.words)
        if is_on_topic and (clause.prices or says_free(clause.own)):
            areas, signs = _whom_it_is_for(clause, passage, country)
            claims += [
                Claim("delivery_terms", replace(terms, area=area), page, text, "text", signs.plus(**seen), passage.line)
                for terms, seen in (*clause.free_offers(limit), *clause.fees())
                for area in areas
            ]
        limit = next(iter(clause.limits), None)
    floor = max((claim.value.free_over or 0 for claim in claims), default=0)
    return (claim.noting(beside_free_from_a_value=0 < (claim.value.fee or 0) < floor / 2) for claim in claims)


def _whom_it_is_for(clause: "_Clause", passage: Passage, country: str | None) -> tuple[list[str | None], Signs]:
    context = clause.words + words_of(passage.heading)
    lists = _countries_in(context)
    named = [code for codes in lists for code in codes]
    areas = next((codes for codes in lists if country in codes), lists[0]) if lists and country else [country]
    return [*areas], _signs(
        on_delivery_page=passage.on_delivery_page,
        in_delivery_section=passage.in_delivery_section and not passage.on_delivery_page,
        under_a_picture=passage.under_a_picture and not mentions_delivery(clause.words),
        ordinary=cues("delivery.ordinary").among(context),
        special=cues("delivery.special").among(context) and not cues("delivery.ordinary").among(clause.own),
        abroad=cues("delivery.abroad").among(context) and country not in named,
        conditional=cues("delivery.conditional").among(clause.words),
    )


class _Clause:
    """A clause after its caption. Each amount is an order value (a limit, a floor, a band's end) or a charge."""

    def __init__(self, own: str, caption: str, country: str | None) -> None:
        self.text, self._start = f"{caption} | {own}", len(caption) + len(" | ")
        words = words_of(own)
        self.own = words[: min((start for start, _ in cues("delivery.except").spans(words)), default=None)]
        self.words = words_of(caption) + self.own
        amounts = find_prices(self.text, country)
        self.prices = [price for price in amounts if price.start >= self._start]
        self._is_free = says_free(self.words) or any(not price.amount for price in self.prices)
        bands = [(low, high) for low, high in pairwise(amounts) if self._is_a_band(low, high)]
        self.limits = [price for price in amounts if self._follows(_UNDER, price)]
        self.limits += [high for _, high in bands]
        self._floors = [price for price in amounts if price not in self.limits and self._is_a_floor(price)]
        for first, second in pairwise(amounts):
            between = self.text[first.end : second.start]
            # As in `over $200 (trade) and $60 (retail)`.
            if first in self._floors and ")" in between and between.rpartition(")")[2] in cues("delivery.band"):
                is_for_trade = cues("delivery.trade").found_in(between)
                self._floors.insert(0 if is_for_trade else len(self._floors), second)
        self._is_for_small_orders = bool(self.limits) and all(low.amount <= 1 for low, _ in bands)
        self._order_values = {*self.limits, *self._floors, *(low for low, _ in bands)}

    def free_offers(self, earlier_limit: Price | None) -> Iterator[_Noticed]:
        """`earlier_limit` is what "above that it is free" refers to."""
        own_floors = [price for price in self._floors if price in self.prices]
        is_bare = not any(price.amount for price in self.prices)
        floors = own_floors or (self._floors or [*filter(None, [earlier_limit])] if is_bare else [])
        if self._is_free and floors:
            terms = DeliveryTerms(free_over=floors[0].amount, currency=floors[0].currency)
            yield terms, {"free_from_a_value": True, "by_its_caption": not mentions_delivery(self.own)}
        elif not self.prices:
            yield DeliveryTerms(Decimal(0)), {"free_on_all_orders": cues("delivery.all_orders").among(self.words)}

    def fees(self) -> Iterator[_Noticed]:
        for price in (price for price in self.prices if price.amount and price not in self._order_values):
            lead, after = words_of(self.text[: price.start]), words_of(self.text[price.end :])
            before = words_of(self.text[self._start : price.start])
            is_beside = mentions_delivery(before[-REACH:] + after[:1])
            yield (
                DeliveryTerms(price.amount, currency=price.currency),
                {
                    "beside_delivery_word": is_beside,
                    "after_words_on_delivery": not is_beside and mentions_delivery(before or lead[:REACH]),
                    "below_a_limit": self._is_for_small_orders,
                    "in_a_cell": len(before + after) <= REACH,
                    "beside_free_offer": self._is_free and not self._order_values,
                    "other_charge": bool(price.unit) or cues("delivery.other_charge").among(lead + after[:REACH]),
                },
            )

    def _is_a_band(self, low: Price, high: Price) -> bool:
        """As `$35 - $58.99` is before a fee. With no fee beside it, it is a range of fees."""
        between = self.text[low.end : high.start].strip()
        is_joined = between in ("-", "–") or between in cues("delivery.band")
        fees = [price for price in self.prices if price not in (low, high) and not self._follows(_UNDER, price)]
        is_a_cell = all(word.isdigit() for word in self.words)
        return is_joined and bool(fees or is_a_cell or high not in self.prices)

    def _is_a_floor(self, price: Price) -> bool:
        after = self.text[price.end :].lstrip()
        words = words_of(after)
        opens = after.startswith("+") and not cues("delivery.tax").opens(words)
        opens = opens or cues("delivery.or_more").opens(words)
        is_lowest_fee = price.role is Role.FROM and self.prices == [price] and not self._is_free
        return bool(price.amount) and not is_lowest_fee and (opens or self._follows("delivery.over", price))

    def _follows(self, phrases: str, price: Price) -> bool:
        return cues(phrases).closes(words_of(self.text[: price.start])[-REACH:])


def _countries_in(words: list[str]) -> list[list[str]]:
    """Those that stand together, as in `Spain and Portugal`, share a list."""
    lists: list[list[str]] = []
    end = 0
    for at, size in product(range(len(words)), (2, 1)):
        if at >= end and (code := _country_called(" ".join(words[at : at + size]))):
            if not lists or not all(word in cues("delivery.and") for word in words[end:at]):
                lists.append([])
            lists[-1].append(code)
            end = at + size
    return lists


def _country_called(name: str) -> str | None:
    """Two letters are more often a word than a country's code."""
    return country_named(name) if len(name) > 2 or name == "uk" else None


def _signs(**noticed: bool) -> Signs:
    return Signs("delivery", **noticed)
