"""Evaluating many models on the same rows. Weights come as (features × models)."""

import numpy as np
from numpy.typing import NDArray

from repass.solvers import lanes
from repass.solvers.compiling import kernel
from repass.solvers.lanes import Lanes, where
from repass.solvers.losses import Loss
from repass.solvers.rows import Rows, dot
from repass.solvers.simd import zero

LOSS_LANES = 32
ERROR_LANES = 128  # eight AVX-512 registers of float32
BATCH = 64  # rows summed before they join the total, which keeps rounding near one ulp


def mean_loss(rows: Rows, loss: Loss, weights: NDArray) -> NDArray[np.float64]:
    means = np.empty(weights.shape[1])
    for first in range(0, len(means), LOSS_LANES):
        group = weights[:, first : first + LOSS_LANES]
        models = group.shape[1]
        total = lanes.zeros(1, models)
        _sum_losses(rows, loss, lanes.from_array(group), total)
        means[first : first + models] = total[0, :models] / rows.size
    return means


def error_rate(rows: Rows, weights: NDArray, dtype: type = np.float64) -> NDArray[np.float64]:
    """The share of rows misclassified, predicting +1 only when w·x > 0; inf if w is not finite."""
    rows = rows._replace(values=rows.values.astype(dtype, copy=False))
    positives = np.count_nonzero(rows.y > 0)
    rates = np.empty(weights.shape[1])
    w = lanes.zeros(rows.features, min(len(rates), ERROR_LANES), dtype)
    for first in range(0, len(rates), ERROR_LANES):
        group = weights[:, first : first + ERROR_LANES]
        models = group.shape[1]
        largest = abs(group).max(axis=0)
        # Only signs matter. Scaling by a power of two is exact, and keeps float32 in range.
        with np.errstate(invalid="ignore", over="ignore"):
            w[:, :models] = np.ldexp(group, -np.frexp(largest)[1])
        net = lanes.zeros(1, w.width, dtype)
        _sum_labels_of_positive_scores(rows, w, net)
        mistakes = positives - net[0, :models].astype(np.float64)
        rates[first : first + models] = np.where(np.isfinite(largest), mistakes / rows.size, np.inf)
    return rates


@kernel
def _sum_losses(rows: Rows, loss: Loss, w: Lanes, total: Lanes) -> None:
    for first in range(0, len(rows.y), BATCH):
        batch = zero(w)
        for i in range(np.uint64(first), np.uint64(min(first + BATCH, len(rows.y)))):
            batch += loss.value(dot(rows, i, w), rows.y[i])
        total[0] += batch


@kernel
def _sum_labels_of_positive_scores(rows: Rows, w: Lanes, net: Lanes) -> None:
    total = zero(w)
    for i in range(np.uint64(len(rows.y))):
        total = where(dot(rows, i, w) > 0.0, total + rows.y[i], total)
    net[0] = total
