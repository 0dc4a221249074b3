"""Evaluating many models on the same rows. Weights come as (features × models)."""

from collections.abc import Iterable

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


def error_rate(rows: Rows, weights: NDArray) -> NDArray[np.float64]:
    """The share of rows misclassified, predicting +1 only when w·x > 0; inf if w is not finite."""
    return error_rates(rows, [weights], np.float64, weights.shape[1])


def error_rates(
    rows: Rows, groups: Iterable[NDArray], dtype: type, width: int = ERROR_LANES
) -> NDArray[np.float64]:
    """`error_rate` for a stream of groups of models, `width` to a pass over the rows.

    A group may leave out trailing zero weights, but no more of them than the one before.
    """
    if rows.size > 2**24:  # float32 could not count them
        dtype = np.float64
    rows = rows._replace(values=_near_one(rows.values).astype(dtype, copy=False))
    w = lanes.zeros(rows.features, width, dtype)
    mistakes, finite, filled = [], [], 0
    for group in groups:
        features, models = group.shape
        if filled + models > width:
            mistakes.append(_mistakes(rows, w)[:filled])
            filled = 0
        finite.append(np.isfinite(group).all(axis=0))
        w[:features, filled : filled + models] = _near_one(np.where(finite[-1], group, 0.0))
        filled += models
    mistakes.append(_mistakes(rows, w)[:filled])
    return np.where(np.concatenate(finite), np.concatenate(mistakes) / rows.size, np.inf)


def _near_one(columns: NDArray) -> NDArray:
    """Each column times a power of two, which changes no sign and keeps float32 in range."""
    exponent = np.frexp(abs(columns).max(axis=0, initial=0.0))[1]
    return columns * np.ldexp(1.0, -exponent.clip(-1000))


def _mistakes(rows: Rows, w: Lanes) -> NDArray[np.float64]:
    net = lanes.zeros(1, w.width, w.dtype)
    _sum_labels_of_positive_scores(rows, w, net)
    return np.count_nonzero(rows.y > 0) - net[0].astype(np.float64)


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
