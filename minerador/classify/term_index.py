"""Counts a vocabulary's terms, stems and pairs of stems, in a document.

Against counting pairs as strings, this and `Numbered` save a sixth of the time that labelling a site takes.
"""

from collections.abc import Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from minerador.classify.document import Stemmed
from minerador.classify.sums import Floats


class TermIndex:
    def __init__(self, terms: Sequence[str]) -> None:
        self._size = len(terms)
        # A stem's number is its column. Those that are known only in pairs come next, and last any unknown one.
        numbers: dict[str | None, int] = dict(zip(terms, range(len(terms)), strict=True))
        columns = [column for column, term in enumerate(terms) if " " in term]
        stems = " ".join([terms[column] for column in columns]).split()
        halves = [numbers.setdefault(stem, len(numbers)) for stem in stems]
        self._numbers, self._unknown = numbers, len(numbers)
        firsts, seconds = np.array(halves, np.intp).reshape(-1, 2).T
        self._is_first, self._is_second = np.zeros((2, self._unknown + 1), bool)
        self._is_first[firsts] = self._is_second[seconds] = True
        keys = self._key(firsts, seconds)
        order = np.argsort(keys)
        self._pair_keys, self._pair_columns = keys[order], np.array(columns, np.intp)[order]

    def count(self, text: Stemmed) -> tuple[NDArray[np.intp], Floats]:
        """The columns of the terms that occur, ascending, and the weighted count of each."""
        sequence = np.fromiter(map(self._numbers.get, text.stems, repeat(self._unknown)), np.intp)[text.sequence]
        places = np.flatnonzero(self._is_first[sequence[:-1]] & self._is_second[sequence[1:]])
        keys = self._key(sequence[places], sequence[places + 1])
        nearest = self._pair_keys.searchsorted(keys, "right") - 1
        found = self._pair_keys[nearest] == keys
        occurrences = np.concatenate([sequence, self._pair_columns[nearest[found]]])
        counts = np.bincount(occurrences, np.concatenate([text.weights, text.weights[places[found]]]))
        columns = np.flatnonzero(counts[: self._size] > 0)
        return columns, np.asarray(counts[columns], float)

    def _key(self, firsts: NDArray[np.intp], seconds: NDArray[np.intp]) -> NDArray[np.intp]:
        return firsts * self._unknown + seconds
