"""Columns that tell the target by themselves, as a copy of it would."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import issparse
from scipy.stats import rankdata

from repass.learning.examples import Examples

LEAK = 0.1  # of the differences between neighbours' targets that a useless column would leave
LEAST_DIFFERENCES = 8  # to expect of a useless column, or one of many could be a leak by luck
MOST_ROWS, MOST_SPARSE_COLUMNS = 10_000, 200


def leaking_columns(X: Any, examples: Examples, rows: NDArray) -> list:
    """Sorts by each column, and sees how well a row's neighbour predicts its target.

    `rows` are in random order, and hold no copies, since those would predict each other.
    """
    rows, y, by_class = rows[:MOST_ROWS], examples.y, bool(examples.classes)
    if issparse(X):
        fullest = np.bincount(X.indices).argsort()[-MOST_SPARSE_COLUMNS:]
        table = pd.DataFrame(X[rows][:, fullest].toarray(), columns=fullest)
    else:
        table = pd.DataFrame(X, copy=False).iloc[rows]
    targets = y[rows] if by_class else rankdata(y[rows])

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
        if differences(targets[_sorting(column)]) < LEAK * by_chance
    ]


def _sorting(column: pd.Series) -> NDArray:
    sortable = column if column.dtype.kind in "biufmM" else column.map(str)
    return pd.factorize(sortable, sort=True)[0].argsort(kind="stable")
