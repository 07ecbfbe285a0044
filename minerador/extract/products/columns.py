"""Price lists laid out as two columns of lines: all the names in one block, and all the prices in the next."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from minerador.extract.claim import Claim
from minerador.extract.products.merging import IN_LIST
from minerador.extract.products.outline import Outline
from minerador.extract.products.quotes import quote
from minerador.extract.products.tags import Tag
from minerador.extract.products.words import is_a, names_no_product

_LEAST_LINES = 3


def column_claims(outline: Outline, tags: Sequence[Tag]) -> Iterator[tuple[Claim, Tag]]:
    """Each product with the tag that it used."""
    priced = {tag.line.number for tag in tags}
    for block, grouped in groupby(tags, key=lambda tag: tag.line.element):
        run = list(grouped)
        if len(run) < _LEAST_LINES or any(tag.label or tag.prose for tag in run):
            continue
        prices = outline.span(block)
        names = outline.span(outline.lines[prices.start - 1].element) if prices.start else range(0)
        if not len(names) == len(prices) == len(run) or not priced.isdisjoint(names):
            continue
        for number, tag in zip(names, run, strict=True):
            line, product = outline.lines[number], quote([tag])
            if product and not names_no_product(line.text) and not is_a("furniture", line.text):
                product, snippet = replace(product, name=line.text), f"{line.text} | {tag.text}"
                yield Claim("products", product, outline.page, snippet, "table", IN_LIST, line), tag
