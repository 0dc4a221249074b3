"""Which rows train and which are tested: at random by label, by group, or by time."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from repass.errors import InputError

PER_ROUND = 5  # folds
MOST_REPEATS = 1000
BLOCKS = 40
FUTURE = 0.3  # the share of the rows that splits by time test


class Fold(NamedTuple):
    train: NDArray  # any head is a fair sample, group by group, or with times the latest rows
    test: NDArray


def make_folds(
    y: NDArray, groups: NDArray | None, time: NDArray | None, rounds: int, rng: Generator
) -> tuple[list[Fold], NDArray]:
    """The folds, and each row's block. Intervals take the blocks to be independent.

    `groups` and `time` hold ranks. Each round of folds tests every row once.
    """
    units = np.arange(len(y)) if groups is None else groups
    count = units.max() + 1
    if count < PER_ROUND:
        raise InputError(f"groups: {PER_ROUND} folds need as many groups, and there are {count}.")
    blocks = (rng.permutation(count) % BLOCKS)[units]
    if time is None:
        folds = [_stratified(y, units, rng) for _ in range(rounds)]
        parts = [(each != fold, each == fold) for each in folds for fold in range(PER_ROUND)]
    else:
        cuts = np.quantile(time, np.linspace(1 - FUTURE, 1, BLOCKS + 1)[:-1], method="lower")
        period = cuts.clip(1).searchsorted(time, "right") - 1  # -1 for the past
        if groups is None:  # runs of time, which divide the rows of one date if need be
            order = np.lexsort([blocks, time])[np.count_nonzero(period < 0) :]
            blocks[order] = np.linspace(0, BLOCKS, len(order), endpoint=False)
        fold = period // (BLOCKS // PER_ROUND)
        parts = [(fold < each, fold == each) for each in np.unique(fold[fold >= 0])]
        parts = [(past & ~np.isin(units, units[future]), future) for past, future in parts]
        if len(set(blocks[fold >= 0])) < 2 or min(past.sum() for past, _ in parts) < PER_ROUND:
            raise InputError("time: too few rows or groups lie in the past, or in the future.")
    splits = []
    for train, test in parts:
        order = np.argsort(rng.permutation(count)[units], kind="stable")
        order = order if time is None else order[np.argsort(-time[order], kind="stable")]
        splits.append(Fold(order[train[order]], rng.permutation(np.flatnonzero(test))))
    return splits, blocks


def _stratified(y: NDArray, units: NDArray, rng: Generator) -> NDArray:
    """Each row's fold. The units are sorted by label, and each five go to the five folds."""
    labels = np.bincount(units, y) / np.bincount(units)
    order, folds = np.lexsort([rng.random(len(labels)), labels]), np.empty(len(labels), int)
    folds[order] = rng.random((len(labels), PER_ROUND)).argsort().ravel()[: len(labels)]
    return folds[units]
