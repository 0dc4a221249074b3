"""Stochastic variance-reduced gradient: w ← (1 − ηλ)·w + η·((ℓ̃′ − ℓ′)·x + μ).

ℓ̃′ is the row's slope at the last snapshot, and μ = mean(−ℓ̃′·x). The first m steps have no
snapshot. Each later stage is a snapshot, charged m evaluations, and 2m steps. With m or less of
the budget left there is no snapshot, only steps.
"""

import numpy as np
from numpy.typing import NDArray

from repass.solvers.compiling import kernel
from repass.solvers.facts import Facts
from repass.solvers.lanes import Lanes
from repass.solvers.lazy import DRIFT, SCALE, initial_factors, lazy_dot, lazy_weights, rescued
from repass.solvers.losses import Loss
from repass.solvers.rows import Rows, add, add_to_both, dot, look_ahead
from repass.solvers.simd import prefetch
from repass.solvers.solver import Solver
from repass.solvers.tail import Recurrence


class SVRG(Solver):
    facts = Facts(
        "SVRG",
        "#E69F00",
        tunes=("lambdas", "steps"),
        losses="smooth",
        note="Snapshots are charged to the budget, so for c ≥ 0.5 SVRG takes none and is "
        "constant-step SGD.",
        outputs=("last", "tail"),
        plain_sgd_from=0.5,
        options=("free_snapshots", "warm_up"),
    )
    free_snapshots = False
    warm_up = True  # without it, the first snapshot comes before any step

    def start(self) -> None:
        self.factors = initial_factors(self.models)
        self.u = self.zeros(self.rows.features)
        self.mu = self.zeros(self.rows.features)
        self.slopes: Lanes | None = None  # until the first snapshot
        self.steps_taken, self.stage_end = 0, self.rows.size * self.warm_up

    def run(self, budget: int) -> None:
        m = self.rows.size
        charge = 0 if self.free_snapshots else m
        while True:
            count = min(self.stage_end - self.steps_taken, budget - self.spent)
            self._step(count)
            self.steps_taken += count
            self.spent += count
            if budget - self.spent <= charge:
                break
            self._snapshot()
            self.spent += charge
            self.stage_end += 2 * m

        # A larger budget would take a snapshot here, so these last steps are made on a copy.
        kept = self.factors.copy(), self.u.copy()
        self._step(budget - self.spent)
        self.w = lazy_weights(self.factors, self.u, self.mu)
        self.factors, self.u = kept

    def advance(self, order: NDArray[np.uint32]) -> None:
        problem = self.rows, self.loss, order, self.lambdas, self.steps
        _steps(*problem, self.slopes, self.factors, self.u, self.mu, *self._averaging)

    def weights(self) -> NDArray[np.float64]:
        return self.w[:, : self.models]

    def recurrence(self, order: NDArray[np.uint32]) -> Recurrence:
        step, w = self.steps[0], lazy_weights(self.factors, self.u, self.mu)
        return Recurrence(1.0 - step * self.lambdas[0], step, w, self.mu.array, fixed_g=True)

    def _step(self, count: int) -> None:
        for piece in self._pieces(self.steps_taken, self.steps_taken + count):
            self.advance(piece)

    def _snapshot(self) -> None:
        self.u[:] = lazy_weights(self.factors, self.u, self.mu)
        self.factors = initial_factors(self.models)
        self.mu = self.zeros(self.rows.features)
        if self.slopes is None:
            self.slopes = self.zeros(self.rows.size)
        _full_gradient(self.rows, self.loss, self.u, self.slopes, self.mu)


@kernel
def _full_gradient(rows: Rows, loss: Loss, w: Lanes, slopes: Lanes, mu: Lanes) -> None:
    m = len(rows.y)
    for i in range(np.uint64(m)):
        slopes[i] = loss.slope(dot(rows, i, w), rows.y[i])
        add(rows, i, mu, slopes[i] * (-1.0 / m))


@kernel
def _steps(
    rows: Rows,
    loss: Loss,
    order: NDArray,
    lambdas: Lanes,
    steps: Lanes,
    slopes: Lanes | None,
    factors: Lanes,
    u: Lanes,
    mu: Lanes,
    total: Lanes | None,
    weights: Lanes,
) -> None:
    shrink = 1.0 - steps[0] * lambdas[0]
    scale, drift = factors[SCALE], factors[DRIFT]
    for k in range(len(order)):
        i, soon = order[k], look_ahead(rows, order, k)
        if slopes is None:  # μ = 0, in most of the sweep's steps
            change = -loss.slope(scale * dot(rows, i, u), rows.y[i])
        else:
            prefetch(slopes, soon)
            change = slopes[i] - loss.slope(lazy_dot(rows, i, scale, u, drift, mu), rows.y[i])
            drift = shrink * drift + steps[0]
        scale = rescued(shrink * scale, u, rows.features)
        if total is None:
            add(rows, i, u, change * (steps[0] / scale))
        else:
            add_to_both(rows, i, u, change * (steps[0] / scale), total, weights[k] * change)
    factors[SCALE], factors[DRIFT] = scale, drift


SOLVER = SVRG
