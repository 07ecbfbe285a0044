"""The Witten-Bell Naive Bayes as a scikit-learn estimator."""

from typing import Any, Self

import numpy as np
from scipy.special import log_softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.extmath import safe_sparse_dot
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, check_non_negative, validate_data

from minerador.classify.sums import Floats, term_focus, term_probabilities


class WittenBellNB(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Multinomial Naive Bayes over term counts, with Witten-Bell smoothing. The defaults are the thesis's.

    Parameters
    ----------
    backoff : float from 0 to 1
        The share of each p(w|c) that is taken from the mean of all classes.
    focus : float, at least 0
        Above 0, a term counts less the more evenly it is spread over the classes.
    max_unseen : float above 0, or None
        The most occurrences that a term unseen in a class may count as. It matters with few classes and few terms.

    Attributes
    ----------
    classes_, class_count_, feature_count_, class_log_prior_, feature_log_prob_
        As in `MultinomialNB`.
    feature_weight_ : array of shape (n_features,)
        What `focus` makes each term count.
    """

    def __init__(self, backoff: float = 0.0, focus: float = 0.0, max_unseen: float | None = None) -> None:
        self.backoff = backoff
        self.focus = focus
        self.max_unseen = max_unseen

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        X, y = self._validated(X, y, reset=True)
        self._start(np.unique(y))
        return self._count(X, y, sample_weight)

    def partial_fit(self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> Self:
        """Add to the counts. The first call must name all the `classes`."""
        first = not hasattr(self, "classes_")
        if first and classes is None:
            raise ValueError("classes must be passed on the first call to partial_fit")
        X, y = self._validated(X, y, reset=first)
        if first:
            self._start(np.unique(classes))
        return self._count(X, y, sample_weight)

    def predict_joint_log_proba(self, X: Any) -> Floats:
        """log p(c) + Σ N(w,d) log p(w|c), which ranks the classes as the thesis's equation 2.14 does."""
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", reset=False)
        evidence = safe_sparse_dot(X, (self.feature_log_prob_ * self.feature_weight_).T)
        return np.asarray(evidence + self.class_log_prior_)

    def predict_log_proba(self, X: Any) -> Floats:
        return np.asarray(log_softmax(self.predict_joint_log_proba(X), axis=1))

    def predict_proba(self, X: Any) -> Floats:
        """As overconfident as any Naive Bayes; wrap it in `CalibratedClassifierCV` for honest figures."""
        return np.exp(self.predict_log_proba(X))

    def predict(self, X: Any) -> Any:
        best = self.predict_joint_log_proba(X).argmax(axis=1)
        return self.classes_[best]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.positive_only = True
        tags.classifier_tags.poor_score = True  # On the checks' Gaussian blobs, which are not counts.
        return tags

    def _validated(self, X: Any, y: Any, *, reset: bool) -> tuple[Any, Any]:
        if not 0 <= self.backoff <= 1 or self.focus < 0 or (self.max_unseen is not None and self.max_unseen <= 0):
            raise ValueError("backoff must be from 0 to 1, focus at least 0, and max_unseen above 0")
        X, y = validate_data(self, X, y, accept_sparse="csr", reset=reset)
        check_non_negative(X, type(self).__name__)
        check_classification_targets(y)
        return X, y

    def _start(self, classes: Any) -> None:
        self.classes_ = classes
        self.class_count_ = np.zeros(len(classes))
        self.feature_count_ = np.zeros((len(classes), self.n_features_in_))

    def _count(self, X: Any, y: Any, sample_weight: Any) -> Self:
        membership = y[:, None] == self.classes_
        if not membership.any(axis=1).all():
            raise ValueError(f"y holds labels that are not among the classes {self.classes_}")
        weighted = membership * _row_weights(sample_weight, len(y))[:, None]
        self.class_count_ += weighted.sum(axis=0)
        self.feature_count_ += safe_sparse_dot(weighted.T, X)
        probabilities = term_probabilities(self.feature_count_, self.backoff, self.max_unseen)
        self.feature_log_prob_ = np.log(probabilities)
        self.feature_weight_ = term_focus(probabilities, self.focus)
        with np.errstate(divide="ignore"):
            self.class_log_prior_ = np.log(self.class_count_ / self.class_count_.sum())
        return self


def _row_weights(sample_weight: Any, rows: int) -> Floats:
    if sample_weight is None:
        return np.ones(rows)
    weights = np.asarray(check_array(sample_weight, ensure_2d=False, dtype=float, ensure_non_negative=True))
    if weights.shape != (rows,):
        raise ValueError(f"sample_weight has shape {weights.shape}, expected {(rows,)}")
    if not weights.any():
        raise ValueError("sample_weight must hold at least one weight above zero")
    return weights
