"""Many documents as one sparse matrix of term counts, in memory proportional to their words."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from minerador.classify.document import Document
from minerador.classify.tokens import BREAK, UNKNOWN_LANGUAGE, likeliest_language, stemming_language, stems_of

MAX_PAIRS = 5000
MAX_PAIR_CANDIDATES = 50_000
"""Only the commonest pairs are scored, since nltk scores them one at a time."""

_BREAK_ID, _DROPPED = 0, -1
_Ids = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Corpus:
    matrix: Any
    """A row for each document and a column for each of `terms`."""
    terms: tuple[str, ...]
    languages: tuple[str, ...]
    """The commonest first, and last the unknown one if most documents do not show theirs."""


def build_corpus(documents: Iterable[Document], min_pair_count: int = 3) -> Corpus:
    """The terms are all stems, and the pairs of stems that nltk's collocation finder rates best."""
    words = _Words(documents)
    stems, sequence, passage_of = words.stemmed()
    pairs, pair_columns, pair_places = _find_pairs(sequence, stems, min_pair_count)
    passages = len(words.weights)
    by_passage = sparse.hstack(
        [
            _tally(passage_of, sequence, passages, len(stems)),
            _tally(passage_of[pair_places], pair_columns, passages, len(pairs)),
        ],
        format="csr",
    )
    owners = sparse.csr_array(
        (np.asarray(words.weights), (np.asarray(words.owners), np.arange(passages, dtype=np.int32))),
        shape=(words.documents, passages),
    )
    terms = stems + pairs
    # Sorted terms make the model independent of the order in which words were met. The first is the break.
    order = sorted(range(len(terms)), key=terms.__getitem__)[1:]
    return Corpus((owners @ by_passage)[:, order], tuple(terms[column] for column in order), words.languages)


class _Words:
    """The documents' words as numbers. Each distinct word of a language is stemmed once, at the end."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self.ids: dict[str, dict[str, int]] = {}
        self.sequence, self.lengths, self.owners, self.weights = array("i"), array("i"), array("i"), array("f")
        self.documents = self.distinct = 0
        seen: Counter[str] = Counter()
        for document in documents:
            self._add(document)
            seen[document.language] += 1
        self.languages = self._languages(seen)

    def _languages(self, seen: Counter[str]) -> tuple[str, ...]:
        unknown = seen.pop(UNKNOWN_LANGUAGE, 0)
        named = sorted(
            (name for name in seen if seen[name] >= self.documents / 100), key=lambda name: (-seen[name], name)
        )
        if unknown <= self.documents / 2:
            return tuple(named)
        # Keywords and short phrases show their language only all together, if at all.
        pooled = likeliest_language(set(self.ids[UNKNOWN_LANGUAGE]))
        return (*dict.fromkeys([*named, pooled]), UNKNOWN_LANGUAGE)

    def _add(self, document: Document) -> None:
        ids = self.ids.setdefault(document.language, {})
        for words, weight in document.passages:
            for word in {BREAK, *words}.difference(ids):
                ids[word] = self.distinct
                self.distinct += 1
            self.sequence.extend(map(ids.__getitem__, words))
            self.sequence.append(ids[BREAK])
            self.lengths.append(len(words) + 1)
            self.owners.append(self.documents)
            self.weights.append(weight)
        self.documents += 1

    def stemmed(self) -> tuple[list[str], _Ids, _Ids]:
        """The stems, the text as their numbers, and the passage that each place belongs to."""
        stems = {
            language: stems_of(ids, stemming_language(language, self.languages)) for language, ids in self.ids.items()
        }
        names = sorted({""}.union(*(found.values() for found in stems.values())))
        numbers = {stem: number for number, stem in enumerate(names)}
        stem_of = np.full(self.distinct, _DROPPED, dtype=np.int32)
        for language, found in stems.items():
            stem_of[[self.ids[language][word] for word in found]] = [numbers[stem] for stem in found.values()]
        sequence = stem_of[np.asarray(self.sequence)]
        kept = sequence != _DROPPED
        passage_of = np.repeat(np.arange(len(self.lengths), dtype=np.int32), np.asarray(self.lengths))
        return names, sequence[kept], passage_of[kept]


def _tally(rows: Any, columns: Any, height: int, width: int) -> Any:
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=(height, width))


def _find_pairs(sequence: _Ids, stems: Sequence[str], min_count: int) -> tuple[list[str], _Ids, NDArray[np.intp]]:
    """The chosen pairs; and of each occurrence, which pair it is and where it starts."""
    together = _tally(sequence[:-1], sequence[1:], len(stems), len(stems)).tocoo()
    first, second = together.coords
    candidates = np.flatnonzero(
        (together.data >= min_count) & (first != _BREAK_ID) & (second != _BREAK_ID) & (first != second)
    )
    candidates = candidates[np.argsort(-together.data[candidates], kind="stable")[:MAX_PAIR_CANDIDATES]]
    counts = {(int(first[i]), int(second[i])): int(together.data[i]) for i in candidates}
    chosen = sorted(_collocations(np.bincount(sequence).tolist(), counts))
    if not chosen:
        return [], np.zeros(0, np.int32), np.zeros(0, np.intp)
    numbers = sparse.csr_array((np.arange(1, len(chosen) + 1, dtype=np.int32), np.transpose(chosen)), together.shape)
    found = numbers[sequence[:-1], sequence[1:]]
    places = np.flatnonzero(found)
    return [f"{stems[a]} {stems[b]}" for a, b in chosen], found[places] - 1, places


def _collocations(word_counts: list[int], pair_counts: dict[tuple[int, int], int]) -> list[tuple[int, int]]:
    if len(pair_counts) <= MAX_PAIRS:
        return list(pair_counts)
    from nltk import BigramAssocMeasures, BigramCollocationFinder, FreqDist

    finder = BigramCollocationFinder(FreqDist(dict(enumerate(word_counts))), FreqDist(pair_counts))
    return list(finder.nbest(BigramAssocMeasures.likelihood_ratio, MAX_PAIRS))
