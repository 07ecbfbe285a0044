"""The sites whose label would teach a model most."""

from collections import Counter
from dataclasses import dataclass
from heapq import nlargest

from minerador.extract.labels import model_for
from minerador.learning.models import classified_field, models_folder
from minerador.record.company import Guess
from minerador.store.store import Store

REPEAT_DISCOUNT = 0.8
"""A second site torn between the same two labels teaches less than the first."""


@dataclass(frozen=True)
class Suggestion:
    site: str
    name: str | None
    doubt: float
    """From 0, for a clear case, to 1, for a toss-up."""
    guesses: tuple[Guess, ...]


def suggest_sites(store: Store, name: str = "industry", limit: int = 20) -> list[Suggestion]:
    """The most doubtful sites that nobody has corrected, spread over different doubts. It reads no pages."""
    field = classified_field(store, name)
    several = model_for(field, models_folder(store)).settings.several
    corrected = {fix.site for fix in store.corrections() if fix.field == field.name}
    candidates = []
    for company in store.companies():
        guesses = tuple(guess for guess in company.guesses if guess.category == field.name)
        if len(guesses) > 1 and company.site not in corrected:
            candidates.append(Suggestion(company.site, company.name, _doubt(guesses, several=several), guesses))
    seen: Counter[frozenset[str | None]] = Counter()
    worth = {}
    for candidate in sorted(candidates, key=lambda candidate: -candidate.doubt):
        rivals = frozenset(guess.label for guess in candidate.guesses[:2])
        worth[candidate] = candidate.doubt * REPEAT_DISCOUNT ** seen[rivals]
        seen[rivals] += 1
    return nlargest(limit, worth, key=worth.__getitem__)


def _doubt(guesses: tuple[Guess, ...], *, several: bool) -> float:
    confidences = [guess.confidence or 0.0 for guess in guesses]
    margin = min(abs(2 * confidence - 1) for confidence in confidences) if several else confidences[0] - confidences[1]
    return round(1 - margin, 2)
