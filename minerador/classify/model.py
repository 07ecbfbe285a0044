"""A trained classifier, and what it makes of a document. It needs NumPy alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minerador.classify.counts import Counts, Settings, Vocabularies
from minerador.classify.document import Document
from minerador.classify.sums import Floats, sigmoid, softmax

DECIDING_WORDS = 8
SUBCLASS_DOUBT = 0.08
"""The chance that a company differs in a label from the subclass that it reads like."""


@dataclass(frozen=True)
class Calibration:
    """Turns scores into log odds. Naive Bayes grows too sure with a text's length, so that is divided out."""

    scale: float = 1.0
    length_power: float = 0.5
    offsets: tuple[float, ...] = ()
    """One for each label, where there may be several."""

    def logits(self, scores: Floats, lengths: Floats) -> Floats:
        scaled = self.scale * scores / (1 + lengths[..., None]) ** self.length_power
        return np.asarray(scaled + self.offsets if self.offsets else scaled)


@dataclass(frozen=True)
class Verdict:
    """What a model makes of one document."""

    model: "Model"
    counts: Counts
    document: Document
    columns: NDArray[np.intp]
    amounts: Floats
    """How much of the term in each of `columns` the document has."""

    @cached_property
    def _weights(self) -> Floats:
        return self.counts.weights.take(self.columns, axis=0)

    @cached_property
    def class_logits(self) -> Floats:
        scores = self.amounts.astype(self._weights.dtype) @ self._weights + self.counts.priors
        return self.model.calibration.logits(scores, np.asarray(self.amounts.sum()))

    def _label_logits(self) -> Floats:
        if not self.counts.subclasses:
            return self.class_logits
        shares = softmax(self.class_logits)
        sums = np.array([shares[self.counts.rows_of(label)].sum() for label in range(len(self.model.labels))])
        likely = SUBCLASS_DOUBT + (1 - 2 * SUBCLASS_DOUBT) * sums
        return np.asarray(np.log(likely / (1 - likely)))

    @property
    def substance(self) -> float:
        """How many different known terms the document has, where a word that every site uses counts little."""
        return float(self.counts.discounts[self.columns].sum())

    def ranking(self, more_logits: Floats | float = 0.0) -> list[tuple[str, float]]:
        """Every label with its confidence, best first. `more_logits` is evidence from outside the words."""
        logits = self._label_logits() + more_logits
        confidences = (sigmoid if self.model.settings.several else softmax)(logits).tolist()
        return [(self.model.labels[i], confidences[i]) for i in np.argsort(-logits, kind="stable").tolist()]

    def deciding_words(self, label: str) -> list[str]:
        """The words that speak most for the label, as the document spells them."""
        rows = self.counts.rows_of(self.model.labels.index(label))
        return self.words_for_row(rows[self.class_logits[rows].argmax()]) if rows else []

    def words_for_row(self, row: int) -> list[str]:
        support = self.amounts * self._weights[:, row]
        helping = np.flatnonzero(support > 0)
        best = helping[np.argsort(-support[helping], kind="stable")[:DECIDING_WORDS]]
        terms = [self.counts.terms[column] for column in self.columns[best].tolist()]
        spellings = self.counts.read(self.document).spellings
        return [" ".join(map(spellings.__getitem__, term.split())) for term in terms]


@dataclass(frozen=True, eq=False)
class Model:
    labels: tuple[str, ...]
    vocabularies: Vocabularies
    """A shipped model has one for each language; one trained from a table has one for all."""
    calibration: Calibration = Calibration()
    provenance: Mapping[str, Any] = field(default_factory=dict)
    """What it was trained on: the data's hash, the number of texts, the cut-off."""

    @property
    def settings(self) -> Settings:
        return self.vocabularies.settings

    def judge(self, *versions: Document) -> Verdict | None:
        """The verdict on the first of a text's versions that is in a known language, if it has a known term."""
        for document in versions:
            if (position := self.vocabularies.position_for(document)) is not None:
                counts = self.vocabularies.read(position)
                columns, amounts = counts.tally(document)
                return Verdict(self, counts, document, columns, amounts) if len(columns) else None
        return None

    def kept(self, ranking: Sequence[tuple[str, float]]) -> list[tuple[str, float]]:
        """The best label and, where there may be several, every other that is more likely than not."""
        return [ranking[0], *(guess for guess in ranking[1:] if self.settings.several and guess[1] > 0.5)]
