"""Many documents as one sparse matrix of term counts. All that is kept of a word on the way is four bytes."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from minerador.classify.document import Document
from minerador.classify.tokens import BREAK, UNKNOWN_LANGUAGE, likeliest_language, stemming_language, stems_of

MAX_PAIRS = 5000
MAX_PAIR_CANDIDATES = 50_000
"""Only the commonest pairs are scored, since nltk scores them one at a time."""
MAX_PAIR_WORDS = 10_000_000
"""In a larger corpus, pairs are chosen from a sample of about this many words."""
BATCH_WORDS = 500_000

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
    words = _Words()
    batches = list(words.batches(documents))
    languages = words.languages()
    stems, stem_of = words.stems(languages)
    step = 1 + sum(len(batch.words) for batch in batches) // MAX_PAIR_WORDS
    sample = np.concatenate([stem_of[np.asarray(batch.words)] for batch in batches[::step]])
    pairs = _find_pairs(sample[sample != _DROPPED], len(stems), min_pair_count)
    terms = stems + [f"{stems[first]} {stems[second]}" for first, second in pairs]
    # Sorted terms make the model independent of the order in which words were met. The first is the break.
    order = np.array(sorted(range(len(terms)), key=terms.__getitem__)[1:], np.int32)
    pair_columns = sparse.csr_array(
        (np.arange(len(stems), len(terms), dtype=np.int32), np.array(pairs, np.int32).reshape(-1, 2).T),
        shape=(len(stems), len(stems)),
    )
    parts = [batches.pop(0).counts(stem_of, pair_columns)[:, order].sorted_indices() for _ in range(len(batches))]
    return Corpus(sparse.vstack(parts, format="csr"), tuple(terms[column] for column in order), languages)


class _Batch:
    """Some documents, with their words as numbers."""

    def __init__(self) -> None:
        self.words = array("i")
        self._lengths, self._owners, self._weights = array("i"), array("i"), array("f")
        self._documents = 0

    def add(self, document: Document, numbers: dict[str, int]) -> None:
        for words, weight in document.passages:
            self.words.extend(map(numbers.__getitem__, (*words, BREAK)))
            self._lengths.append(len(words) + 1)
            self._owners.append(self._documents)
            self._weights.append(weight)
        self._documents += 1

    def counts(self, stem_of: _Ids, pair_columns: Any) -> Any:
        """A row for each document, with a column for each stem and then for each pair."""
        stems = stem_of[np.asarray(self.words)]
        kept = stems != _DROPPED
        stems = stems[kept]
        owners, weights = (np.repeat(each, self._lengths)[kept] for each in (self._owners, self._weights))
        pairs = pair_columns[stems[:-1], stems[1:]] if len(stems) > 1 else stems[:0]
        places = np.concatenate([np.arange(len(stems)), np.flatnonzero(pairs)])
        return sparse.csr_array(
            (weights[places], (owners[places], np.concatenate([stems, pairs[pairs > 0]]))),
            shape=(self._documents, pair_columns.shape[0] + pair_columns.nnz),
        )


class _Words:
    """Numbers the distinct words of each language, so that each is stemmed once, at the end."""

    def __init__(self) -> None:
        next_number = count().__next__
        self._numbers: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(next_number))
        self._seen: Counter[str] = Counter()

    def batches(self, documents: Iterable[Document]) -> Iterator[_Batch]:
        batch = _Batch()
        for document in documents:
            if len(batch.words) >= BATCH_WORDS:
                yield batch
                batch = _Batch()
            batch.add(document, self._numbers[document.language])
            self._seen[document.language] += 1
        yield batch

    def languages(self) -> tuple[str, ...]:
        seen, total = self._seen, self._seen.total()
        common = [name for name in seen if name != UNKNOWN_LANGUAGE and seen[name] >= total / 100]
        named = sorted(common, key=lambda name: (-seen[name], name))
        if seen[UNKNOWN_LANGUAGE] <= total / 2:
            return tuple(named)
        # Keywords and short phrases show their language only all together, if at all.
        pooled = likeliest_language(set(self._numbers[UNKNOWN_LANGUAGE]))
        return (*dict.fromkeys([*named, pooled]), UNKNOWN_LANGUAGE)

    def stems(self, known: Sequence[str]) -> tuple[list[str], _Ids]:
        """The stems in order, and the position among them of each word's."""
        stems = {
            language: stems_of(words, stemming_language(language, known)) for language, words in self._numbers.items()
        }
        names = sorted({""}.union(*(found.values() for found in stems.values())))
        positions = {stem: position for position, stem in enumerate(names)}
        stem_of = np.full(sum(map(len, self._numbers.values())), _DROPPED, dtype=np.int32)
        for language, found in stems.items():
            stem_of[[self._numbers[language][word] for word in found]] = [positions[stem] for stem in found.values()]
        return names, stem_of


def _find_pairs(sequence: _Ids, stems: int, min_count: int) -> list[tuple[int, int]]:
    ones = np.ones(len(sequence[1:]), np.float32)
    together = sparse.csr_array((ones, (sequence[:-1], sequence[1:])), shape=(stems, stems)).tocoo()
    first, second = together.coords
    candidates = np.flatnonzero(
        (together.data >= min_count) & (first != _BREAK_ID) & (second != _BREAK_ID) & (first != second)
    )
    candidates = candidates[np.argsort(-together.data[candidates], kind="stable")[:MAX_PAIR_CANDIDATES]]
    counts = {(int(first[i]), int(second[i])): int(together.data[i]) for i in candidates}
    return sorted(_collocations(np.bincount(sequence).tolist(), counts))


def _collocations(word_counts: list[int], pair_counts: dict[tuple[int, int], int]) -> list[tuple[int, int]]:
    if len(pair_counts) <= MAX_PAIRS:
        return list(pair_counts)
    from nltk import BigramAssocMeasures, BigramCollocationFinder, FreqDist

    finder = BigramCollocationFinder(FreqDist(dict(enumerate(word_counts))), FreqDist(pair_counts))
    return list(finder.nbest(BigramAssocMeasures.likelihood_ratio, MAX_PAIRS))
