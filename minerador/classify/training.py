"""From labelled documents to a model, with the AMI cut-off and the confidences found by cross-validation."""

import hashlib
import json
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.model_selection import GroupKFold, StratifiedGroupKFold

from minerador.classify.ami import AMISelector
from minerador.classify.calibration import fit_calibration
from minerador.classify.corpus import build_corpus
from minerador.classify.counts import Counts, Settings, Vocabularies
from minerador.classify.document import Document
from minerador.classify.model import Calibration, Model
from minerador.classify.sums import Floats
from minerador.errors import MineradorError

FOLDS = 5
CUT_OFFS = (20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000)
MAX_LABELS = 500
MAX_CELLS = 10_000_000
"""Classes times terms: with many labels, the larger cut-offs are left out."""

Rows = NDArray[np.intp]
Truth = NDArray[np.bool_]


class Example(NamedTuple):
    document: Document
    labels: tuple[str, ...]
    company: str
    """Examples of one company are never split between training and testing."""


@dataclass(frozen=True, eq=False)
class Dataset:
    matrix: Any
    terms: tuple[str, ...]
    languages: tuple[str, ...]
    labels: tuple[str, ...]
    truth: Truth
    """A row for each example and a column for each label."""
    companies: Rows
    settings: Settings
    digest: str

    def take(self, rows: Rows) -> "Dataset":
        return replace(self, matrix=self.matrix[rows], truth=self.truth[rows], companies=self.companies[rows])

    def ranked_columns(self) -> Rows:
        """The terms that occur here, by their average mutual information."""
        target = self.truth if self.settings.several else self.truth.argmax(axis=1)
        order: Rows = AMISelector("all").fit(self.matrix, target).order_
        return np.asarray(order[self.matrix.sum(axis=0)[order] > 0])

    def counts(self, columns: Rows) -> Counts:
        columns = np.sort(columns)
        classes = np.hstack([self.truth, ~self.truth]) if self.settings.several else self.truth
        occurrences = (sparse.csr_array(classes.T, dtype=np.float32) @ self.matrix[:, columns]).toarray()
        terms = tuple(self.terms[column] for column in columns)
        documents = classes.sum(axis=0).astype(float)
        return Counts(self.languages, terms, occurrences.astype(float), documents, np.ones(len(terms)), self.settings)

    def scores(self, counts: Counts, columns: Rows) -> tuple[Floats, Floats]:
        """Each example's scores and length, under counts made from these columns."""
        amounts = self.matrix[:, np.sort(columns)]
        return amounts @ counts.weights + counts.priors, amounts.sum(axis=1).astype(float)


class Choice(NamedTuple):
    cut_off: int
    calibrations: dict[int, Calibration]
    accuracies: dict[int, float]
    """The cross-validated accuracy at each cut-off that was tried."""


def build_dataset(examples: Iterable[Example], min_pair_count: int = 3) -> Dataset:
    """Reads the examples once, and keeps none of their text."""
    label_sets: list[tuple[str, ...]] = []
    companies: list[str] = []
    digest = hashlib.sha256()

    def documents() -> Iterator[Document]:
        for document, labels, company in examples:
            label_sets.append(labels)
            companies.append(company)
            passages = [(" ".join(words), weight) for words, weight in document.passages]
            digest.update(json.dumps([passages, labels]).encode())
            yield document

    corpus = build_corpus(documents(), min_pair_count)
    labels = tuple(sorted({label for labels in label_sets for label in labels}))
    _check_size(labels, len(corpus.terms), len(set(companies)))
    truth = np.zeros((len(label_sets), len(labels)), dtype=bool)
    columns = {label: column for column, label in enumerate(labels)}
    for row, own in enumerate(label_sets):
        truth[row, [columns[label] for label in own]] = True
    numbers: dict[str, int] = {}
    groups = np.array([numbers.setdefault(company, len(numbers)) for company in companies], dtype=np.intp)
    settings = Settings(several=bool((truth.sum(axis=1) > 1).any()))
    return Dataset(corpus.matrix, corpus.terms, corpus.languages, labels, truth, groups, settings, digest.hexdigest())


def _check_size(labels: Sequence[str], terms: int, companies: int) -> None:
    if len(labels) < 2:
        found = f"only {labels[0]!r}" if labels else "none"
        raise MineradorError(f"training needs at least two different labels, and there is {found}")
    if len(labels) > MAX_LABELS:
        raise MineradorError(
            f"there are {len(labels)} different labels and the limit is {MAX_LABELS}; is that the right column?"
        )
    if not terms:
        raise MineradorError("the texts hold no words to learn from")
    if companies < 2:
        raise MineradorError("training needs the texts of at least two companies")


def train(data: Dataset, cut_off: int | None = None) -> Model:
    choice = choose(data, cut_off)
    counts = data.counts(data.ranked_columns()[: choice.cut_off])
    provenance = {
        "data_sha256": data.digest,
        "texts": len(data.truth),
        "cut_off": len(counts.terms),
        "cross_validated_accuracy": round(choice.accuracies[choice.cut_off], 3),
    }
    return Model(data.labels, Vocabularies.of(counts), choice.calibrations[choice.cut_off], provenance)


def choose(data: Dataset, cut_off: int | None = None) -> Choice:
    """The cut-off, unless it is given, and the calibration, from predictions for held-out companies."""
    sizes = [min(cut_off, largest_cut_off(data))] if cut_off else cut_offs(data)
    folds = [(data.take(known).ranked_columns(), known, held) for known, held in split(data)]
    accuracies: dict[int, float] = {}
    calibrations: dict[int, Calibration] = {}
    for size in sizes:
        scores, lengths = np.zeros(data.truth.shape), np.zeros(len(data.truth))
        for ranked, known, held in folds:
            if len(columns := ranked[:size]):
                scores[held], lengths[held] = data.take(held).scores(data.take(known).counts(columns), columns)
        calibrations[size] = fit_calibration(scores, lengths, data.truth, several=data.settings.several)
        kept = decide(calibrations[size].logits(scores, lengths), several=data.settings.several)
        accuracies[size] = float((kept == data.truth).all(axis=1).mean())
    best = _steadiest(accuracies, len(data.truth))
    return Choice(best, calibrations, accuracies)


def _steadiest(accuracies: dict[int, float], rows: int) -> int:
    # One lucky text should not buy a smaller vocabulary, which would leave more new texts with no known word.
    return max(size for size, accuracy in accuracies.items() if accuracy >= max(accuracies.values()) - 1.5 / rows)


def decide(logits: Floats, *, several: bool) -> Truth:
    """The labels that `Model.kept` would keep."""
    best = np.arange(logits.shape[1]) == logits.argmax(axis=1)[:, None]
    return np.asarray(best | (logits > 0) if several else best)


def largest_cut_off(data: Dataset) -> int:
    return min(len(data.terms), MAX_CELLS // (len(data.labels) * (2 if data.settings.several else 1)))


def cut_offs(data: Dataset) -> list[int]:
    return sorted({min(size, largest_cut_off(data)) for size in CUT_OFFS})


def split(data: Dataset, folds: int = FOLDS) -> list[tuple[Rows, Rows]]:
    """Rows to train on and rows to test on, with each company on one side and the labels spread evenly."""
    companies = len(np.unique(data.companies))
    if companies < 2:
        return []
    folds = min(folds, companies)
    classes = data.truth.argmax(axis=1)
    # Stratifying takes a step in Python for each company, and matters only to small tables.
    if companies <= 2000 and np.bincount(classes).max() >= folds:
        splitter = StratifiedGroupKFold(folds, shuffle=True, random_state=0)
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # Of tiny classes, which we report.
            return [
                (known, held)
                for known, held in splitter.split(classes, classes, data.companies)
                if len(held) and len(known)
            ]
    return list(GroupKFold(folds, shuffle=True, random_state=0).split(classes, groups=data.companies))
