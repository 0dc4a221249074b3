"""Pegasos without projection, which is wang2016's SGD: w ← (1 − 1/t)·w − ℓ′·x/(λt).

Unrolled, w = u/(λt), where u sums −ℓ′·x over the steps so far.
"""

import numpy as np
from numpy.typing import NDArray

from repass.solvers.compiling import kernel
from repass.solvers.facts import Facts
from repass.solvers.lanes import Lanes
from repass.solvers.losses import Loss
from repass.solvers.rows import Rows, add, add_to_both, dot, look_ahead
from repass.solvers.solver import Solver
from repass.solvers.tail import Recurrence


class Pegasos(Solver):
    facts = Facts("SGD", "#CC79A7", tunes=("lambdas",), outputs=("last", "tail"))

    def start(self) -> None:
        self.u = self.zeros(self.rows.features)

    def advance(self, order: NDArray[np.uint32]) -> None:
        _steps(self.rows, self.loss, order, self.lambdas, self.spent, self.u, *self._averaging)

    def run_from(self, w: NDArray, t: int, steps: int) -> None:
        """Take the first `steps` of the order, as if t earlier ones had led to w."""
        self.u[:, : self.models], self.spent = w * (self.lambdas[0, : self.models] * t), t + steps
        order = self.order.between(0, steps)
        _steps(self.rows, self.loss, order, self.lambdas, t, self.u, None, None)

    def weights(self) -> NDArray[np.float64]:
        return (self.u.array / (self.lambdas[0] * max(self.spent, 1)))[:, : self.models]

    def directions(self) -> NDArray[np.float64]:
        # On binary features u is often whole, and a score of exactly 0 should stay one.
        return self.u[:, : self.models].copy()

    def recurrence(self, order: NDArray[np.uint32]) -> Recurrence:
        t = np.arange(self.spent + 1.0, self.spent + 1.0 + len(order))
        return Recurrence(shrink=0.0, step=1.0 / self.lambdas[0], w=0.0, g=self.u.array, n=t)


@kernel
def _steps(
    rows: Rows,
    loss: Loss,
    order: NDArray,
    lambdas: Lanes,
    t: int,
    u: Lanes,
    total: Lanes | None,
    weights: Lanes,
) -> None:
    inverse = 1.0 / lambdas[0]
    for k in range(len(order)):
        look_ahead(rows, order, k)
        i = order[k]
        score = dot(rows, i, u) * (inverse * (1.0 / max(t + k, 1)))
        change = -loss.slope(score, rows.y[i])
        if total is None:
            add(rows, i, u, change)
        else:
            add_to_both(rows, i, u, change, total, weights[k] * change)


SOLVER = Pegasos
