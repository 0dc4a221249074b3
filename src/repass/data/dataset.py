"""A dataset as the experiments take it, and the facts that the report gives about it."""

import hashlib
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_matrix, issparse


class Dataset(NamedTuple):
    """A CSR matrix with no stored zeros, and its labels."""

    indptr: np.ndarray  # int64
    indices: np.ndarray  # int32
    values: np.ndarray  # float64
    labels: np.ndarray  # float64, -1 or +1
    features: int  # the matrix's width
    twins: np.ndarray  # int32, equal for rows with the same features and label
    unused_features: int = 0  # all-zero columns of the files, left out of the matrix
    name: str = ""  # its random streams derive from this
    preparation: str = "{}"  # JSON: what was done to it, for a study's report


def mean_square_norm(values: np.ndarray, rows: int) -> float:
    """R = mean ‖x‖², rounded to 6 digits so that no CPU's last bit changes the grids."""
    return float(f"{np.einsum('i,i', values, values) / rows:.6g}")


def sha256_of(*arrays: np.ndarray) -> str:
    digest = hashlib.sha256()
    for array in arrays:
        digest.update(np.ascontiguousarray(array, array.dtype.newbyteorder("<")).data)
    return digest.hexdigest()


def describe(dataset: Dataset) -> dict:
    rows = len(dataset.labels)
    features = int(dataset.features + dataset.unused_features)
    positives = int(np.count_nonzero(dataset.labels > 0))
    return {
        "rows": rows,
        "features": features,
        "density": len(dataset.values) / (rows * features),
        "positive_share": positives / rows,
        "majority_error": min(positives, rows - positives) / rows,
        "mean_square_norm": mean_square_norm(dataset.values, rows),
        "sha256": sha256_of(dataset.indptr, dataset.indices, dataset.values, dataset.labels),
        "preparation": str(dataset.preparation),
    }


def compressed(table: Any) -> csr_matrix:
    """With sorted columns and no zeros. From an array, SciPy would need thrice the memory."""
    if issparse(table):
        matrix = csr_matrix(table, dtype=float).sorted_indices()
        matrix.eliminate_zeros()
        return matrix
    stored, columns = table != 0, np.arange(table.shape[1], dtype=np.int32)
    indices, ends = np.broadcast_to(columns, table.shape)[stored], stored.sum(axis=1).cumsum()
    return csr_matrix((table[stored], indices, np.append(0, ends)), table.shape, float)
