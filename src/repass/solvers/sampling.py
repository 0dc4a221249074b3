"""The order in which a solver visits its rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from repass.solvers.compiling import inlined, kernel

SAMPLINGS = ("iid", "permutation", "cyclic")
PIECE = 1 << 16  # steps drawn at a time, so that a long run needs little memory


@dataclass(frozen=True)
class Order:
    """An endless sequence of row numbers. Each depends on its position alone, not on past reads."""

    size: int
    sampling: str
    seed: int

    def between(self, start: int, stop: int) -> NDArray[np.uint32]:
        if self.sampling == "cyclic":
            return (np.arange(start, stop) % self.size).astype(np.uint32)
        if self.sampling == "iid":
            order = np.empty(stop - start, np.uint32)
            _draw(self.seed, self.size, start, order)
            return order
        first, skipped = divmod(start, self.size)
        epochs = np.empty((-(-stop // self.size) - first, self.size), np.uint32)
        _shuffle(self.seed, first, epochs)
        return epochs.ravel()[skipped : skipped + stop - start]

    def pieces(self, start: int, stop: int) -> Iterator[NDArray[np.uint32]]:
        """`between(start, stop)`, a few whole epochs at a time."""
        length = self.size * -(-PIECE // self.size)
        for begin in range(start, stop, length):
            yield self.between(begin, min(begin + length, stop))


@inlined
def _below(bound: int, seed: int, position: int) -> Any:
    """A uniform integer in [0, bound) from SplitMix64, which can jump to any position."""
    z = np.uint64(seed) + np.uint64(position + 1) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    z ^= z >> np.uint64(31)
    return np.uint32(np.int64(z >> np.uint64(12)) * 2.0**-52 * bound)


@kernel
def _draw(seed: int, size: int, start: int, order: NDArray[np.uint32]) -> None:
    for k in range(len(order)):
        order[k] = _below(size, seed, start + k)


@kernel
def _shuffle(seed: int, first: int, epochs: NDArray[np.uint32]) -> None:
    """Fisher–Yates. Drawing an epoch's swaps ahead of making them lets the draws use SIMD."""
    count, size = epochs.shape
    for epoch in range(count):
        order = epochs[epoch]
        for i in range(size):
            order[i] = _below(i + 1, seed, (first + epoch) * size + i)
        for i in range(size):
            j = order[i]
            order[i] = order[j]
            order[j] = i
