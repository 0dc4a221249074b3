"""Putting columns on one scale, in a way that keeps sparse data sparse.

A column in which one value has over half of the weight is shifted to make that value 0, and its
other values get a root mean square of 1. At unit variance, rare values would drown out the rest.
Every other column gets mean 0 and variance 1. Nothing depends on a column's unit or origin.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.extmath import row_norms

from repass.errors import InputError
from repass.estimators.inputs import Matrix
from repass.solvers.compiling import kernel
from repass.solvers.rows import Rows, nonzeros

HALF = 0.5 - 1e-9  # so that rounding does not settle a tie


def is_normalised(X: Matrix) -> bool:
    """Whether X is mostly zeros and its rows have unit length, as TF-IDF's do.

    Its columns then share one scale already, and rescaling them would undo the rows' equal lengths.
    """
    norms = row_norms(X, squared=True)
    unit = norms.any() and (abs(norms[norms > 0] - 1) < 1e-5).all()
    return bool(unit and 2 * len(X.nonzero()[0]) < np.prod(X.shape))


class Scaling(NamedTuple):
    """x becomes (x − centre)·factor. A constant column's factor is 0."""

    centre: NDArray
    factor: NDArray

    def apply(self, rows: Rows, intercept: float) -> Rows:
        """The scaled rows, followed by a feature of value `intercept` unless that is 0."""
        centre, factor = np.append(self.centre, -intercept), np.append(self.factor, 1.0)
        shifted = np.flatnonzero(centre * factor).astype(np.uint32)
        most = min(len(rows.values) + rows.size * len(shifted), rows.size * len(centre))
        ends, indices = np.zeros(rows.size + 1, np.uint64), np.empty(most + 1, np.uint32)
        out = Rows(ends, indices, np.empty(most + 1), rows.y, rows.features + bool(intercept))
        _apply(rows, centre, factor, shifted, np.zeros(len(centre)), out)
        return out._replace(indices=indices[: ends[-1]], values=out.values[: ends[-1]])


class ColumnSums:
    """Weighted sums over all the rows so far, of each column's distance from a reference value."""

    def __init__(self, rows: Rows, weights: NDArray, centring: bool) -> None:
        self.reference, self.total = np.zeros(rows.features), 0.0
        self.sums, self.farthest = np.zeros((3, rows.features)), np.zeros(rows.features)
        if centring:
            nonzero = np.zeros(rows.features)
            _vote(rows, weights, self.reference, np.zeros(rows.features), nonzero)
            self.reference[nonzero < HALF * weights.sum()] = 0.0
        self.add(rows, weights)
        # Later rows leave these as they are.
        self.centred = centring & (self.sums[0] >= HALF * self.total)
        self.sign = np.copysign(1.0, self.sums[1])  # so that two values become 0 and 1, not −1

    def add(self, rows: Rows, weights: NDArray) -> None:
        nonzero = np.zeros(rows.features)
        total = _add(rows, weights, self.reference, nonzero, self.farthest, *self.sums)
        zeros, distance = total - nonzero, np.where(total > nonzero, -self.reference, 0.0)
        self.sums += zeros * np.array([distance != 0, distance, distance**2])
        self.farthest = np.maximum(abs(distance), self.farthest)
        self.total += total

    @np.errstate(all="ignore")  # constant columns divide by 0
    def scaling(self) -> Scaling:
        share, mean, square = self.sums / self.total
        varies = self.farthest > 1e-13 * abs(self.reference)  # by more than rounding
        if (varies & (abs(np.log10(self.farthest)) > 140)).any():
            raise InputError("X's values are too large or too small to square safely. Scale them.")
        uncentred = self.sign * np.sqrt(share / square)
        factor = np.where(self.centred, (square - mean**2) ** -0.5, uncentred)
        return Scaling(self.reference + self.centred * mean, np.where(varies, factor, 0.0))


@kernel
def _vote(rows: Rows, weights: NDArray, winner: NDArray, lead: NDArray, nonzero: NDArray) -> None:
    """Boyer and Moore's vote, which any value with over half of a column's non-zeros wins."""
    for i in range(np.uint64(len(weights))):
        for k in nonzeros(rows, i):
            j, x = rows.indices[k], rows.values[k]
            weight = weights[i] * (x != 0.0)
            ahead = lead[j] + weight * (2.0 * (x == winner[j]) - 1.0)
            winner[j], lead[j] = x if ahead < 0.0 else winner[j], abs(ahead)
            nonzero[j] += weight


@kernel
def _add(
    rows: Rows,
    weights: NDArray,
    reference: NDArray,
    nonzero: NDArray,
    farthest: NDArray,
    differing: NDArray,
    distances: NDArray,
    squares: NDArray,
) -> float:
    """Add the stored values. The total weight is summed alike, to equal a full column's exactly."""
    total = 0.0
    for i in range(np.uint64(len(weights))):
        weight = weights[i]
        total += weight
        for k in nonzeros(rows, i):
            j = rows.indices[k]
            distance = rows.values[k] - reference[j]
            nonzero[j] += weight
            differing[j] += weight * (distance != 0.0)
            distances[j] += weight * distance
            squares[j] += weight * distance * distance
            farthest[j] = max(abs(distance), farthest[j])
    return total


@kernel
def _apply(
    rows: Rows, centre: NDArray, factor: NDArray, shifted: NDArray, row: NDArray, out: Rows
) -> None:
    """Zeros are written and then overwritten, which saves a branch but needs one spare place."""
    end = np.uint64(0)
    for i in range(np.uint64(len(rows.y))):
        for k in nonzeros(rows, i):
            j, x = rows.indices[k], rows.values[k]
            row[j], out.indices[end], out.values[end] = x, j, x * factor[j]
            end += np.uint64((centre[j] == 0.0) & (x * factor[j] != 0.0))
        for j in shifted:
            value = (row[j] - centre[j]) * factor[j]
            row[j], out.indices[end], out.values[end] = 0.0, j, value
            end += np.uint64(value != 0.0)
        out.indptr[i + np.uint64(1)] = end
