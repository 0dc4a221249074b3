"""The synthetic problems' dense arrays, as the solvers take them."""

import numpy as np
from numpy.typing import NDArray

from repass.solvers.rows import Rows


def dense_rows(x: NDArray, y: NDArray) -> Rows:
    size, features = x.shape
    indices = np.tile(np.arange(features, dtype=np.int32), size)
    return Rows.from_arrays(np.arange(size + 1) * features, indices, x.ravel(), y, features)
