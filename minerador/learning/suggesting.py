"""The sites whose label would teach a model most."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from heapq import nlargest
from typing import NamedTuple

from minerador.learning.models import classified_field
from minerador.ontology import Field
from minerador.record.company import Company, Guess
from minerador.store.store import Store

REPEAT_DISCOUNT = 0.8
"""A second site torn between the same two labels teaches less than the first."""


class Doubt(NamedTuple):
    site: str
    size: float
    rivals: str
    """The best two labels, whichever is ahead."""


@dataclass(frozen=True)
class Suggestion:
    site: str
    name: str | None
    doubt: float
    """From 0, for a clear case, to 1, for a toss-up."""
    guesses: tuple[Guess, ...]


def suggest_sites(
    store: Store, name: str = "industry", limit: int = 20, doubts: Iterable[Doubt] | None = None
) -> list[Suggestion]:
    """The most doubtful sites that nobody has corrected, spread over different doubts.

    It reads every record, unless their `doubts` are at hand.
    """
    field = classified_field(store, name)
    if doubts is None:
        doubts = filter(None, (doubt_of(company, field) for company in store.companies()))
    corrected = {fix.site for fix in store.corrections() if fix.field == field.name}
    seen: Counter[str] = Counter()
    worth = {}
    for doubt in sorted(doubts, key=lambda doubt: (-doubt.size, doubt.site)):
        if doubt.site not in corrected and seen[doubt.rivals] < limit:
            worth[doubt] = doubt.size * REPEAT_DISCOUNT ** seen[doubt.rivals]
            seen[doubt.rivals] += 1
    best = nlargest(limit, worth, key=worth.__getitem__)
    # Doubts that were kept may be of a site that has since been forgotten.
    found = [(doubt, store.company(doubt.site)) for doubt in best if store.find_row(doubt.site)]
    return [Suggestion(company.site, company.name, doubt.size, _guesses(company, field)) for doubt, company in found]


def doubt_of(company: Company, field: Field) -> Doubt | None:
    guesses = _guesses(company, field)
    if len(guesses) < 2:
        return None
    levels = [guess.confidence or 0.0 for guess in guesses]
    margin = levels[0] - levels[1] if field.functional else min(abs(2 * level - 1) for level in levels)
    return Doubt(company.site, round(1 - margin, 2), "\n".join(sorted(guess.label or "" for guess in guesses[:2])))


def _guesses(company: Company, field: Field) -> tuple[Guess, ...]:
    return tuple(guess for guess in company.guesses if guess.category == field.name)
