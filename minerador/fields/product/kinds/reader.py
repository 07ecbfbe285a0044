"""The thesis's method (algorithms 3.16 to 3.18): look up the product list, and read the sentence around each hit."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from minerador.fields.claim import Claim
from minerador.fields.product.kinds.lookup import Lookup, Specialization, Specializer
from minerador.fields.product.kinds.mentions import Mentions
from minerador.fields.product.outline import Outline
from minerador.fields.product.prices.quote import quote
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.settle import filled
from minerador.fields.product.shown.details import shortened
from minerador.fields.product.shown.sentences import sentence_around, within
from minerador.fields.product.value import Product
from minerador.fields.product.wording import has_word_for
from minerador.fields.weights import Signs
from minerador.page.lines import Line
from minerador.page.page import Page

METHOD = "product list"
_LISTED = Signs("product", on_product_list=True)
_SLASHED_SIZE = re.compile(r"/(?<=[\d ]/) ?\d")
_BARE_LIST = re.compile(r"(?:, ?[^\s,]{1,30}(?: [^\s,]{1,30})?(?=,)){2}")


class ListReader:
    """Reads the pages of one site."""

    def __init__(self, lookup: Lookup, head_first: bool) -> None:
        self._lookup = lookup
        self._head_first = head_first
        self._mentions = Mentions(lookup, head_first)
        self._specializer = Specializer()

    def claims(self, outline: Outline, tags: Sequence[PriceTag], named: Sequence[Claim]) -> Iterator[Claim]:
        """The named products with their kinds, then the kinds and specializations that the page has besides."""
        page = outline.page
        mentions = [
            Claim("products", Product(kind=kind.name), page, line.text, METHOD, _LISTED.plus(only_mentioned=True), line)
            for kind, line in self._mentions.new_on(outline)
        ]
        named = [self.with_kind(claim) for claim in named]
        yield from named
        priced = {claim.line.number for claim in named if claim.line and claim.value.specialization}
        yield from self._specialization_claims(page, tags, priced)
        yield from mentions

    def with_kind(self, claim: Claim) -> Claim:
        product = self._classified(claim.value)
        return claim if product is claim.value else replace(claim, value=product)

    def _classified(self, product: Product) -> Product:
        name = product.name or ""
        text = f"{name} | {product.features or ''}"
        kind = self._lookup.kind_named(name, self._head_first)
        found = self._specializer.find(kind, text) if kind else self._telling(text)
        if found:
            return replace(product, kind=found[0].kind.name, specialization=found[0].text)
        return replace(product, kind=kind.name) if kind else product

    def _telling(self, text: str) -> list[Specialization]:
        """The specializations that tell their kind with no name beside them."""
        if not self._lookup.own and not _SLASHED_SIZE.search(text):
            return []
        hits = (hit for kind in self._lookup.telling for hit in self._specializer.find(kind, text))
        return list(filter(self._stands_alone, hits))

    def _stands_alone(self, found: Specialization) -> bool:
        return found.tells_kind or (found.kind.name in self._lookup.own and found.kind.name in self._mentions.seen)

    def _specialization_claims(self, page: Page, tags: Sequence[PriceTag], done: set[int]) -> Iterator[Claim]:
        if not (hits := self._telling(page.text)):
            return
        starts = [0, *accumulate(len(line.text) + 1 for line in page.lines)]
        by_line = {tag.line.number: tag for tag in tags}
        hits.sort(key=lambda hit: hit.start)
        limits = [hit.start for hit in hits[1:]] + [len(page.text)]
        for hit, limit in zip(hits, limits, strict=True):
            number = bisect_right(starts, hit.start) - 1
            tag, offset = by_line.get(number), starts[number]
            if number not in done or (tag and tag.prose):
                hit = hit._replace(start=hit.start - offset, end=hit.end - offset)
                claim = _sentence_claim(page, page.lines[number], hit, limit - offset, tag)
                yield claim if tag else _priced_by_row(claim, page.lines[number], by_line)


def _priced_by_row(claim: Claim, line: Line, tags: dict[int, PriceTag]) -> Claim:
    """In a table the row stands for the sentence."""
    following = (tags[number] for number in range(line.number + 1, line.number + 6) if number in tags)
    tag = next(following, None)
    if (
        tag
        and line.element.tag == "td"
        and tag.line.element.getparent() is line.element.getparent()
        and (priced := quote([tag]))
    ):
        return replace(claim, value=filled(claim.value, priced), snippet=f"{claim.snippet} | {tag.text}")
    return claim


def _sentence_claim(page: Page, line: Line, hit: Specialization, limit: int, tag: PriceTag | None) -> Claim:
    """The price is the one after the hit and before the next, or else the sentence's only one."""
    start, end = sentence_around(line.text, hit.start, hit.end)
    sentence = line.text[start:end]
    product = None
    if tag and not has_word_for("no_product", sentence):
        whole = within(tag, start, end)
        product = quote([within(tag, hit.end, min(end, limit))]) or (quote([whole]) if len(whole.prices) == 1 else None)
    bare = _BARE_LIST.search(f",{sentence},") or len(sentence) <= hit.end - hit.start + 2
    product = replace(
        product or Product(),
        kind=hit.kind.name,
        specialization=hit.text,
        features=None if bare else shortened(sentence),
    )
    return Claim("products", product, page, sentence, METHOD, _LISTED, line)
