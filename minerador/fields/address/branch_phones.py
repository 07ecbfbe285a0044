"""Gives each address the phone that is declared with it or stands beside it."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, takewhile

from minerador.fields.claim import Claim, Reading
from minerador.fields.phone.kept import kept_phones_in
from minerador.page.dom import Element
from minerador.page.lines import Line
from minerador.page.page import Page

LINES_BELOW, LINES_ABOVE, MAX_DEPTH = 12, 3, 8

_HEADINGS = ("h1", "h2", "h3", "h4", "h5")


def phones_of(places: list[list[Claim]], reading: Reading) -> list[str | None]:
    """For the claims of each place, one of the phones that the record keeps. One that no other place has wins."""
    written: dict[Page, list[tuple[Line, int]]] = defaultdict(list)
    offered = [
        [n for c in place if c.value.phone for n, _ in kept_phones_in(c.value.phone, reading)] for place in places
    ]
    for index, place in enumerate(places):
        for claim in place:
            if claim.page and claim.line:
                written[claim.page].append((_from_street(claim, claim.line), index))
    # A page that lists the branches says more about each than a footer does.
    for page, starts in sorted(written.items(), key=lambda item: -len({index for _, index in item[1]})):
        starts.sort(key=lambda start: (start[0].number, -len(start[0].text)))
        for (_, index), numbers in zip(starts, _beside(page, [line for line, _ in starts], reading), strict=True):
            offered[index] += numbers
    sharers = Counter(number for numbers in offered for number in set(numbers))
    return [min(numbers, key=sharers.__getitem__, default=None) for numbers in offered]


def _from_street(claim: Claim, line: Line) -> Line:
    return line._replace(text=line.text[max(0, line.text.find(claim.value.street.partition(",")[0])) :])


def _beside(page: Page, starts: list[Line], reading: Reading) -> list[list[str]]:
    """The numbers after each address, or those before each if the page's list goes that way."""
    holders = Counter(box for line in starts for box in _boxes(line))
    after, before, is_boxed = [], [], []
    for previous, start, following in zip([None, *starts], starts, [*starts[1:], None], strict=False):
        # An address's card is the largest box that holds no other address; a mere paragraph is none.
        card = next((box for box in reversed(_boxes(start)[1:]) if holders[box] == 1), None)
        top = max(start.number - LINES_ABOVE, previous.number + 1 if previous else 0)
        end = min(start.number + LINES_BELOW, following.number if following else len(page.lines))
        own = start.text.removesuffix(following.text) if following and end == start.number else start.text
        head = page.lines[start.number].text.removesuffix(start.text) if top <= start.number else ""
        below = [start._replace(text=own), *_within(card, page.lines[start.number + 1 : end])]
        above = [start._replace(text=head), *_within(card, page.lines[top : start.number][::-1])]
        after.append(_phones_on(below, page, reading))
        before.append(_phones_on(above, page, reading))
        is_boxed.append(card is not None)
    if all(before) and not after[-1]:
        return before
    return [late or early * boxed for late, early, boxed in zip(after, before, is_boxed, strict=True)]


def _within(card: Element | None, lines: list[Line]) -> Iterator[Line]:
    """Up to the card's edge or, without one, the next heading."""
    if card is None:
        return takewhile(lambda line: line.element.tag not in _HEADINGS, lines)
    return takewhile(lambda line: card in _boxes(line, 2 * MAX_DEPTH), lines)


def _boxes(line: Line, depth: int = MAX_DEPTH) -> list[Element]:
    return [line.element, *islice(line.element.iterancestors(), depth)]


def _phones_on(lines: list[Line], page: Page, reading: Reading) -> list[str]:
    """In their texts, and in the links that dial from them."""
    texts = []
    for line in lines:
        first, end = (at(page.links, line.number, key=lambda link: link.line) for at in (bisect_left, bisect_right))
        texts += [line.text, *(link.href for link in page.links[first:end] if link.href.startswith("tel:"))]
    return [phone for phone, _ in kept_phones_in(" | ".join(texts), reading)]
