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


def solve_to_gap(
    rows: Rows, loss: Loss, order: Order, lambdas: NDArray, tol: float, budget: int
) -> tuple[NDArray, NDArray, int]:
    """The weights as (features × λ), their gaps, and the steps taken, up to `budget`."""
    solver = SDCA(rows, loss, order, lambdas)
    passes, before = 4, (0, 0.0)
    while True:
        solver.run(min(passes * rows.size + budget % rows.size, budget))
        gaps = _gaps(solver, rows)
        if not (gap := gaps.max()) > tol or solver.spent == budget:
            return solver.weights(), gaps, solver.spent
        more = passes
        if gap < before[1] and tol > 0:  # it falls about geometrically, so check when it is due
            rate = math.log(before[1] / gap) / (passes - before[0])
            more = min(more, math.ceil(1.1 * math.log(gap / tol) / rate))
        passes, before = passes + max(more, passes // 8), (passes, gap)


def gap_exceeds(solver: SDCA, tol: float) -> bool:
    """Whether a few rows' share of the gap is above `tol` already. No row's share is negative."""
    return _gaps(solver, solver.rows.head(solver.rows.size // 8)).max() > tol


def _gaps(solver: SDCA, head: Rows) -> NDArray:
    """The part of each model's gap that these first rows account for."""
    total = solver.zeros(1)
    _sum_gaps(head, solver.loss, solver.alpha, solver.w, total)
    return total[0, : solver.models] / solver.rows.size


@kernel
def _sum_gaps(rows: Rows, loss: Loss, alpha: Lanes, w: Lanes, total: Lanes) -> None:
    """m·(P − D), row by row, since λ‖w‖² = mean c·α·y·(w·x)."""
    for i in range(np.uint64(len(rows.y))):
        y, c = target_and_weight(loss, rows.y[i])
        a = dot(rows, i, w)
        total[0] += loss.value(a, rows.y[i]) + c * (alpha[i] * (y * a) - loss.dual_value(alpha[i]))
