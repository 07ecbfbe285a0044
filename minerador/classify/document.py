"""A text to classify: passages of words, each with its weight."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

from minerador.classify.tokens import detect_language, split_words, stems_of


class Passage(NamedTuple):
    words: list[str]
    weight: float = 1.0


class Stemmed:
    """A document as read in one language."""

    def __init__(self, document: "Document", language: str) -> None:
        self._stems = stems_of(document.vocabulary, language)
        self._neighbours: list[tuple[list[str], float]] = []
        self.counts: dict[str, float] = {}
        """The weighted count of each stem."""
        for words, weight in document.passages:
            sequence = [stem for stem in map(self._stems.get, words) if stem is not None]
            _add(self.counts, filter(None, sequence), weight)
            self._neighbours.append((list(map(" ".join, pairwise(sequence))), weight))

    def term_counts(self, pairs: Collection[str] = ()) -> dict[str, float]:
        """The counts of the stems, and of those `pairs` that stand side by side once stop words are gone."""
        counts = dict(self.counts)
        for neighbours, weight in self._neighbours:
            _add(counts, filter(pairs.__contains__, neighbours), weight)
        return counts

    @cached_property
    def spellings(self) -> dict[str, str]:
        """For each stem, the shortest word here that has it."""
        return {self._stems[word]: word for word in sorted(sorted(self._stems), key=len, reverse=True)}


@dataclass(frozen=True, eq=False)
class Document:
    """It is stemmed and counted once, however many models read it."""

    passages: tuple[Passage, ...]
    language: str
    _stemmed: dict[str, Stemmed] = field(default_factory=dict, repr=False)

    @classmethod
    def from_text(cls, text: str, language: str | None = None) -> "Document":
        words = split_words(text)
        return cls((Passage(words),), language or detect_language(words))

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.words())

    def words(self) -> Iterable[str]:
        return chain.from_iterable(passage.words for passage in self.passages)

    def stemmed(self, language: str) -> Stemmed:
        if language not in self._stemmed:
            self._stemmed[language] = Stemmed(self, language)
        return self._stemmed[language]


def _add(counts: dict[str, float], terms: Iterable[str], weight: float) -> None:
    for term, count in Counter(terms).items():
        counts[term] = counts.get(term, 0.0) + count * weight
