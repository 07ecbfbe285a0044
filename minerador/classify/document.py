"""A text to classify: passages of words, each with its weight."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from minerador.classify.tokens import detect_language, split_words, stems_of, terms_of


class Passage(NamedTuple):
    words: list[str]
    weight: float = 1.0


@dataclass(frozen=True, eq=False)
class Document:
    """Its stems are found once, however many models read it."""

    passages: tuple[Passage, ...]
    language: str
    _stems: dict[str, dict[str, str]] = field(default_factory=dict, repr=False)

    @classmethod
    def from_text(cls, text: str, language: str | None = None) -> "Document":
        words = split_words(text)
        return cls((Passage(words),), language or detect_language(words))

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.words())

    def words(self) -> Iterable[str]:
        return chain.from_iterable(passage.words for passage in self.passages)

    def stems(self, language: str) -> dict[str, str]:
        if language not in self._stems:
            self._stems[language] = stems_of(self.vocabulary, language)
        return self._stems[language]

    def term_counts(self, language: str, pairs: Collection[str] = ()) -> dict[str, float]:
        """The weighted count of each stem, and of each of `pairs`."""
        counts: dict[str, float] = {}
        for words, weight in self.passages:
            for term, count in Counter(terms_of(words, self.stems(language), pairs)).items():
                counts[term] = counts.get(term, 0.0) + count * weight
        return counts

    def spellings(self, language: str) -> dict[str, str]:
        """For each stem, the shortest word here that has it."""
        stems = self.stems(language)
        return {stems[word]: word for word in sorted(sorted(stems), key=len, reverse=True)}
