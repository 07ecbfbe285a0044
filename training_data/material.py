"""The texts of one language as a matrix of term counts."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from sources import GENERIC, Source

from minerador.classify.corpus import Corpus, build_corpus
from minerador.classify.counts import Settings
from minerador.classify.document import Document
from minerador.classify.sums import Floats
from minerador.classify.training import Rows

GENERIC_DISCOUNT = 4.0
MIN_PAIR_COUNT = 2
SETTINGS = Settings(backoff=0.5, focus=0.5, max_unseen=1.0, count_power=0.8, text_weight=3.0, split_compounds=True)


@dataclass(frozen=True)
class Material:
    """The corpus has a row for each source."""

    sources: list[Source]
    corpus: Corpus
    digest: str

    @classmethod
    def of(cls, language: str, found: Iterable[tuple[Source, str]]) -> "Material":
        texts = defaultdict(list)
        for source, text in found:
            texts[source].append(text)
        documents = (Document.from_text("\n".join(lines), language).with_word_parts for lines in texts.values())
        digest = hashlib.sha256(json.dumps(list(texts.items())).encode()).hexdigest()
        return cls(list(texts), build_corpus(documents, MIN_PAIR_COUNT), digest)

    def rows(self, weight: float) -> Rows:
        return np.flatnonzero([source.weight == weight for source in self.sources])

    @cached_property
    def discounts(self) -> Floats:
        """A word counts less for each generic text that has it."""
        return np.asarray(1 / (1 + GENERIC_DISCOUNT * (self.corpus.matrix[self.rows(GENERIC)] > 0).sum(axis=0)))

    @cached_property
    def weighted(self) -> Any:
        # The root keeps a source that repeats "manufacturing" 300 times from drowning its other words.
        weights = sparse.diags_array([source.weight for source in self.sources])
        return sparse.csr_array(weights @ self.corpus.matrix.sqrt(), dtype=np.float32)


def provenance(materials: Sequence[Material], cut_off: int) -> dict[str, object]:
    return {
        "data_sha256": hashlib.sha256("".join(material.digest for material in materials).encode()).hexdigest(),
        "texts": sum(len(material.sources) for material in materials),
        "cut_off": cut_off,
    }


def rounded(occurrences: Floats) -> Floats:
    """Round numbers pack well."""
    return np.asarray(np.ceil(occurrences * 4) / 4)
