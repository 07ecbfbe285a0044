"""Keeps a model up to date with users' corrections and, on request, with the sites that it is sure of."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from minerador.classify.model import Model
from minerador.classify.model_file import RETRAINED, load_model, named_model, save_model
from minerador.classify.updating import Lesson, add_lessons, lesson_from
from minerador.errors import MineradorError
from minerador.extract.labels import guesses_for
from minerador.learning.models import base_file, classified_field, model_file, stored_documents
from minerador.learning.relabelling import Relabelling, relabel
from minerador.ontology import Field
from minerador.pipeline.run import Progress
from minerador.store.store import Store
from minerador.text import fold

CONFIDENT_WEIGHT = 0.25
"""A site that the model labelled itself may be wrong, so it counts this much of a correction."""
MAX_CONFIDENT_PER_LABEL = 100
"""Else a large knowledge base would drown what the model was built from."""


@dataclass(frozen=True)
class Retraining:
    corrections: int
    """The corrected sites that were learnt from."""
    unusable: tuple[str, ...]
    """Corrected sites with no label left, no stored pages, or none in a language that the model reads."""
    confident: int
    new_terms: int
    relabelling: Relabelling


def retrain(
    store: Store, name: str = "industry", *, confident: float | None = None, progress: Progress | None = None
) -> Retraining:
    """Add to the counts of the shipped or installed model, and label every site again.

    It starts from that model each time, so nothing counts twice and a correction that was undone is forgotten.
    With `confident`, sites that the model labels with at least this confidence are added too.
    """
    with store.writing():
        field = classified_field(store, name)
        base = _base_model(store, field)
        corrected = sorted({fix.site for fix in store.corrections() if fix.field == field.name})
        taught = {site: _correction_lesson(store, field, base, site) for site in corrected}
        lessons = list(filter(None, taught.values()))
        own = [] if confident is None else list(_confident_lessons(store, field, base, confident, set(corrected)))
        model = add_lessons(base, lessons + own)
        if lessons or own or base_file(store, field).is_file():
            save_model(replace(model, provenance={**model.provenance, RETRAINED: True}), model_file(store, field))
        else:
            # A copy of the shipped model would only keep a newer one out.
            model_file(store, field).unlink(missing_ok=True)
        unusable = tuple(site for site, lesson in taught.items() if lesson is None)
        return Retraining(len(lessons), unusable, len(own), _size(model) - _size(base), relabel(store, field, progress))


def _size(model: Model) -> int:
    return sum(len(counts.terms) for counts in model.vocabularies)


def _base_model(store: Store, field: Field) -> Model:
    current, kept = model_file(store, field), base_file(store, field)
    if kept.is_file():
        return load_model(kept)
    if current.is_file() and RETRAINED not in load_model(current).provenance:
        save_model(load_model(current), kept)
        return load_model(kept)
    if shipped := named_model(field.classifier or ""):
        return shipped
    raise MineradorError(f"{field.name} has no model to start from; add one with `minerador install`")


def _correction_lesson(store: Store, field: Field, model: Model, site: str) -> Lesson | None:
    company = store.company(site)
    # The latest correction stands first.
    labels = company.values_of(field.name)[: None if model.settings.several else 1]
    if not labels:
        return None
    usual = {fold(label): label for label in model.labels}
    labels = tuple(usual.get(fold(label), label) for label in labels)
    return lesson_from(model, stored_documents(store, site), labels, kind=company.industry or "")


def _confident_lessons(store: Store, field: Field, model: Model, level: float, skipped: set[str]) -> Iterator[Lesson]:
    """The base model judges each site afresh, so that one run's mistakes do not feed the next."""
    taken: Counter[tuple[str, ...]] = Counter()
    for company in store.companies():
        documents = [] if company.site in skipped else stored_documents(store, company.site)
        if verdict := model.judge(*documents):
            _, kept = guesses_for(verdict, company)
            labels = tuple(sorted(guess.label or "" for guess in kept))
            if taken[labels] < MAX_CONFIDENT_PER_LABEL and all((guess.confidence or 0) >= level for guess in kept):
                taken[labels] += 1
                yield from filter(
                    None, [lesson_from(model, documents, labels, CONFIDENT_WEIGHT, company.industry or "")]
                )
