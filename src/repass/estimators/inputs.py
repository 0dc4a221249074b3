"""What an estimator hands to its solver: a task, and rows that a kernel can trust.

A kernel checks no bounds. The user's arrays are never written to, and seldom copied.
"""

import math
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from repass.data.dataset import compressed
from repass.errors import InputError
from repass.solvers.losses import Loss
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order
from repass.solvers.weighting import target_and_weight

Matrix: TypeAlias = Any  # float64 and finite: a NumPy array, or SciPy's CSR
MAX_SIDE = 2**31 - 2
OUTLYING = 10.0  # times the mean ‖x‖²: longer rows should not set the step for all the others


def well_formed(X: Any) -> Any:
    """X, once it is safe for SciPy to convert or multiply, and with each entry stored once."""
    if not sparse.issparse(X) or X.ndim != 2 or X.format not in ("csr", "csc", "bsr", "coo"):
        return X
    # A new object on the same arrays: SciPy's checks alter their object and trust cached flags.
    try:
        if X.format == "coo":
            return type(X)((X.data, X.coords), X.shape)
        X = type(X)(tuple(map(np.ascontiguousarray, (X.data, X.indices, X.indptr))), X.shape)
        X.check_format()
        if (X.indptr[1:] < X.indptr[:-1]).any():  # SciPy skips this if the last is 0
            raise ValueError("indptr must not decrease")
    except ValueError as fault:
        raise InputError(f"X is not a valid sparse matrix: {fault}") from None
    if not X.has_canonical_format:
        X = X.copy()
        X.sum_duplicates()
    return X


def rows_from_matrix(X: Matrix) -> Rows:
    """X's non-zeros. No y is set."""
    if max(X.shape) > MAX_SIDE:
        raise InputError(f"X has shape {X.shape}, beyond the limit of {MAX_SIDE:,} a side")
    return Rows.from_csr(X if sparse.issparse(X) else compressed(X), np.zeros(X.shape[0]))


def usable_norms(square_norms: NDArray) -> NDArray:
    """The rows' ‖x‖², fit to derive a default from. If X is all zero, any default will do."""
    if not square_norms.any():
        return np.ones_like(square_norms)
    if not 1e-200 < square_norms.max() < 1e200:
        raise InputError("X's values are too large or too small to square safely. Scale them.")
    return square_norms


class Task(NamedTuple):
    """What one fit trains on."""

    X: Matrix
    targets: NDArray  # models × rows, as `loss` takes them
    loss: Loss
    order: Order
    budget: int
    is_batch: bool  # of `partial_fit`

    @property
    def weights(self) -> NDArray:
        return np.full(self.order.size, target_and_weight(self.loss, self.targets[0])[1])

    @property
    def passes(self) -> int:
        return math.ceil(self.budget / self.order.size)
