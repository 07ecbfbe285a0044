"""Tells offers from other money that is laid out like them: donations, results, delivery charges, news."""

from collections.abc import Iterable, Iterator
from functools import cache

from minerador.extract.claim import Claim
from minerador.extract.products.outline import Outline
from minerador.extract.products.words import says
from minerador.page.lines import Line

_LONGEST_HEADING = 90


def on_offer(outline: Outline, claims: Iterable[Claim]) -> Iterator[Claim]:
    """The claims whose section is not about something else."""

    @cache
    def is_other_money(heading: Line) -> bool:
        text = heading.text
        return len(text) < _LONGEST_HEADING and says("no_offers_section", text) and not says("free", text)

    for claim in claims:
        over = outline.headings_over(claim.line) if claim.line else []
        if not any(map(is_other_money, over[:1] + [each for each in over[1:2] if each.element.tag != "h1"])):
            yield claim
