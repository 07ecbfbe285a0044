"""What a model knows of each language. Counts are its state, and everything else derives from them."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from minerador.classify.document import Document, Stemmed
from minerador.classify.sums import Floats, term_probabilities, term_weights
from minerador.classify.term_index import TermIndex
from minerador.classify.tokens import UNKNOWN_LANGUAGE, stemming_language

OTHER_SUBJECT = 0.25
"""Where a text may have several labels, the words of one say only this much against another."""
MIN_KNOWN_SHARE = 0.35
"""Of the stems of a text without stop words, how many a vocabulary must know for it to pass as its language."""
CLEAR_KNOWN_SHARE = 0.7
"""At this share no further language is tried, so that none is loaded for nothing."""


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
    split_compounds: bool = False
    """Whether the parts of German and Dutch compound words count too, as in the shipped models."""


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
        document = document.with_word_parts if self.settings.split_compounds else document
        return document.stemmed(stemming_language(document.language, self.languages))

    def tally(self, document: Document) -> tuple[NDArray[np.intp], Floats]:
        """The columns of the document's known terms, and how much it has of each."""
        columns, counts = self.index.count(self.read(document))
        return columns, counts**self.settings.count_power * self.discounts[columns]

    def known_share(self, document: Document) -> float:
        stems = self.read(document).counts().keys()
        return len(stems & self.columns.keys()) / max(1, len(stems))


@dataclass(frozen=True, eq=False)
class Vocabularies:
    """A model's counts. Each is read when first wanted, since a site needs one language of the seven."""

    languages: tuple[tuple[str, ...], ...]
    settings: Settings
    read: Callable[[int], Counts]

    @classmethod
    def of(cls, *counts: Counts) -> "Vocabularies":
        return cls(tuple(each.languages for each in counts), counts[0].settings, counts.__getitem__)

    def __iter__(self) -> Iterator[Counts]:
        return map(self.read, range(len(self.languages)))

    def position_for(self, document: Document) -> int | None:
        if document.language != UNKNOWN_LANGUAGE:
            fitting = {document.language, UNKNOWN_LANGUAGE}
            return next((place for place, own in enumerate(self.languages) if fitting.intersection(own)), None)
        if len(self.languages) == 1:
            return 0
        shares = []
        for counts in self:
            shares.append(counts.known_share(document))
            if shares[-1] >= CLEAR_KNOWN_SHARE:
                break
        return shares.index(max(shares)) if max(shares) >= MIN_KNOWN_SHARE else None
