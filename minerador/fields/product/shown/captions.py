"""Finds the captions that many products share, such as `Small dogs` or `Weekend`, with no list of such words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from minerador.fields.product.outline import HEADINGS, Outline
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.wording import has_word_for
from minerador.money.amounts import Role

_MOST_VARIANTS = 5
_LONGEST = 32


def shared_captions(outline: Outline, tags: Sequence[PriceTag]) -> frozenset[str]:
    """Where the same few captions come back with other prices, they name variants of whatever stands over them."""
    amounts: defaultdict[tuple[tuple[str, ...], str], set[Decimal]] = defaultdict(set)
    for run in _runs(outline, tags):
        captions = tuple(caption for caption, _ in run)
        are_distinct = all(captions) and 1 < len(set(captions)) == len(run) <= _MOST_VARIANTS
        if are_distinct and not has_word_for("buying_terms", " | ".join(captions)):
            for caption, amount in run:
                amounts[captions, caption].add(amount)
    return frozenset(caption for (_, caption), seen in amounts.items() if len(seen) > 1)


def _runs(outline: Outline, tags: Sequence[PriceTag]) -> Iterator[list[tuple[str, Decimal]]]:
    """Prices with nothing between them but their captions, each on the price's line or the one before."""
    run: list[tuple[str, Decimal]] = []
    last = -2
    for tag in tags:
        if tag.prose or tag.prices[0].role in (Role.OTHER, Role.INSTALMENT):
            continue
        start = tag.line.number - (not tag.label)
        above = outline.lines[start]
        caption = tag.label or (above.text if start > last and above.element.tag not in HEADINGS else "")
        # A shop's card may link to other sellers or to credit, with a price for each.
        is_caption = 0 < len(caption) <= _LONGEST and not outline.links_on(start)
        if start > last + 1:
            yield run
            run = []
        run.append((caption if is_caption and tag.prices[0].role is not Role.OLD else "", tag.prices[0].amount))
        last = tag.line.number
    yield run
