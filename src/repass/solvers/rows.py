"""Sparse rows, and the two things that every solver does with one."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from repass.solvers.compiling import by_class, inlined, kernel
from repass.solvers.lanes import Lanes, Vector
from repass.solvers.simd import prefetch, zero

PLAIN: Any = ["C", "ALIGNED", "WRITEABLE", "ENSUREARRAY"]  # any other array would compile anew
LOOKAHEAD = 8  # steps: about the time that memory takes to answer
WIDE = 100_000  # features, beyond which the weights of many models do not stay in the cache


class Rows(NamedTuple):
    """A CSR matrix and its targets. Unsigned indices keep sign checks out of the inner loops."""

    indptr: NDArray[np.uint64]
    indices: NDArray[np.uint32]
    values: NDArray[np.float64]
    y: NDArray  # float64, or the pairs of weighting.py
    features: int

    @classmethod
    def from_csr(cls, matrix: Any, y: ArrayLike) -> "Rows":
        return cls(
            matrix.indptr.astype(np.uint64),
            np.require(matrix.indices, np.int32, PLAIN).view(np.uint32),
            np.require(matrix.data, np.float64, PLAIN),
            np.require(y, np.float64, PLAIN),
            int(matrix.shape[1]),
        )

    @property
    def size(self) -> int:
        return len(self.y)

    @property
    def _kind(self) -> tuple:
        return type(self), self.y.dtype

    def head(self, size: int) -> "Rows":
        """The first rows, without a copy."""
        return self._replace(indptr=self.indptr[: size + 1], y=self.y[:size])

    def take(self, chosen: NDArray[np.uint32]) -> "Rows":
        """A copy of the chosen rows, side by side in memory."""
        indptr = np.zeros(len(chosen) + 1, np.uint64)
        np.cumsum(self.indptr[1:][chosen] - self.indptr[chosen], out=indptr[1:])
        indices, values = np.empty(indptr[-1], np.uint32), np.empty(indptr[-1])
        taken = Rows(indptr, indices, values, self.y[chosen], self.features)
        _copy(self, chosen, taken)
        return taken

    def square_norms(self) -> NDArray[np.float64]:
        norms = np.empty(self.size)
        _square_norms(self, norms)
        return norms


class Binary(Rows):
    """Rows whose values are all 1, which kernels then neither read nor multiply by."""


def specialised(rows: Rows) -> Rows:
    ones = rows.values[:64], rows.values  # the first few settle it for most data
    return Binary(*rows) if all((values == 1.0).all() for values in ones) else rows


@by_class
def entry(rows: Rows, k: Any) -> tuple[Any, float]:
    """The feature and the value at position k."""
    return rows.indices[k], rows.values[k]


@by_class
def _fetch_values(rows: Rows, start: Any) -> None:
    for offset in (0, 8, 15):
        prefetch(rows.values, start + np.uint64(offset))


entry.register(Binary, lambda rows, k: (rows.indices[k], 1.0))
_fetch_values.register(Binary, lambda rows, start: None)


@inlined
def nonzeros(rows: Rows, i: Any) -> range:
    """The positions of row i in `indices` and `values`."""
    return range(rows.indptr[i], rows.indptr[i + np.uint64(1)])


@inlined
def dot(rows: Rows, i: Any, w: Lanes) -> Vector:
    """w·x_i"""
    total = zero(w)
    for k in nonzeros(rows, i):
        j, x = entry(rows, k)
        total += w[j] * x
    return total


@inlined
def add(rows: Rows, i: Any, w: Lanes, multiple: Vector) -> None:
    """w += multiple·x_i"""
    for k in nonzeros(rows, i):
        j, x = entry(rows, k)
        w[j] += multiple * x


@inlined
def add_to_both(rows: Rows, i: Any, u: Lanes, to_u: Vector, v: Lanes, to_v: Vector) -> None:
    """u += to_u·x_i and v += to_v·x_i, reading the row once."""
    for k in nonzeros(rows, i):
        j, x = entry(rows, k)
        v[j] += to_v * x
        u[j] += to_u * x


@inlined
def look_ahead(rows: Rows, order: NDArray[np.uint32], k: int) -> Any:
    """Start fetching a row that is due soon after order[k], and return its number."""
    last = len(order) - 1
    prefetch(rows.indptr, order[np.uint64(min(k + 2 * LOOKAHEAD, last))])
    soon = order[np.uint64(min(k + LOOKAHEAD, last))]
    start = rows.indptr[soon]
    prefetch(rows.y, soon)
    for offset in (0, 15):
        prefetch(rows.indices, start + np.uint64(offset))
    _fetch_values(rows, start)
    return soon


@kernel
def _copy(rows: Rows, chosen: NDArray[np.uint32], taken: Rows) -> None:
    end = np.uint64(0)
    for position in range(len(chosen)):
        look_ahead(rows, chosen, position)
        for k in nonzeros(rows, chosen[position]):
            taken.indices[end], taken.values[end] = rows.indices[k], rows.values[k]
            end += np.uint64(1)


@kernel
def _square_norms(rows: Rows, norms: NDArray[np.float64]) -> None:
    for i in range(len(norms)):
        total = 0.0
        for k in nonzeros(rows, np.uint64(i)):
            _, x = entry(rows, k)
            total += x * x
        norms[i] = total
