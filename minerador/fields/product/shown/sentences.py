"""Prices that running text states outright, as in `A full service costs $120`."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import takewhile

from minerador.fields.claim import Claim, snippet_around
from minerador.fields.product.outline import HEADINGS
from minerador.fields.product.prices.quote import quote
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.shown.details import shortened
from minerador.fields.product.value import Product
from minerador.fields.product.wording import (
    EDGE_MARKS,
    any_of,
    has_word_for,
    is_furniture,
    is_listed_as,
    is_sentence,
    names_no_product,
    pattern_for,
    phrases,
    without_fillers,
)
from minerador.fields.weights import Signs
from minerador.money.amounts import Role
from minerador.page.page import Page
from minerador.text import fold
from minerador.words import words_of

REACH = 100
"""A sentence is read this many characters to either side, as in the thesis."""
_MOST_WORDS_IN_NAME = 7
_SENTENCE_END = re.compile(r"(?<!\.)[.!?;](?= [^a-z.$]|$)")
_QUOTES = ('"', "“", "«")


def sentence_claims(page: Page, tags: Sequence[PriceTag]) -> Iterator[Claim]:
    yield from _statement_claims(page, tags)
    yield from filter(None, (_answer_claim(page, tag) for tag in tags))
    # One paragraph with a price may be about anything; several under short headings are a list of services.
    if len(headed := [claim for tag in tags if (claim := _heading_claim(page, tag))]) > 1:
        yield from headed


def _answer_claim(page: Page, tag: PriceTag) -> Claim | None:
    """The plain answer to `How much does a tune-up cost?`."""
    question = page.lines[tag.line.number - 1].text[:200].lstrip("¿")
    asked = pattern_for("price_question").match(fold(question))
    if not asked or len(tag.prices) > 1 or has_word_for("estimate", tag.text):
        return None
    name = _as_name(question[asked.end() :].partition("?")[0])
    if not name or not (product := quote([tag], name=name)):
        return None
    snippet = f"{question} | {snippet_around(tag.text, tag.prices[0].start, tag.prices[0].end)}"
    return Claim("products", product, page, snippet, "sentence", Signs("product", in_sentence=True), tag.line)


def _heading_claim(page: Page, tag: PriceTag) -> Claim | None:
    heading, lead = page.lines[tag.line.number - 1], tag.text[: tag.prices[0].start]
    if len(tag.prices) > 1 or not tag.line.number or heading.element.tag not in HEADINGS or heading.text.endswith("?"):
        return None
    if heading.text.count(" ") >= _MOST_WORDS_IN_NAME or names_no_product(heading.text) or is_furniture(heading.text):
        return None
    is_offer = _ends_with("offering", lead) and not any(
        has_word_for(sign, tag.text) for sign in ("no_product", "job", "estimate")
    )
    if not is_offer or not (product := quote([tag], name=heading.text, features=shortened(tag.text))):
        return None
    snippet = f"{heading.text} | {snippet_around(tag.text, len(lead), tag.prices[0].end)}"
    return Claim(
        "products", product, page, snippet, "sentence", Signs("product", in_sentence=True, like_slogan=True), heading
    )


def _statement_claims(page: Page, tags: Sequence[PriceTag]) -> Iterator[Claim]:
    """A page that talks much of money, as an insurer's or a lawyer's does, must say outright that the firm sells."""
    stated = [found for tag in tags if not tag.text.startswith(_QUOTES) for found in _statements(tag)]
    talks_of_money = sum(len(tag.prices) for tag in tags) > 3 * len(stated) + 3
    for tag, sentence, product, is_outright in stated:
        if is_outright or not talks_of_money:
            yield Claim("products", product, page, sentence, "sentence", Signs("product", in_sentence=True), tag.line)


def _statements(tag: PriceTag) -> Iterator[tuple[PriceTag, str, Product, bool]]:
    """Each price is read with the words since the price before: `Cuts are $20 and shaves are $15`."""
    previous = 0
    for index, price in enumerate(tag.prices):
        start, end = sentence_around(tag.text, price.start, price.end)
        sentence, lead = tag.text[start:end], tag.text[max(start, previous) : price.start]
        if previous > start:
            lead = re.split(f" {any_of('conjunctions')} ", lead)[-1]
        previous = price.end
        if price.role is Role.OTHER or any(
            has_word_for(sign, sentence) for sign in ("no_product", "other_money", "job")
        ):
            continue
        if has_word_for("estimate", tag.text[start : price.start]) and not has_word_for("offering_verb", lead):
            continue
        if price.start - start >= REACH and len(lead) >= REACH:
            lead = lead.partition(",")[2]
        offered = _object_of_offer(lead) or _object_of_charge(lead, tag.text[price.end : end])
        if name := offered or _subject(lead):
            beside = takewhile(lambda other: other.role is Role.OLD, tag.prices[index + 1 : index + 2])
            later = tag.prices[index + 1 : index + 2] if price.role is Role.OLD else beside
            if product := quote([tag._replace(prices=(price, *later))], name=name):
                yield tag, sentence, product, bool(offered) or has_word_for("own_price", lead)


def sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    left = max(0, start - REACH)
    opening = max(
        (stop.end() + 1 for stop in _SENTENCE_END.finditer(text, left, start + 1) if stop.end() < start), default=left
    )
    closing = _SENTENCE_END.search(text, end, end + REACH)
    return opening, closing.start() if closing else min(len(text), end + REACH)


def within(tag: PriceTag, start: int, end: int) -> PriceTag:
    """The tag with only the prices in a part of its text."""
    first = bisect_left(tag.prices, start, key=lambda price: price.start)
    return tag._replace(prices=tag.prices[first : bisect_left(tag.prices, end, key=lambda price: price.start)])


def _object_of_offer(lead: str) -> str | None:
    """As in `We offer tune-ups for $40`."""
    folded = fold(lead)
    verb = pattern_for("offering_verb").search(folded)
    if not verb or len(folded) != len(lead) or not (_ends_with("price_link", lead) or lead.endswith(", ")):
        return None
    end = pattern_for("pricing_verb").search(folded, verb.end())
    return _as_name(_clauses(lead[verb.end() : end.start() if end else None])[0])


def _object_of_charge(lead: str, trail: str) -> str | None:
    """As in `We charge $40 for a tune-up`."""
    bought = pattern_for("bought").search(fold(trail[:32]))
    if not bought or trail[: bought.start()].strip() or not _ends_with("charging", lead):
        return None
    return _as_name(_clauses(trail[bought.end() :])[0].partition(" and $")[0])


def _clauses(text: str) -> list[str]:
    return re.split(rf"[,:] |(?= {any_of('relative')} )| \(| [-–—] ", text)


def _ends_with(name: str, text: str) -> bool:
    return phrases(name).closes(words_of(text[-40:]))


def _subject(lead: str) -> str | None:
    """As in `A tune-up costs $40`. Of several clauses, the last that is a plain name is the subject."""
    folded = fold(lead)
    for verb in pattern_for("pricing_verb").finditer(folded) if len(folded) == len(lead) else ():
        if not without_fillers(lead[verb.end() :]):
            clauses = _clauses(lead[: verb.start()])
            # In `Bath toys, ideal for parties, cost $2` the last clause is only an aside.
            return next(filter(None, map(_as_name, clauses[:-4:-1] if clauses[-1].strip() else clauses[:1])), None)
    return None


def _as_name(phrase: str) -> str | None:
    """A short noun phrase, less `the price of a` before it and a place after it."""
    phrase = phrase.strip(EDGE_MARKS)
    while opening := pattern_for("before_name").match(fold(phrase)):
        phrase = phrase[opening.end() :].lstrip()
    words = without_fillers(re.split(f" {any_of('at_place')} (?=[A-Z]|{any_of('own_price')} )", phrase)[0]).split()
    if not 0 < len(words) <= _MOST_WORDS_IN_NAME or fold(words[0]).partition("'")[0] in phrases("not_subjects"):
        return None
    name = " ".join(words).strip(EDGE_MARKS)
    is_thing = any(map(str.isalpha, name)) and not is_sentence(name) and not is_listed_as("side_charge", name)
    return name if is_thing and not names_no_product(name) and not is_furniture(name) else None
