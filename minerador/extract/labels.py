"""Fills the fields that a classifier chooses: the industry, the activities and users' own categories."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from minerador.classify.activity_cues import Support, activity_support
from minerador.classify.model import Model, Verdict
from minerador.classify.model_file import named_model
from minerador.classify.site_text import SCHEMA_PREFIX, site_documents
from minerador.errors import MineradorError
from minerador.fields.claim import Reading
from minerador.ontology import Field
from minerador.record.company import Company, Evidence, Guess

METHOD = "classifier"
GUESSES = 3
MIN_SUBSTANCE = 3.0
"""A site with fewer known words than this, not counting those that every site uses, says too little."""
MAX_CONFIDENCE = 0.99
"""No measurement of ours could bear out more."""

_NO_SUPPORT = Support(0.0, ())


def label_site(company: Company, reading: Reading, models: Path | None) -> Company:
    """The record with fresh labels, guesses and evidence. `models` is a knowledge base's own folder of them."""
    documents = site_documents(reading.pages)
    for field in reading.ontology.fields:
        if field.classifier:
            verdict = _model_for(field, models).judge(*documents)
            best, kept = guesses_for(verdict, company, field.name) if verdict and _says_enough(verdict) else ([], [])
            kept = kept[:1] if field.functional else kept
            evidence = [_evidence(guess, reading) for guess in kept]
            company = replace(
                company.with_values({field.name: [guess.label for guess in kept]}),
                guesses=(*(guess for guess in company.guesses if guess.category != field.name), *best),
                evidence=(*(old for old in company.evidence if old.field != field.name), *evidence),
            )
    return company


def _model_for(field: Field, models: Path | None) -> Model:
    if model := named_model(field.classifier or "", models):
        return model
    raise MineradorError(
        f"{field.name} needs the model {field.classifier}; add it with `minerador install`, "
        "or remove the field with `minerador extensions --remove`"
    )


def guesses_for(verdict: Verdict, company: Company, category: str | None = None) -> tuple[list[Guess], list[Guess]]:
    """The best few guesses, and those that are kept as labels."""
    model = verdict.model
    support = activity_support(verdict.document, company) if model.settings.activity_cues else {}
    ranking = verdict.ranking(np.array([support.get(label, _NO_SUPPORT).log_odds for label in model.labels]))
    kept = len(model.kept(ranking))
    guesses = []
    for label, confidence in ranking[: max(GUESSES, kept)]:
        words = dict.fromkeys((*support.get(label, _NO_SUPPORT).phrases, *verdict.deciding_words(label)))
        shown = ", ".join(words).replace(SCHEMA_PREFIX, "schema:")
        guesses.append(Guess(category, label, round(min(confidence, MAX_CONFIDENCE), 2), shown or None))
    return guesses[:GUESSES], guesses[:kept]


def _says_enough(verdict: Verdict) -> bool:
    # A model that a user trained may know so few terms that one of them is all there is to say.
    return verdict.substance >= min(MIN_SUBSTANCE, len(verdict.counts.terms) / 1000)


def _evidence(guess: Guess, reading: Reading) -> Evidence:
    home = reading.pages[0]
    return Evidence(guess.category, guess.label, home.url, guess.words, METHOD, guess.confidence, home.fetched_at)
