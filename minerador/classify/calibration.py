"""Fits the few numbers that turn scores into confidences, on texts that the counts have not seen."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from minerador.classify.model import Calibration
from minerador.classify.sums import Floats

MAX_ROWS = 20_000
_PULL = 0.5
"""How hard the numbers are drawn to their defaults, which keeps a tiny or separable table from claiming certainty."""


def fit_calibration(scores: Floats, lengths: Floats, truth: NDArray[np.bool_], *, several: bool) -> Calibration:
    """Maximum likelihood. `scores` and `truth` have a row for each text and a column for each label."""
    step = -(-len(truth) // MAX_ROWS)
    scores, lengths, truth = scores[::step], lengths[::step], truth[::step]
    start = np.array([0.0, 0.5] + [0.0] * (truth.shape[1] if several else 0))

    def calibration(numbers: Floats) -> Calibration:
        return Calibration(float(np.exp(numbers[0])), float(numbers[1]), tuple(numbers[2:].tolist()))

    def loss(numbers: Floats) -> tuple[float, Floats]:
        fitted = calibration(numbers)
        logits = fitted.logits(scores, lengths)
        logs = -np.logaddexp(0, -logits) if several else log_softmax(logits, axis=1)
        surprise = -logs[truth].sum() + (np.logaddexp(0, logits)[~truth].sum() if several else 0)
        errors = np.exp(logs) - truth
        by_row = (errors * (logits - (fitted.offsets or 0))).sum(axis=1)
        slope = np.array([by_row.sum(), -by_row @ np.log1p(lengths), *errors.sum(axis=0)])[: len(numbers)]
        drift = numbers - start
        return float(surprise + _PULL * drift @ drift), slope + 2 * _PULL * drift

    bounds = [(-8, 8), (0, 1)] + [(None, None)] * (len(start) - 2)
    best = calibration(minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x)
    # Few digits, so that the file does not depend on a machine's last bits.
    offsets = tuple(round(offset, 2) for offset in best.offsets)
    return Calibration(float(f"{best.scale:.3g}"), round(best.length_power, 2), offsets)
