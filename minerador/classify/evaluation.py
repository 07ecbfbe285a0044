"""Cross-validates the classifier beside simpler ones. Whatever is chosen from the labels is chosen inside each fold."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import precision_recall_fscore_support
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC

from minerador.classify.sums import Floats, sigmoid, softmax
from minerador.classify.training import FOLDS, Dataset, Truth, choose, cut_offs, decide, split

OURS = "Witten-Bell with AMI"


@dataclass(frozen=True)
class MethodScore:
    method: str
    accuracy: float
    """With several labels to a text, the share whose whole set is right."""
    macro_f1: float
    top_three: float


@dataclass(frozen=True)
class LabelScore:
    label: str
    texts: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class CoveragePoint:
    """What one gets by trusting only the answers with at least this confidence."""

    confidence: float
    coverage: float
    accuracy: float


@dataclass(frozen=True)
class Evaluation:
    texts: int
    companies: int
    folds: int
    methods: tuple[MethodScore, ...]
    """Ours first."""
    labels: tuple[LabelScore, ...]
    confusion: tuple[tuple[int, ...], ...]
    """A row for each true label and a column for each given one."""
    by_vocabulary: tuple[tuple[int, float], ...]
    by_coverage: tuple[CoveragePoint, ...]


def evaluate(data: Dataset, folds: int = FOLDS) -> Evaluation:
    several, parts = data.settings.several, split(data, folds)
    logits = {name: np.zeros(data.truth.shape) for name in (OURS, *_BASELINES)}
    right_at = dict.fromkeys(cut_offs(data), 0)
    for known_rows, held_rows in parts:
        known, held = data.take(known_rows), data.take(held_rows)
        choice, ranked = choose(known), known.ranked_columns()
        for size in right_at if len(ranked) else ():
            found = choice.calibrations[size].logits(*held.scores(known.counts(ranked[:size]), ranked[:size]))
            right_at[size] += int((decide(found, several=several) == held.truth).all(axis=1).sum())
            if size == choice.cut_off:
                logits[OURS][held_rows] = found
        for name, baseline in _BASELINES.items():
            logits[name][held_rows] = baseline(known, held)
    given = decide(logits[OURS], several=several)
    return Evaluation(
        texts=len(given),
        companies=len(np.unique(data.companies)),
        folds=len(parts),
        methods=tuple(_method_score(name, found, data) for name, found in logits.items()),
        labels=_label_scores(given, data),
        confusion=_confusion(given, data.truth),
        by_vocabulary=tuple((size, right / len(given)) for size, right in right_at.items()),
        by_coverage=_coverage(logits[OURS], given, data),
    )


def _majority(known: Dataset, held: Dataset) -> Floats:
    return np.tile(known.truth.mean(axis=0) - 0.5, (len(held.truth), 1))


def _plain_naive_bayes(known: Dataset, held: Dataset) -> Floats:
    if known.settings.several:
        return _one_against_rest(MultinomialNB(), known.matrix, known.truth, held.matrix)
    fitted = MultinomialNB().fit(known.matrix, known.truth.argmax(axis=1))
    logits = np.full(held.truth.shape, -np.inf)
    logits[:, fitted.classes_] = fitted.predict_log_proba(held.matrix)
    return logits


def _linear_svm(known: Dataset, held: Dataset) -> Floats:
    tf_idf = TfidfTransformer(sublinear_tf=True).fit(known.matrix)
    machine = LinearSVC(random_state=0)
    return _one_against_rest(machine, tf_idf.transform(known.matrix), known.truth, tf_idf.transform(held.matrix))


def _one_against_rest(estimator: Any, known: Any, truth: Truth, held: Any) -> Floats:
    """A label that the fold has everywhere or nowhere cannot be fitted, and needs no fitting."""
    logits = np.tile(np.where(truth[0], np.inf, -np.inf), (held.shape[0], 1))
    for label in np.flatnonzero(truth.any(axis=0) & ~truth.all(axis=0)):
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            estimator.fit(known, truth[:, label])
        if hasattr(estimator, "decision_function"):
            logits[:, label] = estimator.decision_function(held)
        else:
            logits[:, label] = np.diff(estimator.predict_joint_log_proba(held))[:, 0]
    return logits


_BASELINES: dict[str, Callable[[Dataset, Dataset], Floats]] = {
    "linear SVM": _linear_svm,
    "plain Naive Bayes": _plain_naive_bayes,
    "majority guess": _majority,
}


def _method_score(name: str, logits: Floats, data: Dataset) -> MethodScore:
    given = decide(logits, several=data.settings.several)
    top_three = np.take_along_axis(data.truth, np.argsort(-logits, axis=1, kind="stable")[:, :3], axis=1)
    macro_f1 = np.mean([score.f1 for score in _label_scores(given, data)])
    accuracy = (given == data.truth).all(axis=1).mean()
    return MethodScore(name, float(accuracy), float(macro_f1), float(top_three.any(axis=1).mean()))


def _label_scores(given: Truth, data: Dataset) -> tuple[LabelScore, ...]:
    columns = precision_recall_fscore_support(data.truth, given, zero_division=0)
    return tuple(
        LabelScore(label, int(texts), float(precision), float(recall), float(f1))
        for label, precision, recall, f1, texts in zip(data.labels, *columns, strict=True)
    )


def _confusion(given: Truth, truth: Truth) -> tuple[tuple[int, ...], ...]:
    """Hits lie on the diagonal; elsewhere, a label that was missed meets one that was given in its place."""
    matrix = (truth & ~given).T.astype(float) @ (given & ~truth) + np.diag((truth & given).sum(axis=0))
    return tuple(map(tuple, matrix.astype(int).tolist()))


def _coverage(logits: Floats, given: Truth, data: Dataset) -> tuple[CoveragePoint, ...]:
    # A set of labels is right only if each label's yes or no is.
    confidences = sigmoid(np.abs(logits)).prod(axis=1) if data.settings.several else softmax(logits).max(axis=1)
    right = (given == data.truth).all(axis=1)
    levels = np.unique(np.quantile(confidences, np.linspace(0, 0.95, 20), method="lower"))
    return tuple(
        CoveragePoint(float(level), float((confidences >= level).mean()), float(right[confidences >= level].mean()))
        for level in levels
    )
