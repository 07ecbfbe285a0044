"""Term selection by average mutual information (equation 2.5 of Toscano, 2003)."""

from numbers import Integral
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import xlogy
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from minerador.classify.sums import Floats


def average_mutual_information(X: Any, y: Any) -> Floats:
    """The bits that each term's presence in a document tells of its class.

    `y` holds a class for each row. If it is instead a matrix of 0 and 1 with a column for each label,
    the result is the sum over the labels.
    """
    present = _presence(sparse.csr_array(X))
    y = np.asarray(y)
    if y.ndim == 2:
        columns = y.T if y.shape[1] > 1 else [y[:, 0]]
        return np.asarray(sum(_information(present, column) for column in columns))
    return _information(present, y)


def _presence(counts: Any) -> Any:
    """Ones where a term occurs. It shares the indices of the counts, as a large table has no room for a copy."""
    if not counts.has_canonical_format:
        counts = counts.copy()
        counts.sum_duplicates()
    return sparse.csr_array(((counts.data > 0).astype(np.float32), counts.indices, counts.indptr), counts.shape)


def _information(present: Any, y: Any) -> Floats:
    _, classes, sizes = np.unique(y, return_inverse=True, return_counts=True)
    rows = len(classes)
    membership = sparse.csr_array(
        (np.ones(rows, np.float32), (classes.astype(np.int32), np.arange(rows, dtype=np.int32)))
    )
    with_term = membership @ present
    anywhere = np.asarray(with_term.sum(axis=0), dtype=float)
    # I = H(term) + H(class) - H(term, class), a class at a time so that many classes cost no memory.
    joint = np.zeros(present.shape[1])
    for number, size in enumerate(sizes):
        here = with_term[[number]].toarray()[0].astype(float)
        joint += _entropy_part(here, rows) + _entropy_part(size - here, rows)
    of_term = _entropy_part(anywhere, rows) + _entropy_part(rows - anywhere, rows)
    # Rounding makes equal scores equal, so that the choice among them does not depend on the machine.
    return np.asarray(np.maximum(of_term + _entropy_part(sizes, rows).sum() - joint, 0).round(12))


def _entropy_part(count: Any, total: int) -> Floats:
    return np.asarray(-xlogy(count / total, count / total) / np.log(2))


class AMISelector(SelectorMixin, BaseEstimator):  # type: ignore[misc]
    """Keeps the `k` terms whose presence says most about the class, or all if there are no more than `k`.

    Attributes
    ----------
    scores_ : array of shape (n_features,)
        Each term's average mutual information, in bits.
    order_ : array of shape (n_features,)
        The columns from best to worst; of equal ones, the first comes first.
    """

    def __init__(self, k: int | Literal["all"] = 5000) -> None:
        self.k = k

    def fit(self, X: Any, y: Any) -> Self:
        if self.k != "all" and not (isinstance(self.k, Integral) and int(self.k) > 0):
            raise ValueError(f"k must be a positive whole number or 'all', not {self.k!r}")
        X, y = validate_data(self, X, y, accept_sparse="csr", multi_output=True)
        self.scores_ = average_mutual_information(X, y.toarray() if sparse.issparse(y) else y)
        self.order_ = np.argsort(-self.scores_, kind="stable")
        return self

    def _get_support_mask(self) -> NDArray[np.bool_]:
        check_is_fitted(self)
        mask = np.zeros(len(self.order_), dtype=bool)
        mask[self.order_[: None if self.k == "all" else self.k]] = True
        return mask

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.target_tags.required = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags
