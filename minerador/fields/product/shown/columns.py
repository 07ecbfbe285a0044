"""Price lists laid out as two columns of lines: all the names in one block, and all the prices in the next."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from minerador.fields.claim import Claim
from minerador.fields.product.outline import HEADINGS, Outline, kind_of, short_text
from minerador.fields.product.prices.quote import quote
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.wording import is_furniture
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
        if not names or any(line.number in priced for line in names) or any(t.prices[0].role is Role.OLD for t in run):
            continue
        for line, tag in zip(names, run, strict=True):
            if not is_furniture(line.text) and (product := quote([tag], name=line.text)):
                snippet = f"{line.text} | {tag.text}"
                yield (
                    Claim("products", product, outline.page, snippet, "table", Signs("product", in_list=True), line),
                    tag,
                )


def _column_before(outline: Outline, first: Line, length: int) -> list[Line] | None:
    """The like entries that fill the block before the prices' own. Either block may open with a head."""
    prices = _block_of(outline, first, length)
    if not prices.start or prices.stop != first.number + length or len(prices) > length + 1:
        return None
    block = _block_of(outline, outline.lines[prices.start - 1], length)
    lines = outline.lines[block.start : block.stop] if block.stop == prices.start and len(block) < 2 * length else []
    if len(lines) > length + 1:
        lines = [line for line in lines if not _is_no_entry(line)]
    is_column = len(lines) - length in (0, 1) and len({kind_of(line.element) for line in lines[-length:]}) == 1
    return lines[-length:] if is_column and next(lines[-1].element.iterancestors("nav"), None) is None else None


def _is_no_entry(line: Line) -> bool:
    """A subheading, or a note in brackets, has a blank in the column of prices."""
    is_bold = any(short_text(each) == line.text for each in islice(line.element.iter("b", "strong"), _LEAST_LINES**2))
    return is_bold or line.element.tag in HEADINGS or line.text.startswith("(")


def _block_of(outline: Outline, line: Line, length: int) -> range:
    spans = map(outline.span, (line.element, *islice(line.element.iterancestors(), 4)))
    return next((span for span in spans if len(span) >= length), range(0))
