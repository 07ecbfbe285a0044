"""A text to classify: passages of words, each with its weight."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, repeat
from operator import is_not
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minerador.classify.compounds import parts_of
from minerador.classify.sums import Floats
from minerador.classify.tokens import BREAK, detect_language, split_words, stems_of
from minerador.words import COMPOUNDING

PART_WEIGHT = 0.5
"""A part of a compound word says less than a word, and may be a chance likeness."""


class Passage(NamedTuple):
    words: list[str]
    weight: float = 1.0


class Numbered:
    """The text as numbers, so that only its distinct words cost any time in Python."""

    def __init__(self, passages: tuple[Passage, ...]) -> None:
        numbers: dict[str, int] = defaultdict(count().__next__)
        text: list[str] = []
        for words, _ in passages:
            text += words
            text.append(BREAK)
        self.sequence = np.fromiter(map(numbers.__getitem__, text), np.intp, len(text))
        self.weights = np.repeat([weight for _, weight in passages], [len(words) + 1 for words, _ in passages])
        self.words: Mapping[str, int] = dict(numbers)

    def phrases_found(self, phrases: Iterable[Sequence[str]]) -> Iterator[bool]:
        """Whether each phrase stands in the text outside the earlier ones. All their words must be here."""
        # With a character for each word, a phrase is quick to find.
        text = self.sequence.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
        for words in phrases:
            parts = text.split("".join([chr(self.words[word]) for word in words]))
            yield len(parts) > 1
            text = chr(self.words[BREAK]).join(parts)


class Stemmed:
    """A document as read in one language."""

    def __init__(self, text: Numbered, language: str) -> None:
        self._words = text.words
        self.stems = list(map(stems_of(text.words, language).get, text.words))
        """That of each distinct word, or None if it is no term."""
        kept = np.fromiter(map(is_not, self.stems, repeat(None)), bool)[text.sequence]
        self.sequence: NDArray[np.intp] = text.sequence[kept]
        """The text less its stop words, as positions in `stems`."""
        self.weights: Floats = text.weights[kept]

    def counts(self) -> dict[str, float]:
        """The weighted count of each stem."""
        counts: dict[str, float] = defaultdict(float)
        for stem, amount in zip(self.stems, np.bincount(self.sequence, self.weights).tolist(), strict=False):
            if stem:
                counts[stem] += amount
        return dict(counts)

    @cached_property
    def spellings(self) -> dict[str | None, str]:
        """For each stem, the first word here that has it."""
        return dict(zip(reversed(self.stems), reversed(list(self._words)), strict=True))


@dataclass(frozen=True, eq=False)
class Document:
    """It is numbered and stemmed once, however many models read it."""

    passages: tuple[Passage, ...]
    language: str
    _stemmed: dict[str, Stemmed] = field(default_factory=dict, repr=False)

    @classmethod
    def from_text(cls, text: str, language: str | None = None) -> "Document":
        words = split_words(text)
        return cls((Passage(words),), language or detect_language(words))

    @cached_property
    def numbered(self) -> Numbered:
        return Numbered(self.passages)

    @cached_property
    def with_word_parts(self) -> "Document":
        """The document and, after it, the parts of its compound words."""
        if self.language not in COMPOUNDING:
            return self
        parts = parts_of({word for words, _ in self.passages for word in words}, self.language)
        more = (
            Passage(
                [each for word in words for part in parts.get(word, ()) for each in (part, BREAK)], weight * PART_WEIGHT
            )
            for words, weight in self.passages
        )
        return Document((*self.passages, *more), self.language)

    def stemmed(self, language: str) -> Stemmed:
        if language not in self._stemmed:
            self._stemmed[language] = Stemmed(self.numbered, language)
        return self._stemmed[language]
