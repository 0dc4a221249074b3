"""The times at which a long run is measured."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray


def checkpoints(first: int, last: int, per_doubling: int) -> NDArray[np.int64]:
    """Log-spaced times from `first`, with every power of two on the way, and always `last`."""
    exponents = np.arange(int(last).bit_length() * per_doubling) / per_doubling
    times = np.append(np.rint(np.exp2(exponents)).astype(np.int64), first)
    return np.union1d(times[(first <= times) & (times < last)], [last])


def stopped_at(solver: Any, times: Iterable[int]) -> Iterator[Any]:
    """The solver, once it has run to each of these times."""
    for t in times:
        solver.run(t)
        yield solver
