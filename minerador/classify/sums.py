"""The mathematics of the classifier, in NumPy alone, for the estimator and for mining alike.

Equation numbers are those of Toscano (2003). Counts have a row for each class and a column for each term.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def term_probabilities(counts: Floats, backoff: float = 0.0) -> Floats:
    """p(w|c) with Witten-Bell smoothing: equation 2.12, and 2.13 with T(c) where the thesis misprints T.

    `backoff` is the share taken from the mean of all classes, which keeps a rare term's absence from counting much.
    """
    seen = counts > 0
    tokens, types = counts.sum(axis=1, keepdims=True), seen.sum(axis=1, keepdims=True)
    unseen_types = counts.shape[1] - types
    # A class that has seen every term has none to save mass for; one that has seen nothing saves it all.
    saved = np.where(unseen_types > 0, np.maximum(types, 1), 0)
    own = np.where(seen, counts, saved / np.maximum(unseen_types, 1)) / (tokens + saved)
    return np.asarray((1 - backoff) * own + backoff * own.mean(axis=0))


def term_focus(probabilities: Floats, power: float) -> Floats:
    """How much each term belongs to few classes: one less the scaled entropy of its shares, to the `power`."""
    classes, terms = probabilities.shape
    if classes < 2 or not power:
        return np.ones(terms)
    shares = probabilities / probabilities.sum(axis=0)
    return np.asarray(np.clip(1 + (shares * np.log(shares)).sum(axis=0) / np.log(classes), 0, 1) ** power)


def term_weights(counts: Floats, backoff: float, focus: float) -> Floats:
    """What one occurrence of a term adds to each class's score, less what it adds to the mean class."""
    probabilities = term_probabilities(counts, backoff)
    logs = np.log(probabilities)
    return np.asarray((logs - logs.mean(axis=0)) * term_focus(probabilities, focus))


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def sigmoid(logits: Floats) -> Floats:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)
