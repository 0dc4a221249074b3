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

FLOAT64_LANES = 32
ERROR_LANES = 128  # eight AVX-512 registers of float32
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


def error_rate(rows: Rows, weights: NDArray) -> NDArray[np.float64]:
    """The share of rows misclassified, predicting +1 only when w·x > 0; inf if w is not finite."""
    return error_rates(rows, [weights], np.float64, weights.shape[1])


def error_rates(
    rows: Rows, groups: Iterable[NDArray], dtype: type, width: int = ERROR_LANES
) -> NDArray[np.float64]:
    """`error_rate` for a stream of groups of models, `width` to a pass over the rows.

    A group may leave out trailing zero weights, but no more of them than the one before.
    Heavy shrinking leaves rare features with weights too faint for float32, which still decide the
    rows that have no others. A model whose products could underflow is scored again in float64.
    """
    if rows.size > 2**24:  # float32 could not count them
        dtype = np.float64
    rows = rows._replace(values=_near_one(rows.values))
    least_safe_weight = np.finfo(dtype).tiny / _faintest(rows.values)
    every, again = _Counter(rows, width, dtype), _Counter(rows, FLOAT64_LANES, np.float64)
    finite, faint = [], []
    for group in groups:
        finite.append(np.isfinite(group).all(axis=0))
        w = _near_one(np.where(finite[-1], group, 0.0))
        every.add(w)
        faint.append(_faintest(w) < least_safe_weight)
        for model in np.flatnonzero(faint[-1]):
            again.add(w[:, [model]])
    mistakes = every.mistakes()
    mistakes[np.concatenate(faint)] = again.mistakes()
    return np.where(np.concatenate(finite), mistakes / rows.size, np.inf)


class _Counter:
    """Gathers models until they fill the lanes, then counts their mistakes in one pass."""

    def __init__(self, rows: Rows, width: int, dtype: type) -> None:
        self.rows = rows._replace(values=rows.values.astype(dtype, copy=False))
        self.w = lanes.zeros(rows.features, width, dtype)
        self.filled = 0
        self.net_labels: list[float] = []

    def add(self, group: NDArray) -> None:
        features, models = group.shape
        if self.filled + models > self.w.width:
            self._count()
        self.w[:features, self.filled : self.filled + models] = group
        self.filled += models

    def mistakes(self) -> NDArray[np.float64]:
        if self.filled:
            self._count()
        return np.count_nonzero(self.rows.y > 0) - np.array(self.net_labels)

    def _count(self) -> None:
        net = lanes.zeros(1, self.w.width, self.w.dtype)
        _sum_labels_of_positive_scores(self.rows, self.w, net)
        self.net_labels += net[0, : self.filled].tolist()
        self.filled = 0


def _near_one(columns: NDArray) -> NDArray:
    """Each column times a power of two, which changes no sign and keeps float32 in range."""
    exponent = np.frexp(abs(columns).max(axis=0, initial=0.0))[1]
    return columns * np.ldexp(1.0, -exponent.clip(-1000))


def _faintest(columns: NDArray) -> NDArray:
    return abs(columns).min(axis=0, where=columns != 0, initial=1.0)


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
