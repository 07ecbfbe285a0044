"""Finds the captions that many products share, such as `Small dogs` or `Weekend`, with no list of such words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from minerador.extract.products.outline import HEADINGS, Outline
from minerador.extract.products.tags import Tag
from minerador.values.price import Role

_MOST_VARIANTS = 5
_LONGEST = 32


def shared_captions(outline: Outline, tags: Sequence[Tag]) -> frozenset[str]:
    """Where the same few captions come back with other prices, they name variants of whatever stands over them."""
    amounts: defaultdict[tuple[str, ...], set[tuple[Decimal, ...]]] = defaultdict(set)
    for run in _runs(outline, tags):
        captions = tuple(caption for caption, _ in run)
        if 1 < len(set(captions)) == len(run) <= _MOST_VARIANTS:
            amounts[captions].add(tuple(amount for _, amount in run))
    return frozenset(caption for captions, seen in amounts.items() if len(seen) > 1 for caption in captions)


def _runs(outline: Outline, tags: Sequence[Tag]) -> Iterator[list[tuple[str, Decimal]]]:
    """Captioned prices with nothing between them. A caption is on the price's line or the one before."""
    run: list[tuple[str, Decimal]] = []
    last = -1
    for tag in tags:
        if tag.prose or tag.prices[0].role in (Role.OTHER, Role.OLD, Role.INSTALMENT):
            continue
        start = tag.line.number - (not tag.label)
        above = outline.lines[start]
        caption = tag.label or (above.text if start > last and above.element.tag not in HEADINGS else "")
        is_caption = 0 < len(caption) <= _LONGEST
        if start > last + 1 or not is_caption:
            yield run
            run = []
        if is_caption:
            run.append((caption, tag.prices[0].amount))
        last = tag.line.number
    yield run
