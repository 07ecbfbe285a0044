"""A first basket, in a moment, so that there is a fair one however soon the time runs out."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def greedy_rows(costs: NDArray[np.float64], fees: Sequence[int], most: int | None) -> NDArray[np.intp]:
    """For each column the row that is to fill it, or -1. Using a row costs its fee; what it lacks is infinite."""
    chosen = np.full(costs.shape[1], -1)
    if most is None:  # Each is bought on its own until a shared order is cheaper.
        alone = costs + np.array(fees)[:, None]
        paid = alone.min(axis=0)
        chosen = np.where(np.isfinite(paid), alone.argmin(axis=0), -1)
    else:
        paid = np.full(costs.shape[1], np.inf)
    paid = np.minimum(paid, 2 * (costs[np.isfinite(costs)].sum() + sum(fees)) + 1)  # Nothing is worse than a gap.
    for _ in range(most or len(fees)):
        gains = np.maximum(0, paid - costs).sum(axis=1) - fees
        if gains[row := gains.argmax()] <= 0:
            break
        chosen[costs[row] < paid] = row
        paid = np.minimum(paid, costs[row])
    return chosen
