"""From the user's matrix to rows that a kernel, which checks no bounds, can trust.

The user's arrays are never written to, and are copied only when they must be.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from repass.errors import InputError
from repass.solvers.compiling import kernel
from repass.solvers.rows import PLAIN, Rows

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
    size, features = X.shape
    y = np.zeros(size)
    if sparse.issparse(X):
        return Rows.from_csr(X, y)
    count = int(np.count_nonzero(X))
    rows = empty_rows(y, features, count + 1)
    _compress(np.require(X, None, PLAIN), rows)
    return rows._replace(indices=rows.indices[:count], values=rows.values[:count])


def usable_norms(square_norms: NDArray) -> NDArray:
    """The rows' ‖x‖², fit to derive a default from. If X is all zero, any default will do."""
    if not square_norms.any():
        return np.ones_like(square_norms)
    if not 1e-200 < square_norms.max() < 1e200:
        raise InputError("X's values are too large or too small to square safely. Scale them.")
    return square_norms


def empty_rows(y: NDArray, features: int, count: int) -> Rows:
    return Rows(
        np.zeros(len(y) + 1, np.uint64), np.empty(count, np.uint32), np.empty(count), y, features
    )


@kernel
def _compress(table: NDArray, out: Rows) -> None:
    """Zeros are written and then overwritten, which saves a branch but needs one spare place."""
    end = np.uint64(0)
    for i in range(len(table)):
        for j in range(table.shape[1]):
            out.indices[end], out.values[end] = j, table[i, j]
            end += np.uint64(table[i, j] != 0.0)
        out.indptr[i + 1] = end
