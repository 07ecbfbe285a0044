"""Fills the fields that a classifier chooses: the industry, the activities, the codes and users' own categories."""

from pathlib import Path

import numpy as np

from minerador.classify.activity_cues import Support, activity_support
from minerador.classify.codes import with_codes
from minerador.classify.document import Document
from minerador.classify.guesses import GUESSES, guess_of, with_guesses
from minerador.classify.model import Model, Verdict
from minerador.classify.model_file import RETRAINED, SHIPPED, named_model, shipped_model
from minerador.classify.schemes import SCHEMES
from minerador.classify.site_text import site_documents
from minerador.errors import MineradorError
from minerador.fields.claim import Reading
from minerador.ontology import Field
from minerador.record.company import Company, Evidence, Guess

MIN_SUBSTANCE = 3.0
"""A site with fewer known words than this, not counting those that every site uses, says too little."""

_NO_SUPPORT = Support(0.0, ())


def label_site(company: Company, reading: Reading, models: Path | None) -> Company:
    """The record with fresh labels, codes, guesses and evidence. `models` is a knowledge base's own folder of them."""
    documents = site_documents(reading.pages)
    home = reading.pages[0] if reading.pages else None
    source = Evidence(page=home.url, fetched_at=home.fetched_at) if home else Evidence()
    for field in reading.ontology.fields:
        if field.classifier:
            verdict = _judge(_model_for(field, models), field, documents)
            best, kept = guesses_for(verdict, company, field.name) if verdict and _says_enough(verdict) else ([], [])
            company = with_guesses(company, field.name, best, kept[:1] if field.functional else kept, source)
    schemes = [field.name for field in reading.ontology.fields if field.shipped and field.name in SCHEMES]
    return with_codes(company, documents, schemes, source)


def _judge(model: Model, field: Field, documents: list[Document]) -> Verdict | None:
    """A model that was retrained from an older shipped one lacks the newer languages, so today's reads those."""
    verdict = model.judge(*documents)
    if verdict or RETRAINED not in model.provenance or field.classifier not in SHIPPED:
        return verdict
    shipped = shipped_model(field.classifier)
    return shipped.judge(*documents) if set(shipped.labels) <= set(model.labels) else None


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
        words = (*support.get(label, _NO_SUPPORT).phrases, *verdict.deciding_words(label))
        guesses.append(guess_of(category, label, confidence, words))
    return guesses[:GUESSES], guesses[:kept]


def _says_enough(verdict: Verdict) -> bool:
    # A model that a user trained may know so few terms that one of them is all there is to say.
    return verdict.substance >= min(MIN_SUBSTANCE, len(verdict.counts.terms) / 1000)
