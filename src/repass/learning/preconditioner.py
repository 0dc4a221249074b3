"""A change of basis in which every direction is learnt about as fast as any other.

The penalty is converted too, so the optimum stays what it was.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack, issparse

MOST_WHITENED = 500  # columns, since the cost grows with their square
CONSTANT = 0.3  # the intercept's feature, beside rows whose mean square length is 1


class Preconditioner:
    """Whitens the dense columns. The sparse ones are only scaled, and so stay sparse."""

    def __init__(self, X: Any, intercept: bool) -> None:
        (rows, self.width), counts = X.shape, (X != 0).sum(axis=0)
        self.dense = np.flatnonzero(2 * counts > rows)[:MOST_WHITENED]
        self.sparse = np.setdiff1d(np.flatnonzero(counts), self.dense)
        block, rest = self._parts(X)
        self.centre, self.constant = block.mean(axis=0) * intercept, CONSTANT * intercept
        block -= self.centre
        variances, axes = np.linalg.eigh(block.T @ block / rows)
        squares = np.r_[rest.power(2).sum(axis=0) / rows, variances.clip(0)]
        self.square_norm = squares.sum() or 1.0  # the rows' mean ‖x‖², after centring
        # Below these floors the penalty decides a weight, and the data does not.
        floors = np.repeat([1, 1e-4], [len(self.sparse), len(self.dense)]) * self.square_norm / rows
        scales = ((squares + floors) * (np.sum(squares / (squares + floors)) or 1.0)) ** -0.5
        self.penalties = np.r_[scales**2 * self.square_norm, 0]
        self.scales, self.axes = scales[: len(self.sparse)], axes * scales[len(self.sparse) :]

    def _parts(self, X: Any) -> tuple[NDArray, csr_array]:
        block = X[:, self.dense]
        return block.toarray() if issparse(X) else block, csr_array(X[:, self.sparse])

    def features(self, X: Any) -> csr_array:
        block, rest = self._parts(X)
        rest.data *= self.scales[rest.indices]
        block = np.c_[(block - self.centre) @ self.axes, np.full(len(block), self.constant)]
        return hstack([rest, csr_array(block.astype(np.float32))], "csr", np.float32)

    def in_original_units(self, weights: NDArray) -> tuple[NDArray, NDArray]:
        """From weights[output, feature], the coefficients and the intercepts."""
        coefficients = np.zeros((len(weights), self.width))
        coefficients[:, self.sparse] = weights[:, : len(self.sparse)] * self.scales
        coefficients[:, self.dense] = dense = weights[:, len(self.sparse) : -1] @ self.axes.T
        return coefficients, weights[:, -1] * self.constant - dense @ self.centre


def as_matrix(X: Any) -> Any:
    return csr_array(X, dtype=float) if issparse(X) else np.asarray(X, float)
