"""Rows that are copies of each other, as after stacking or oversampling a table."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.sparse import issparse

from repass.data.leaks import codes_of

MOST_COPIES = 20  # of the average row: a table that repeats itself more is just coarse
CROWDED = 0.1  # the share of the distinct rows that may coincide once each column is shuffled
AGREEMENT = 4  # copies' odds of sharing a label, at least, over those of any two rows


def originals(X: Any, y: NDArray, by_class: bool, rng: Generator) -> NDArray:
    """For each row a rank, which its copies share. Rows that repeat by chance are no copies."""
    if isinstance(X, pd.DataFrame):  # a copy may have got an id of its own
        X = X.loc[:, [not _may_be_ids(column) for _, column in X.items()]]
    labels, keys = pd.util.hash_array(y), _hashes(X)
    # Equal rows of two classes stay together, or each would teach the wrong class of the other.
    ranks = pd.factorize(keys if by_class else keys + labels)[0]
    first = np.unique(ranks, return_index=True)[1]
    if not len(y) / MOST_COPIES <= len(first) < len(y):
        return np.arange(len(y))
    shuffled = _hashes(X.iloc[first] if isinstance(X, pd.DataFrame) else X[first], rng)
    mixed = shuffled if by_class else shuffled + labels[first]
    if len(pd.unique(mixed)) < (1 - CROWDED) * len(first):
        return np.arange(len(y))
    # Columns that depend on each other repeat more than shuffled ones, but then labels differ.
    agree, differ = _repeats(keys, labels)
    agree_by_chance, differ_by_chance = _repeats(keys, rng.permutation(labels))
    are_copies = agree * differ_by_chance >= AGREEMENT * agree_by_chance * differ
    return ranks if are_copies else np.arange(len(y))


def _may_be_ids(column: pd.Series) -> bool:
    """Whole numbers or single words, none of which repeats."""
    distinct = column.dtype.kind in "iuO" and codes_of(column).max() == len(column) - 1
    return distinct and not any(" " in str(cell) for cell in column)


def _repeats(keys: NDArray, labels: NDArray) -> tuple[int, int]:
    """The rows that repeat an earlier one with its label, and those with another label."""
    labelled = len(pd.unique(keys + labels))
    return len(keys) - labelled, labelled - len(pd.unique(keys))


def _hashes(X: Any, shuffling: Generator | None = None) -> NDArray:
    """One for each row. With `shuffling`, each column is first put in an order of its own."""
    rows = X.shape[0]
    sums = np.zeros(rows, np.uint64)
    if issparse(X):
        cells = X.tocoo()
        places = shuffling.integers(rows, size=cells.nnz) if shuffling else cells.row
        values = pd.util.hash_array(cells.data) + cells.col.astype(np.uint64)
        np.add.at(sums, places, pd.util.hash_array(values))
        return sums
    for _, column in pd.DataFrame(X).items():
        codes = shuffling.permutation(codes_of(column)) if shuffling else codes_of(column)
        sums = pd.util.hash_array(sums + codes.astype(np.uint64) + 2)
    return sums
