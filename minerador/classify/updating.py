"""Adds labelled documents to a model's counts, without the data that it was built from."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from minerador.classify.counts import Counts, Vocabularies
from minerador.classify.document import Document
from minerador.classify.model import Model
from minerador.classify.sums import Floats

TERMS_PER_LESSON = 100
"""A site's commonest words tell its trade. The rest would teach a class what any site says."""
MIN_NEW_TERM_AMOUNT = 2.0


class Lesson(NamedTuple):
    """What one document teaches one of a model's vocabularies."""

    vocabulary: int
    amounts: dict[str, float]
    labels: tuple[str, ...]
    weight: float
    kind: str
    """Where a model has subclasses, lessons of one kind with the same labels make a new one."""


def lesson_from(
    model: Model, versions: Sequence[Document], labels: Sequence[str], weight: float = 1.0, kind: str = ""
) -> Lesson | None:
    """None if no version of the text is in a language that the model reads."""
    for document in versions:
        if (position := model.vocabularies.position_for(document)) is not None:
            counts = model.vocabularies.read(position)
            amounts = {
                stem: count**model.settings.count_power for stem, count in counts.read(document).counts().items()
            }
            amounts |= {counts.terms[column]: amount for column, amount in zip(*counts.tally(document), strict=True)}
            best = {
                term: float(amounts[term])
                for term in nlargest(TERMS_PER_LESSON, sorted(amounts), key=amounts.__getitem__)
            }
            return Lesson(position, best, tuple(sorted(labels)), weight, kind) if best else None
    return None


def add_lessons(model: Model, lessons: Sequence[Lesson]) -> Model:
    """A new model, which also has any new label and the new words. The calibration stays as it was."""
    new_labels = sorted({label for lesson in lessons for label in lesson.labels} - set(model.labels))
    labels = (*model.labels, *new_labels)
    taught = (
        _taught(_with_labels(counts, len(new_labels)), [one for one in lessons if one.vocabulary == number], labels)
        for number, counts in enumerate(model.vocabularies)
    )
    offsets = model.calibration.offsets
    calibration = replace(model.calibration, offsets=offsets and (*offsets, *[0.0] * len(new_labels)))
    digest = hashlib.sha256(json.dumps(lessons).encode()).hexdigest()
    provenance = {**model.provenance, "added_texts": len(lessons), "added_sha256": digest}
    return Model(labels, Vocabularies.of(*taught), calibration, provenance)


def _with_labels(counts: Counts, added: int) -> Counts:
    if counts.subclasses or not added:
        return counts

    def grown(rows: Floats) -> Floats:
        blank = np.zeros((added, *rows.shape[1:]))
        if not counts.two_sided:
            return np.concatenate([rows, blank])
        having, lacking = np.split(rows, 2)
        return np.concatenate([having, blank, lacking, blank + having[0] + lacking[0]])

    return replace(counts, occurrences=grown(counts.occurrences), documents=grown(counts.documents))


def _taught(counts: Counts, lessons: Sequence[Lesson], labels: Sequence[str]) -> Counts:
    kinds = sorted({(lesson.kind, lesson.labels) for lesson in lessons}) if counts.subclasses else []
    new_terms = _new_terms(counts, lessons)
    taught = replace(
        counts,
        terms=(*counts.terms, *new_terms),
        occurrences=np.pad(counts.occurrences.astype(float), ((0, len(kinds)), (0, len(new_terms)))),
        documents=np.pad(counts.documents.astype(float), (0, len(kinds)), mode="median"),
        discounts=np.pad(counts.discounts, (0, len(new_terms)), constant_values=1),
        subclasses=(*counts.subclasses, *(tuple(map(labels.index, names)) for _, names in kinds)),
    )
    for lesson in lessons:
        rows = [labels.index(label) for label in lesson.labels]
        if kinds:
            rows = [len(counts.subclasses) + kinds.index((lesson.kind, lesson.labels))]
        elif counts.two_sided:
            rows += [len(labels) + row for row in range(len(labels)) if row not in rows]
        known = {taught.columns[term]: amount for term, amount in lesson.amounts.items() if term in taught.columns}
        amounts = np.array(list(known.values())) * lesson.weight * counts.settings.text_weight
        taught.occurrences[np.ix_(rows, list(known))] += amounts
        taught.documents[rows] += lesson.weight
    return taught


def _new_terms(counts: Counts, lessons: Sequence[Lesson]) -> list[str]:
    """A word joins the vocabulary once it is repeated. One site that the model labelled itself is not enough."""
    totals: dict[str, float] = defaultdict(float)
    for lesson in lessons:
        for term in lesson.amounts.keys() - counts.columns.keys():
            totals[term] += min(lesson.amounts[term], MIN_NEW_TERM_AMOUNT) * lesson.weight
    return sorted(term for term, total in totals.items() if total >= MIN_NEW_TERM_AMOUNT)
