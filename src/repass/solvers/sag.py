"""Stochastic average gradient: w ← (1 − ηλ)·w + η·G/(rows seen so far).

G sums −ℓ′·x over the rows, each as of its last visit.
"""

import numpy as np
from numpy.typing import NDArray

from repass.solvers.compiling import kernel
from repass.solvers.facts import Facts
from repass.solvers.lanes import Lanes
from repass.solvers.lazy import DRIFT, SCALE, initial_factors, lazy_dot, lazy_weights, rescued
from repass.solvers.losses import Loss
from repass.solvers.rows import Rows, add, add_to_both, look_ahead
from repass.solvers.simd import prefetch
from repass.solvers.solver import Solver
from repass.solvers.tail import Recurrence


class SAG(Solver):
    facts = Facts(
        "SAG",
        "#009E73",
        tunes=("lambdas", "steps"),
        losses="smooth",
        note="With permutation SAG can fail to converge, which makes its curves ragged.",
        outputs=("last", "tail"),
    )
    unbiased = False  # as in saga.py

    def start(self) -> None:
        self.factors = initial_factors(self.models)
        self.u = self.zeros(self.rows.features)
        self.g = self.zeros(self.rows.features)
        self.slopes = self.zeros(self.rows.size)
        self.visited = np.zeros(self.rows.size, np.uint8)
        self.seen = 0

    def advance(self, order: NDArray[np.uint32]) -> None:
        problem = self.rows, self.loss, order, self.lambdas, self.steps, self.unbiased
        memory = self.slopes, self.visited, self.seen
        self.seen = _steps(*problem, *memory, self.factors, self.u, self.g, *self._averaging)

    def weights(self) -> NDArray[np.float64]:
        return lazy_weights(self.factors, self.u, self.g)[:, : self.models]

    def recurrence(self, order: NDArray[np.uint32]) -> Recurrence:
        step, w = self.steps[0], lazy_weights(self.factors, self.u, self.g)
        seen = np.empty(len(order))
        _foresee(order, self.visited.copy(), self.seen, seen)
        return Recurrence(1.0 - step * self.lambdas[0], step, w, self.g.array, seen, self.unbiased)


@kernel
def _foresee(order: NDArray, visited: NDArray, seen: int, counts: NDArray) -> None:
    """How many rows will have been seen at each of these steps."""
    for k in range(len(order)):
        seen += 1 - visited[order[k]]
        visited[order[k]], counts[k] = 1, seen


@kernel
def _steps(
    rows: Rows,
    loss: Loss,
    order: NDArray,
    lambdas: Lanes,
    steps: Lanes,
    unbiased: bool,
    slopes: Lanes,
    visited: NDArray,
    seen: int,
    factors: Lanes,
    u: Lanes,
    g: Lanes,
    total: Lanes | None,
    weights: Lanes,
) -> int:
    shrink = 1.0 - steps[0] * lambdas[0]
    scale, drift = factors[SCALE], factors[DRIFT]
    for k in range(len(order)):
        prefetch(slopes, look_ahead(rows, order, k))
        i = order[k]
        seen += 1 - visited[i]
        visited[i] = 1

        slope = loss.slope(lazy_dot(rows, i, scale, u, drift, g), rows.y[i])
        change = slopes[i] - slope
        slopes[i] = slope
        if not unbiased:  # u makes up for the change in G, so w stays put
            add_to_both(rows, i, u, -change * (drift / scale), g, change)
        scale = rescued(shrink * scale, u, rows.features)
        drift = shrink * drift + steps[0] * (1.0 / seen)
        if unbiased:  # u makes up for it after the step along G, and takes the row's own step
            add_to_both(rows, i, u, change * ((steps[0] - drift) / scale), g, change)
        if total is not None:
            add(rows, i, total, weights[k] * change)
    factors[SCALE], factors[DRIFT] = scale, drift
    return seen


SOLVER = SAG
