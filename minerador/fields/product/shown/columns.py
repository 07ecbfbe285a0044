"""Price lists laid out as two columns of lines: all the names in one block, and all the prices in the next."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from minerador.fields.claim import Claim
from minerador.fields.product.outline import Outline, kind_of
from minerador.fields.product.prices.quote import quote
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.wording import is_listed_as, names_no_product
from minerador.fields.weights import Signs
from minerador.money.amounts import Role
from minerador.page.lines import Line

_LEAST_LINES = 3


def column_claims(outline: Outline, tags: Sequence[PriceTag]) -> Iterator[tuple[Claim, PriceTag]]:
    """Each product with the tag that it used."""
    priced = {tag.line.number for tag in tags}
    # Prices on consecutive lines are all as far from their index.
    for _, grouped in groupby(enumerate(tags), key=lambda pair: pair[1].line.number - pair[0]):
        run = [tag for _, tag in grouped]
        if len(run) < _LEAST_LINES or any(tag.label or tag.prose for tag in run):
            continue
        last = run[-1].line
        if last.number + 2 in priced or (last.element.tag == "td" and last.element is not run[0].line.element):
            continue  # A row of a matrix.
        names = _column_before(outline, run[0].line, len(run))
        if not names or not priced.isdisjoint(names) or any(tag.prices[0].role is Role.OLD for tag in run):
            continue
        for number, tag in zip(names, run, strict=True):
            line = outline.lines[number]
            product = quote([tag], name=line.text)
            if product and not names_no_product(line.text) and not is_listed_as("furniture", line.text):
                snippet = f"{line.text} | {tag.text}"
                yield (
                    Claim("products", product, outline.page, snippet, "table", Signs("product", in_list=True), line),
                    tag,
                )


def _column_before(outline: Outline, first: Line, length: int) -> range | None:
    """The lines of like entries that fill the block before the prices' own. Either block may open with a head."""
    prices = _block_of(outline, first, length)
    if not prices or not prices.start or prices.stop != first.number + length:
        return None
    names = _block_of(outline, outline.lines[prices.start - 1], length)
    if not names or names.stop != prices.start:
        return None
    return names[-length:] if len({kind_of(outline.lines[n].element) for n in names[-length:]}) == 1 else None


def _block_of(outline: Outline, line: Line, length: int) -> range | None:
    spans = map(outline.span, (line.element, *islice(line.element.iterancestors(), 4)))
    return next((span for span in spans if len(span) - length in (0, 1)), None)
