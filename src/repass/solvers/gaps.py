"""SDCA on a grid of λ until each model's duality gap has closed."""

import math

import numpy as np
from numpy.typing import NDArray

from repass.solvers.compiling import kernel
from repass.solvers.lanes import Lanes
from repass.solvers.losses import Loss
from repass.solvers.rows import Rows, dot
from repass.solvers.sampling import Order
from repass.solvers.sdca import SDCA
from repass.solvers.weighting import target_and_weight

FEW = 4  # lanes. The smallest λ take most of the passes, and go on alone. Each width is compiled.


def solve_to_gap(
    rows: Rows, loss: Loss, order: Order, lambdas: NDArray, tol: float, budget: int
) -> tuple[NDArray, NDArray, int]:
    """The weights as (features × λ), their gaps, and the steps taken, up to `budget`."""
    weights, gaps = np.empty((rows.features, len(lambdas))), np.empty(len(lambdas))
    solver, running = SDCA(rows, loss, order, lambdas), np.arange(len(lambdas))
    passes, before = 4, (0, 0.0)
    while True:
        solver.run(min(passes * rows.size + budget % rows.size, budget))
        total = solver.zeros(1)
        _sum_gaps(rows, loss, solver.alpha, solver.w, total)
        weights[:, running], gaps[running] = solver.weights(), total[0, : len(running)] / rows.size
        if not (gap := gaps.max()) > tol or solver.spent == budget:
            return weights, gaps, solver.spent
        if np.count_nonzero(gaps > tol) <= FEW < len(running):
            running = np.argsort(gaps)[-FEW:]
            wide, solver = solver, SDCA(rows, loss, order, lambdas[running])
            solver.alpha[:], solver.w[:] = wide.alpha[:, running], wide.w[:, running]
            solver.spent = wide.spent
        more = passes
        if gap < before[1] and tol > 0:  # it falls about geometrically, so check when it is due
            rate = math.log(before[1] / gap) / (passes - before[0])
            more = min(more, math.ceil(1.1 * math.log(gap / tol) / rate))
        passes, before = passes + max(more, passes // 8), (passes, gap)


def gap_exceeds(solver: SDCA, tol: float) -> bool:
    """Whether a few rows' share of the gap is above `tol` already. No row's share is negative."""
    rows, total = solver.rows, solver.zeros(1)
    _sum_gaps(rows.head(rows.size // 8), solver.loss, solver.alpha, solver.w, total)
    return total[0].max() > tol * rows.size


@kernel
def _sum_gaps(rows: Rows, loss: Loss, alpha: Lanes, w: Lanes, total: Lanes) -> None:
    """m·(P − D), row by row, since λ‖w‖² = mean c·α·y·(w·x)."""
    for i in range(np.uint64(len(rows.y))):
        y, c = target_and_weight(loss, rows.y[i])
        a = dot(rows, i, w)
        total[0] += loss.value(a, rows.y[i]) + c * (alpha[i] * (y * a) - loss.dual_value(alpha[i]))
