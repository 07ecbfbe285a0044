"""The mathematics of the classifier, in NumPy alone, for the estimator and for mining alike.

Equation numbers are those of Toscano (2003). Counts have a row for each class and a column for each term.
"""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def term_probabilities(counts: Floats, backoff: float = 0.0, max_unseen: float | None = None) -> Floats:
    """p(w|c) with Witten-Bell smoothing: equation 2.12, and 2.13 with T(c) where the thesis misprints T.

    `backoff` is the share taken from the mean of all classes, which keeps a rare term's absence from counting much.
    `max_unseen` is the most occurrences that an unseen term may count as. Without it, a class that has seen most of
    a small vocabulary finds the few other terms likelier than its own.
    """
    seen = counts > 0
    types = seen.sum(axis=1, keepdims=True)
    # Scaling each row to one gives the equations' denominator, also for a class that has seen every term or none.
    unseen = np.maximum(types, 1) / np.maximum(counts.shape[1] - types, 1)
    unseen = unseen if max_unseen is None else np.minimum(unseen, max_unseen)
    # A model file's single precision is kept, which halves the wait before a process's first site.
    own = np.where(seen, counts, unseen.astype(np.result_type(counts, np.float32)))
    own /= own.sum(axis=1, keepdims=True)
    return np.asarray((1 - backoff) * own + backoff * own.mean(axis=0))


def term_focus(probabilities: Floats, power: float) -> Floats:
    """How much each term belongs to few classes: one less the scaled entropy of its shares, to the `power`.

    The mean is made 1, so that the words together weigh as much against the prior as they would without it.
    """
    classes, terms = probabilities.shape
    if classes < 2 or not power:
        return np.ones(terms)
    shares = probabilities / probabilities.sum(axis=0)
    focus = np.clip(1 + (shares * np.log(shares)).sum(axis=0) / math.log(classes), 0, 1) ** power
    return np.asarray(focus / focus.mean()) if focus.any() else np.ones(terms)


def term_weights(probabilities: Floats, focus: float) -> Floats:
    """What one occurrence of a term adds to each class's score, less what it adds to the mean class."""
    logs = np.log(probabilities)
    return np.asarray((logs - logs.mean(axis=0)) * term_focus(probabilities, focus))


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def sigmoid(logits: Floats) -> Floats:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)
