"""Options, such as `Large` or `Weekend`: captions of prices that complete a name and are none themselves."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby, pairwise

from minerador.fields.product.outline import HEADINGS, Outline
from minerador.fields.product.prices.tags import PriceTag
from minerador.fields.product.wording import EDGE_MARKS, has_word_for, is_furniture, is_option, without_fillers
from minerador.money.amounts import PAYABLE, Role
from minerador.page.lines import Line

_MOST_OPTIONS = 6
_LONGEST = 32
_PARTING = re.compile(r" ?[/|] ?")

Variant = tuple[str, list[PriceTag]]
"""An option, which may be empty, and its prices."""


def with_options(outline: Outline, tags: Sequence[PriceTag]) -> list[PriceTag]:
    """Options are known by their words, or because the same few captions come back with other prices."""
    runs = list(_runs(outline, tags))
    amounts: defaultdict[tuple[tuple[str, ...], str], set[Decimal]] = defaultdict(set)
    for run in runs:
        captions = tuple(caption for caption, _ in run)
        are_distinct = all(captions) and 1 < len(set(captions)) == len(run) <= _MOST_OPTIONS
        if are_distinct and not any(has_word_for("buying_terms", caption) for caption in captions):
            for caption, tag in run:
                amounts[captions, caption].add(tag.prices[0].amount)
    shared = {caption for (_, caption), seen in amounts.items() if len(seen) > 1}
    options: dict[int, str] = {}
    for run in runs:
        found = {id(tag): caption for caption, tag in run if caption and (caption in shared or is_option(caption))}
        # One line such as `30 min` over a price only describes it.
        if len(found) > 1 or any(tag.label for _, tag in run if id(tag) in found):
            options.update(found)
    options.update(_under_heads(outline, tags))
    return [tag._replace(option=options[id(tag)]) if id(tag) in options else tag for tag in tags]


def _under_heads(outline: Outline, tags: Sequence[PriceTag]) -> Iterator[tuple[int, str]]:
    """A matrix of blocks: `Glass` and `Bottle` stand once, over rows of a name and two prices."""
    heads: list[str] = []
    # Prices on consecutive lines are all as far from their index.
    for _, grouped in groupby(enumerate(tags), key=lambda pair: pair[1].line.number - pair[0]):
        row = [tag for _, tag in grouped]
        if 1 < len(row) <= _MOST_OPTIONS and not any(tag.label or tag.prices[0].role not in PAYABLE for tag in row):
            name = max(0, row[0].line.number - 1)
            above = [line.text for line in outline.lines[max(0, name - len(row)) : name]]
            heads = above if all(map(is_option, above)) else heads
            if len(heads) == len(row):
                yield from zip(map(id, row), heads, strict=True)


def _runs(outline: Outline, tags: Sequence[PriceTag]) -> Iterator[list[tuple[str, PriceTag]]]:
    """Prices with nothing between them but their captions, each on the price's line or the one before."""
    run: list[tuple[str, PriceTag]] = []
    last = -2
    for tag in tags:
        if tag.prose or tag.prices[0].role in (Role.OTHER, Role.INSTALMENT):
            continue
        start = tag.line.number - (not tag.label)
        above = outline.lines[start]
        is_free = start > last and above.element.tag not in HEADINGS and not _ends_card(outline, above, last)
        caption = tag.label or (above.text if is_free else "")
        # A shop's card may link to other sellers or to credit, with a price for each.
        is_caption = 0 < len(caption) <= _LONGEST and not outline.links_on(start) and not is_furniture(caption)
        is_caption = is_caption and not has_word_for("buying_terms", tag.text[: tag.prices[0].start][-_LONGEST:])
        if start > last + 1:
            yield run
            run = []
        run.append((caption.strip(EDGE_MARKS) if is_caption and without_fillers(caption) else "", tag))
        last = tag.line.number
    yield run


def _ends_card(outline: Outline, line: Line, earlier_price: int) -> bool:
    """Whether the line closes the box of the price before it, and so is no caption of the next."""
    box = outline.span(parent) if (parent := line.element.getparent()) is not None else range(0)
    return earlier_price in box and line.number + 1 not in box


def variants_of(tags: Sequence[PriceTag]) -> list[Variant]:
    """One product's prices, parted by option."""
    variants: list[Variant] = []
    # `Members` is an option beside `Visitors`. Beside a plain price it is only a discount.
    has_plain_price = any(not tag.option and tag.prices[0].role in PAYABLE for tag in tags)
    for tag in (part for whole in tags for part in _parted(whole)):
        option = None if has_plain_price and tag.prices[0].role is Role.CONDITIONAL else tag.option
        if not variants or (option is not None and (not option or option != variants[-1][0])):
            variants.append((option or "", []))
        variants[-1][1].append(tag)
    return variants


def _parted(tag: PriceTag) -> list[PriceTag]:
    """As in `$3 small, $4 large`, or `8 € / 15 €` for portions that go unnamed."""
    prices = [price for price in tag.prices if price.role is not Role.OTHER]
    if not prices or tag.option or any(price.role not in PAYABLE for price in prices) or len(tag.tax) > 1:
        return [tag]
    ends = [price.start for price in prices[1:]] + [len(tag.text)]
    gaps = [tag.text[price.end : end] for price, end in zip(prices, ends, strict=True)]
    captions = [without_fillers(gap.strip(EDGE_MARKS + ")")) for gap in gaps]
    if len(prices) == 1:
        is_named = not tag.label and is_option(captions[0]) and not prices[0].unit
        return [tag._replace(option=captions[0])] if is_named else [tag]
    if not all(0 < len(caption) <= _LONGEST for caption in captions) or has_word_for("buying_terms", " ".join(gaps)):
        are_rising = all(a.amount < b.amount and a.currency == b.currency for a, b in pairwise(prices))
        if not are_rising or not all(map(_PARTING.fullmatch, gaps[:-1])):
            return [tag]
        captions = [""] * len(prices)
    return [tag._replace(prices=(price,), option=caption) for price, caption in zip(prices, captions, strict=True)]


def split_option(name: str) -> tuple[str, str]:
    """The first option may stand at the end of the name, as in `Latte Small $3 Large $4`."""
    words = name.split()
    for count in (3, 2, 1):
        if len(words) > count and is_option(option := " ".join(words[-count:]).strip(EDGE_MARKS + ")")):
            return " ".join(words[:-count]).strip(EDGE_MARKS), option
    return name, ""
