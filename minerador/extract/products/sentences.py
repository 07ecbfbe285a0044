"""Prices that running text states outright, as in `A full service costs $120`."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from minerador.extract.claim import Claim, snippet_around
from minerador.extract.products.details import shortened
from minerador.extract.products.merging import DOUBTFUL, SLOGAN
from minerador.extract.products.outline import HEADINGS
from minerador.extract.products.quotes import quote
from minerador.extract.products.tags import Tag
from minerador.extract.products.words import (
    EDGE_MARKS,
    expression,
    is_a,
    names_no_product,
    phrases,
    says,
    without_fillers,
)
from minerador.page.page import Page
from minerador.text import fold

REACH = 100
"""A sentence is read this many characters to either side, as in the thesis."""
_MOST_WORDS_IN_NAME = 7
_SENTENCE_END = re.compile(r"(?<!\.)[.!?;](?= [^a-z.$]|$)")
_ASIDE = re.compile(r",| (?:which|that|que) | \(")


def sentence_claims(page: Page, tags: Sequence[Tag]) -> Iterator[Claim]:
    yield from _subject_claims(page, tags)
    yield from filter(None, (_answer_claim(page, tag) for tag in tags))
    # One paragraph with a price may be about anything; several under short headings are a list of services.
    if len(headed := [claim for tag in tags if (claim := _heading_claim(page, tag))]) > 1:
        yield from headed


def _answer_claim(page: Page, tag: Tag) -> Claim | None:
    """The plain answer to `How much does a tune-up cost?`."""
    question = page.lines[tag.line.number - 1].text[:200]
    asked = expression("anywhere", "price_question").match(fold(question))
    if not asked or not asked.lastindex or len(tag.prices) > 1 or says("estimate", tag.text):
        return None
    name, product = _as_name(question[slice(*asked.span(asked.lastindex))]), quote([tag])
    if not name or not product:
        return None
    snippet = f"{question} | {snippet_around(tag.text, tag.prices[0].start, tag.prices[0].end)}"
    return Claim("products", replace(product, name=name), page, snippet, "sentence", SLOGAN, tag.line)


def _heading_claim(page: Page, tag: Tag) -> Claim | None:
    heading, lead = page.lines[tag.line.number - 1], tag.text[: tag.prices[0].start]
    if len(tag.prices) > 1 or not tag.line.number or heading.element.tag not in HEADINGS or heading.text.endswith("?"):
        return None
    if (
        heading.text.count(" ") >= _MOST_WORDS_IN_NAME
        or names_no_product(heading.text)
        or is_a("furniture", heading.text)
    ):
        return None
    is_offer = says("offering", lead[-24:]) and not any(
        says(sign, tag.text) for sign in ("no_product", "job", "estimate")
    )
    if not is_offer or not (product := quote([tag])):
        return None
    product = replace(product, name=heading.text, features=shortened(tag.text))
    snippet = f"{heading.text} | {snippet_around(tag.text, len(lead), tag.prices[0].end)}"
    return Claim("products", product, page, snippet, "sentence", SLOGAN, heading)


def _subject_claims(page: Page, tags: Sequence[Tag]) -> Iterator[Claim]:
    for tag in tags:
        done = 0
        for price in tag.prices:
            start, end = sentence_around(tag.text, price.start, price.end)
            if start < done:
                continue
            done, sentence = end, tag.text[start:end]
            name = _subject(tag.text[start : price.start]) if price.start - start < REACH else None
            product = quote([within(tag, start, end)]) if name and quote([tag._replace(prices=(price,))]) else None
            if name and product and not says("no_product", sentence) and not says("job", sentence):
                yield Claim("products", replace(product, name=name), page, sentence, "sentence", DOUBTFUL, tag.line)


def sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    left = max(0, start - REACH)
    opening = max(
        (stop.end() + 1 for stop in _SENTENCE_END.finditer(text, left, start + 1) if stop.end() < start), default=left
    )
    closing = _SENTENCE_END.search(text, end, end + REACH)
    return opening, closing.start() if closing else min(len(text), end + REACH)


def within(tag: Tag, start: int, end: int) -> Tag:
    """The tag with only the prices in a part of its text."""
    first = bisect_left(tag.prices, start, key=lambda price: price.start)
    return tag._replace(prices=tag.prices[first : bisect_left(tag.prices, end, key=lambda price: price.start)])


def _subject(lead: str) -> str | None:
    """What is priced: the subject in `A tune-up costs $40`, or the object in `We offer tune-ups for $40`."""
    folded = fold(lead)
    verb = expression("anywhere", "pricing_verb").search(folded)
    if not verb or len(folded) != len(lead) or without_fillers(lead[verb.end() :]) or says("estimate", lead):
        return None
    offering = expression("anywhere", "offering_verb").match(folded, 0, verb.start())
    return _as_name(lead[offering.end() if offering else 0 : verb.start()])


def _as_name(phrase: str) -> str | None:
    words = without_fillers(_ASIDE.split(phrase)[0]).split()
    if words and fold(words[0]) in phrases("articles"):
        del words[0]
    if not 0 < len(words) <= _MOST_WORDS_IN_NAME or fold(words[0]).partition("'")[0] in phrases("not_subjects"):
        return None
    name = " ".join(words).strip(EDGE_MARKS)
    return None if names_no_product(name) or is_a("furniture", name) else name
