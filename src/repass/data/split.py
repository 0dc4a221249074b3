"""Random train/test splits, as row numbers."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from repass.data.dataset import Dataset
from repass.plans.seeds import seed_for


class Split(NamedTuple):
    repeat: int
    train: np.ndarray  # the training pool, shuffled: a sample is its first rows
    test: np.ndarray


def pool_size(rows: int, test_share: float) -> int:
    """How many rows are left to train on."""
    return rows - round(test_share * rows)


def split(rows: int, test_share: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The training pool, shuffled, and the test set, sorted so that scoring reads in order."""
    order = np.random.default_rng(seed).permutation(rows).astype(np.uint32)
    pool = pool_size(rows, test_share)
    return order[:pool], np.sort(order[pool:])


def splits_of(
    data: Dataset, paper: str, test_share: float, seed: int, repeats: Iterable[int]
) -> Iterator[Split]:
    """The splits that all of a paper's experiments share."""
    for repeat in repeats:
        stream = seed_for(seed, "split", paper, data.name, repeat)
        yield Split(repeat, *split(len(data.labels), test_share, stream))


def twin_share(twins: np.ndarray, train: np.ndarray, test: np.ndarray) -> float:
    """The share of test rows that have an identical row in the training pool."""
    return float(np.isin(twins[test], twins[train]).mean())
