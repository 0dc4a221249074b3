"""Columns that tell the target by themselves, as a copy of it would."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.sparse import issparse

LEAK = 0.1  # of the differences between neighbours' targets that a useless column would leave
LEAST_DIFFERENCES = 8  # to expect of a useless column, or one of many could be a leak by luck
MOST_ROWS, MOST_SPARSE_COLUMNS = 10_000, 200


def codes_of(column: pd.Series) -> NDArray:
    """Each cell's rank, with -1 for a gap. Cells that may not compare are taken as text."""
    sortable = column if column.dtype.kind in "biufmM" else column.map(str)
    return pd.factorize(sortable, sort=True)[0]


def leaking_columns(X: Any, y: NDArray, by_class: bool, copies: NDArray, rng: Generator) -> list:
    """Sorts by each column, and sees how well a row's neighbour predicts its target."""
    if X.ndim == 1:  # a list of texts has no column to remove
        return []
    distinct = np.unique(copies, return_index=True)[1]  # or copies would predict each other
    rows = rng.permutation(distinct)[:MOST_ROWS]
    if issparse(X):
        fullest = np.bincount(X.indices).argsort()[-MOST_SPARSE_COLUMNS:]
        table = pd.DataFrame(X[rows][:, fullest].toarray(), columns=fullest)
    else:
        table = pd.DataFrame(X, copy=False).iloc[rows]
    targets = y[rows] if by_class else pd.Series(y[rows]).rank().to_numpy()

    def differences(ordered: NDArray) -> float:
        """Beyond those that even the sorted targets have."""
        steps = abs(np.diff([ordered, np.sort(ordered)]))
        own, least = (steps.clip(max=1) if by_class else steps / len(rows)).sum(axis=1)
        return own - least

    if (by_chance := differences(targets)) < LEAST_DIFFERENCES:
        return []
    return [
        name
        for name, column in table.items()
        if differences(targets[codes_of(column).argsort(kind="stable")]) < LEAK * by_chance
    ]
