"""An integer programme, and its solution within a time limit."""

import math
import time
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, LinearConstraint, linprog, milp
from scipy.sparse import coo_array, csc_array

Values = NDArray[np.float64]
Mask = NDArray[np.bool_]

_FIRST_CORE = 1200
"""Variables. HiGHS solves this many in a moment."""
_PROMISING = 2000
_GROUPS_AT_ONCE = 5
_PATIENCE = 40
"""So many parts in a row may bring no gain."""
_GROWTH = 1.25
_TOLERANCE = 1e-4
_OPTIMAL = 0


class Solution(NamedTuple):
    values: Values
    cost: float
    bound: float
    """Nothing costs less. It equals `cost` if that is proved the least."""


class Programme:
    """Whole numbers from 0 up to a limit, with whole costs, under rows that each ask for at least so much."""

    def __init__(self) -> None:
        self.costs: list[int] = []
        self._limits: list[int] = []
        self._switches: list[int] = []
        self._groups: list[int] = []
        self._least: list[float] = []
        self._relaxed_rows: list[int] = []
        self._cells: list[tuple[int, int, float]] = []

    def variable(self, cost: int, limit: int, switch: int | None = None, group: int = -1) -> int:
        """`switch` is a variable that is 1 whenever this one is of any use. Those of a `group` meet one need."""
        self._groups.append(group)
        self._switches.append(len(self.costs) if switch is None else switch)
        self.costs.append(cost)
        self._limits.append(limit)
        return len(self.costs) - 1

    def row(self, least: float, terms: Iterable[tuple[int, float]], *, hard: bool = False) -> None:
        """A `hard` row would make the linear relaxation five times as slow, and is left out of it."""
        if not hard:
            self._relaxed_rows.append(len(self._least))
        self._cells += ((len(self._least), variable, factor) for variable, factor in terms)
        self._least.append(least)

    def solve(self, costs: Values, start: Values, deadline: float) -> Solution:
        """Improves on `start`, which meets every row.

        Given 20,000 variables at once, HiGHS is still 8% off after 15 s. So it gets a growing core of them: those
        that cost least to use, by the linear relaxation. A variable whose use costs more than the gap is never needed.
        Before that, solving small parts gains more in 2 s than the first core does in 12.
        """
        if not costs @ start:
            return Solution(start, 0, 0)
        rows, columns, factors = zip(*self._cells, strict=True)
        matrix = coo_array((factors, (rows, columns)), shape=(len(self._least), len(costs))).tocsc()
        relaxed, penalties = self._relaxed(costs, matrix, deadline)
        best, ranked, size = Solution(start, float(costs @ start), relaxed), np.sort(penalties), float(_FIRST_CORE)
        if len(costs) > _FIRST_CORE:
            best = self._by_parts(costs, matrix, penalties <= ranked[min(_PROMISING, len(ranked) - 1)], best, deadline)
        while math.ceil(best.bound - _TOLERANCE) < best.cost and (left := deadline - time.monotonic()) > 0:
            admitted = min(ranked[min(int(size), len(ranked) - 1)], best.cost - relaxed) + _TOLERANCE
            core = (penalties <= admitted) | (best.values > 0)
            found = self._among(costs, matrix, core, np.zeros(len(costs)), left)
            bound = min(found.bound, relaxed + penalties[~core].min(initial=math.inf))
            best = min(best, found, key=lambda each: each.cost)._replace(bound=max(best.bound, bound))
            size = max(size, float(core.sum())) * _GROWTH
            if core.all():
                break
        return best._replace(bound=min(best.cost, math.ceil(best.bound - _TOLERANCE)))

    def _relaxed(self, costs: Values, matrix: csc_array, deadline: float) -> tuple[float, Values]:
        """The least cost in fractions, and the least that using each variable adds to it."""
        if len(costs) <= _FIRST_CORE:
            return 0, np.zeros(len(costs))
        switches = np.array(self._switches)
        is_own = switches == np.arange(len(costs))
        bounds = np.column_stack((np.zeros(len(costs)), self._limits))
        options = {"time_limit": max(0, deadline - time.monotonic())}
        rows = self._relaxed_rows
        found = linprog(costs, A_ub=-matrix[rows], b_ub=-np.array(self._least)[rows], bounds=bounds, options=options)
        if found.status != _OPTIMAL:
            return 0, np.zeros(len(costs))
        reduced = found.lower.marginals
        return found.fun, reduced + np.where(is_own, 0, reduced[switches])

    def _by_parts(self, costs: Values, matrix: csc_array, promising: Mask, best: Solution, deadline: float) -> Solution:
        """Solves again for a few groups that share switches, with the rest as it is, until that stops paying."""
        switches, groups, chance = np.array(self._switches), np.array(self._groups), np.random.default_rng(0)
        failures = 0
        while failures < _PATIENCE and best.cost > best.bound and (left := deadline - time.monotonic()) > 0:
            useful = (promising | (best.values[switches] > 0)) & (groups >= 0)
            used = useful & (best.values > 0)
            chosen = set(groups[useful & (switches == chance.choice(switches[useful]))][:_GROUPS_AT_ONCE])
            for switch in chance.permutation(np.unique(switches[used])):
                chosen.update(groups[used & (switches == switch)])
                if len(chosen) >= _GROUPS_AT_ONCE:
                    break
            free = useful & np.isin(groups, list(chosen))
            free[switches[free]] = True
            found = self._among(costs, matrix, free, best.values, min(left, 1))
            failures = 0 if found.cost < best.cost else failures + 1
            best = min(found, best, key=lambda each: each.cost)._replace(bound=best.bound)
        return best

    def _among(self, costs: Values, matrix: csc_array, free: Mask, others: Values, seconds: float) -> Solution:
        """The best values of the free variables, with the others as given."""
        values, columns = np.where(free, 0, others), matrix[:, free]
        rows = np.unique(columns.indices) if others.any() else slice(None)
        found = milp(
            costs[free],
            constraints=LinearConstraint(columns[rows], (np.array(self._least) - matrix @ values)[rows], np.inf),
            bounds=Bounds(0, np.array(self._limits)[free]),
            integrality=1,
            options={"time_limit": seconds, "mip_rel_gap": 0},
        )
        if found.x is None:
            return Solution(values, math.inf, 0)
        values[free] = found.x.round()
        cost = float(costs @ values)
        return Solution(values, cost, cost if found.status == _OPTIMAL else found.mip_dual_bound)
