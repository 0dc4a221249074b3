"""Datasets and the synthetic problems' dense arrays, as the solvers take them."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from repass.data.dataset import Dataset, compressed
from repass.solvers.rows import Rows, specialised


def rows_of(data: Dataset) -> Rows:
    parts, shape = (data.values, data.indices, data.indptr), (len(data.labels), data.features)
    return Rows.from_csr(csr_matrix(parts, shape), data.labels)


def matrix_of(rows: Rows) -> csr_matrix:
    parts = rows.values, rows.indices.view(np.int32), rows.indptr.astype(np.int64)
    return csr_matrix(parts, (rows.size, rows.features))


def dense_rows(x: NDArray, y: NDArray) -> Rows:
    return Rows.from_csr(compressed(x), y)


def number_features_as_met(pool: Rows, test: Rows) -> tuple[Rows, Rows, NDArray]:
    """Renumber features by first use in the pool, and count those in each head of it.

    A sample then needs weights only for the features that it has, however wide the data is.
    Test features that the pool lacks share the last number, whose weight stays 0.
    """
    first_use = np.full(pool.features, len(pool.indices))
    np.minimum.at(first_use, pool.indices, np.arange(len(pool.indices)))
    used = np.flatnonzero(first_use < len(pool.indices))
    used = used[np.argsort(first_use[used])]
    number = np.full(pool.features, len(used), np.uint32)
    number[used] = np.arange(len(used))
    pool = pool._replace(indices=number.take(pool.indices), features=len(used) + 1)
    test = test._replace(indices=number.take(test.indices), features=len(used) + 1)
    return specialised(pool), test, np.searchsorted(first_use[used], pool.indptr.astype(int))
