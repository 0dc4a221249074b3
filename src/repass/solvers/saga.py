"""SAGA: w ← (1 − ηλ)·w + η·((ℓ̃′ − ℓ′)·x + G/(rows seen so far, this one included)).

ℓ̃′ is the row's slope at its last visit, or 0, and G sums −ℓ̃′·x over the rows before this step.
"""

import numpy as np
from numpy.typing import NDArray

from repass.solvers.compiling import kernel
from repass.solvers.facts import Facts
from repass.solvers.lanes import Lanes
from repass.solvers.lazy import DRIFT, SCALE, lazy_dot, rescued
from repass.solvers.losses import Loss
from repass.solvers.rows import Rows, add, add_to_both, look_ahead
from repass.solvers.sag import SAG
from repass.solvers.simd import prefetch
from repass.solvers.tail import Recurrence


class SAGA(SAG):
    facts = Facts(
        "SAGA",
        "#D55E00",
        tunes=("lambdas", "steps"),
        losses="smooth",
        outputs=("last", "tail"),
    )

    def advance(self, order: NDArray[np.uint32]) -> None:
        problem = self.rows, self.loss, order, self.lambdas, self.steps
        memory = self.slopes, self.visited, self.seen
        self.seen = _steps(*problem, *memory, self.factors, self.u, self.g, *self._averaging)

    def recurrence(self, order: NDArray[np.uint32]) -> Recurrence:
        return super().recurrence(order)._replace(whole_change=True)


@kernel
def _steps(
    rows: Rows,
    loss: Loss,
    order: NDArray,
    lambdas: Lanes,
    steps: Lanes,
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
        scale = rescued(shrink * scale, u, rows.features)
        drift = shrink * drift + steps[0] * (1.0 / seen)
        # u takes the row's own step, and makes up for the change in G.
        add_to_both(rows, i, u, change * ((steps[0] - drift) / scale), g, change)
        if total is not None:
            add(rows, i, total, weights[k] * change)
    factors[SCALE], factors[DRIFT] = scale, drift
    return seen


SOLVER = SAGA
