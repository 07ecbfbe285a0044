"""Writes a classifier's choice into a record: the values, the best guesses and the evidence."""

from collections.abc import Iterable, Sequence

from minerador.classify.site_text import SCHEMA_PREFIX
from minerador.fields.weights import MAX_CONFIDENCE
from minerador.record.company import Company, Evidence, Guess

METHOD = "classifier"
GUESSES = 3


def guess_of(category: str | None, label: str, confidence: float, words: Iterable[str]) -> Guess:
    shown = ", ".join(dict.fromkeys(words)).replace(SCHEMA_PREFIX, "schema:")
    return Guess(category, label, round(min(confidence, MAX_CONFIDENCE), 2), shown or None)


def with_guesses(
    company: Company, category: str, best: Sequence[Guess], kept: Sequence[Guess], source: Evidence
) -> Company:
    """The record with all that it held of the category replaced. `source` names the page for the evidence."""
    evidence = [
        Evidence(category, guess.label, source.page, guess.words, METHOD, guess.confidence, source.fetched_at)
        for guess in kept
    ]
    return company.with_values(
        {
            category: [guess.label for guess in kept],
            "guesses": [*(guess for guess in company.guesses if guess.category != category), *best],
            "evidence": [*(old for old in company.evidence if old.field != category), *evidence],
        }
    )
