"""Stochastic dual coordinate ascent: maximise D in α_i, keeping w = Σ α_i·c_i·y_i·x_i/(λm).

c_i is the row's weight, which is 1 unless the loss is `Weighted`.
"""

import numpy as np
from numpy.typing import NDArray

from repass.solvers.compiling import kernel
from repass.solvers.facts import Facts
from repass.solvers.lanes import Lanes
from repass.solvers.losses import Loss
from repass.solvers.rows import Rows, add, add_to_both, dot, look_ahead
from repass.solvers.simd import prefetch
from repass.solvers.solver import Solver
from repass.solvers.tail import Recurrence
from repass.solvers.weighting import target_and_weight


class SDCA(Solver):
    facts = Facts("SDCA", "#0072B2", tunes=("lambdas",), losses="dual", outputs=("last", "tail"))

    def start(self) -> None:
        self.w = self.zeros(self.rows.features)
        self.alpha = self.zeros(self.rows.size)
        self.square_norms = self.rows.square_norms()

    def advance(self, order: NDArray[np.uint32]) -> None:
        problem = self.rows, self.loss, order, self.lambdas, self.square_norms
        _steps(*problem, self.alpha, self.w, *self._averaging)

    def weights(self) -> NDArray[np.float64]:
        return self.w[:, : self.models].copy()

    def recurrence(self, order: NDArray[np.uint32]) -> Recurrence:
        return Recurrence(shrink=1.0, step=1.0, w=self.w.array, g=0.0, fixed_g=True)

    def dual(self) -> NDArray[np.float64]:
        """D = mean(−c·φ*(−α)) − (λ/2)‖w‖²"""
        alpha = np.ascontiguousarray(self.alpha[:, : self.models].T)  # so NumPy sums pairwise
        _, c = target_and_weight(self.loss, self.rows.y)
        return (c * self.loss.dual_value(alpha)).mean(axis=1) - self.penalty()


@kernel
def _steps(
    rows: Rows,
    loss: Loss,
    order: NDArray,
    lambdas: Lanes,
    square_norms: NDArray,
    alpha: Lanes,
    w: Lanes,
    total: Lanes | None,
    weights: Lanes,
) -> None:
    rate = 1.0 / (lambdas[0] * len(rows.y))
    for k in range(len(order)):
        soon = look_ahead(rows, order, k)
        prefetch(alpha, soon)
        prefetch(square_norms, soon)
        i = order[k]
        y, c = target_and_weight(loss, rows.y[i])
        old = alpha[i]
        new = loss.dual_step(old, y * dot(rows, i, w), c * square_norms[i] * rate)
        alpha[i] = new
        change = (new - old) * (c * y * rate)
        if total is None:
            add(rows, i, w, change)
        else:
            add_to_both(rows, i, w, change, total, weights[k] * change)


SOLVER = SDCA
