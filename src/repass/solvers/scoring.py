"""Evaluating many models on the same rows. Weights come as (features × models)."""

import numpy as np
from numpy.typing import NDArray

from repass.solvers import lanes
from repass.solvers.compiling import kernel
from repass.solvers.lanes import Lanes
from repass.solvers.losses import Loss
from repass.solvers.rows import Rows, dot
from repass.solvers.simd import zero

FLOAT64_LANES = 32
BATCH = 64  # rows summed before they join the total, which keeps rounding near one ulp


def mean_loss(rows: Rows, loss: Loss, weights: NDArray) -> NDArray[np.float64]:
    means = np.empty(weights.shape[1])
    for first in range(0, len(means), FLOAT64_LANES):
        group = weights[:, first : first + FLOAT64_LANES]
        models = group.shape[1]
        total = lanes.zeros(1, models)
        _sum_losses(rows, loss, lanes.from_array(group), total)
        means[first : first + models] = total[0, :models] / rows.size
    return means


@kernel
def _sum_losses(rows: Rows, loss: Loss, w: Lanes, total: Lanes) -> None:
    for first in range(0, len(rows.y), BATCH):
        batch = zero(w)
        for i in range(np.uint64(first), np.uint64(min(first + BATCH, len(rows.y)))):
            batch += loss.value(dot(rows, i, w), rows.y[i])
        total[0] += batch
