"""The runs that a worth needs. A cell is a number of rows and a number of passes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

POOL_OVER_ROWS = 4  # the single pass needs room to run past N
LEAST_REUSED, MOST_REUSED = 32, 8192  # rows, by default


def fitting_rows(pool: int) -> list[int]:
    """The three largest powers of two that leave the single pass its room, or all that do."""
    most = min(pool // POOL_OVER_ROWS, MOST_REUSED)
    return [2**k for k in range(most.bit_length()) if 2**k >= LEAST_REUSED][-3:]


def cells_of(rows: Sequence[int], passes: Sequence[int], pool: int) -> NDArray:
    """The single pass grows by √2, from half the shortest run to twice the longest, or the pool."""
    least, most = min(rows) / 2, min(pool, 2 * max(rows) * max(passes))
    growing = np.rint(least * 2 ** np.arange(0, np.log2(most / least) - 0.125, 0.5))
    reused = {(size, k) for size in rows for k in (1, *passes)}
    as_long = [size * k for size, k in reused if size * k < most]
    return np.array(sorted(reused | {(int(size), 1) for size in (*growing, *as_long, most)}))
