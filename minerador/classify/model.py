"""A trained classifier. Counts are its state, and everything else derives from them. It needs NumPy alone."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minerador.classify.document import Document, Stemmed
from minerador.classify.sums import Floats, sigmoid, softmax, term_probabilities, term_weights
from minerador.classify.term_index import TermIndex
from minerador.classify.tokens import UNKNOWN_LANGUAGE, stemming_language

DECIDING_WORDS = 8
OTHER_SUBJECT = 0.25
"""Where a text may have several labels, the words of one say only this much against another."""
SUBCLASS_DOUBT = 0.08
"""The chance that a company differs in a label from the subclass that it reads like."""
MIN_KNOWN_SHARE = 0.35
"""Of the stems of a text without stop words, how many a vocabulary must know for it to pass as its language."""


@dataclass(frozen=True)
class Settings:
    several: bool = False
    """Whether a text may have several labels at once."""
    backoff: float = 0.3
    focus: float = 0.5
    max_unseen: float = 0.2
    """`WittenBellNB` describes these three."""
    count_power: float = 1.0
    """Below 1, each further occurrence of a term in a text counts less."""
    text_weight: float = 1.0
    """What a text that is added later counts against those that the model was built from."""
    activity_cues: bool = False
    """Whether a cart, prices or "wholesale" are to be weighed beside it, as for the shipped activities model."""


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


@dataclass(frozen=True, eq=False)
class Counts:
    """A vocabulary and how often each class has its terms.

    The rows are the `subclasses`, if there are any. Otherwise there is a row for each label and, where a text may
    have several labels, then a row for the texts without each.
    """

    languages: tuple[str, ...]
    """Those it was trained on, the commonest first. With the unknown one among them it reads any."""
    terms: tuple[str, ...]
    occurrences: Floats
    documents: Floats
    discounts: Floats
    """What each term counts in a text: less than 1 for the words that every site uses."""
    settings: Settings
    subclasses: tuple[tuple[int, ...], ...] = ()
    """The positions of each row's labels. A label's probability is the sum over the subclasses that have it."""

    @property
    def two_sided(self) -> bool:
        """Whether each label is a question of its own, answered from the texts with it and those without."""
        return self.settings.several and not self.subclasses

    @cached_property
    def columns(self) -> dict[str, int]:
        return dict(zip(self.terms, range(len(self.terms)), strict=True))

    @cached_property
    def index(self) -> TermIndex:
        return TermIndex(self.terms)

    @cached_property
    def weights(self) -> Floats:
        """A row for each term and a column for each label or subclass."""

        def weigh(rows: Floats) -> Floats:
            probabilities = term_probabilities(rows, self.settings.backoff, self.settings.max_unseen)
            return term_weights(probabilities, self.settings.focus)

        if not self.two_sided:
            return np.ascontiguousarray(weigh(self.occurrences).T, np.float32)
        sides = zip(*np.split(self.occurrences, 2), strict=True)
        log_odds = np.column_stack([2 * weigh(np.stack(side))[0] for side in sides])
        return np.asarray(np.maximum(log_odds, OTHER_SUBJECT * log_odds))

    @cached_property
    def priors(self) -> Floats:
        logs = np.log(np.maximum(self.documents, 0.5))
        return np.asarray(np.subtract(*np.split(logs, 2)) if self.two_sided else logs - logs.mean())

    @cached_property
    def rows_by_label(self) -> dict[int, list[int]]:
        rows = defaultdict(list)
        for row, labels in enumerate(self.subclasses):
            for label in labels:
                rows[label].append(row)
        return dict(rows)

    def rows_of(self, label: int) -> list[int]:
        return self.rows_by_label.get(label, []) if self.subclasses else [label]

    def read(self, document: Document) -> Stemmed:
        return document.stemmed(stemming_language(document.language, self.languages))

    def tally(self, document: Document) -> tuple[NDArray[np.intp], Floats]:
        """The columns of the document's known terms, and how much it has of each."""
        columns, counts = self.index.count(self.read(document))
        return columns, counts**self.settings.count_power * self.discounts[columns]

    def known_share(self, document: Document) -> float:
        stems = self.read(document).counts().keys()
        return len(stems & self.columns.keys()) / max(1, len(stems))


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
    def _class_logits(self) -> Floats:
        scores = self.amounts.astype(self._weights.dtype) @ self._weights + self.counts.priors
        return self.model.calibration.logits(scores, np.asarray(self.amounts.sum()))

    def _label_logits(self) -> Floats:
        if not self.counts.subclasses:
            return self._class_logits
        shares = softmax(self._class_logits)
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
        if not (rows := self.counts.rows_of(self.model.labels.index(label))):
            return []
        support = self.amounts * self._weights[:, rows[self._class_logits[rows].argmax()]]
        strong = np.flatnonzero(support >= np.sort(support)[-DECIDING_WORDS:][0])
        best = strong[np.argsort(-support[strong], kind="stable")[:DECIDING_WORDS]]
        terms = [self.counts.terms[column] for column in self.columns[best[support[best] > 0]].tolist()]
        spellings = self.counts.read(self.document).spellings
        return [" ".join(map(spellings.__getitem__, term.split())) for term in terms]


@dataclass(frozen=True, eq=False)
class Model:
    labels: tuple[str, ...]
    vocabularies: tuple[Counts, ...]
    """A shipped model has one for each language; one trained from a table has one for all."""
    calibration: Calibration = Calibration()
    provenance: Mapping[str, Any] = field(default_factory=dict)
    """What it was trained on: the data's hash, the number of texts, the cut-off."""

    @property
    def settings(self) -> Settings:
        return self.vocabularies[0].settings

    def judge(self, *versions: Document) -> Verdict | None:
        """The verdict on the first of a text's versions that is in a known language, if it has a known term."""
        for document in versions:
            if counts := self.vocabulary_for(document):
                columns, amounts = counts.tally(document)
                return Verdict(self, counts, document, columns, amounts) if len(columns) else None
        return None

    def vocabulary_for(self, document: Document) -> Counts | None:
        if document.language != UNKNOWN_LANGUAGE:
            fitting = {document.language, UNKNOWN_LANGUAGE}
            return next((counts for counts in self.vocabularies if fitting.intersection(counts.languages)), None)
        if len(self.vocabularies) == 1:
            return self.vocabularies[0]
        best = max(self.vocabularies, key=lambda counts: counts.known_share(document))
        return best if best.known_share(document) >= MIN_KNOWN_SHARE else None

    def kept(self, ranking: Sequence[tuple[str, float]]) -> list[tuple[str, float]]:
        """The best label and, where there may be several, every other that is more likely than not."""
        return [ranking[0], *(guess for guess in ranking[1:] if self.settings.several and guess[1] > 0.5)]
