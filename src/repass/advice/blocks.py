"""Intervals, from the spread of the loss between independent blocks of the tested rows."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import gammaincinv, stdtrit

from repass.learning.criteria import CRITERIA, guessed, row_losses, row_weights
from repass.learning.folds import BLOCKS


class Estimate(NamedTuple):
    value: float
    low: float  # of a 95% interval
    high: float

    def named(self, name: str) -> dict[str, float]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


class Blocks:
    """`tests` has each fold's tested rows, and `blocks` the block of every row."""

    def __init__(self, metric: str, y: NDArray, tests: list[NDArray], blocks: NDArray) -> None:
        tested = np.concatenate(tests)
        shares = row_weights(metric, y[tested])
        self.metric, self.shares = metric, np.bincount(blocks[tested], shares, BLOCKS)
        self.one_row = np.bincount(tested, shares).max()  # the largest share of a row
        by_fold = np.split(shares, np.cumsum([len(test) for test in tests[:-1]], dtype=int))
        self.weights = [  # for each fold, what sums its rows' losses into the blocks'
            csr_array((own, (blocks[test], np.arange(len(test)))), (BLOCKS, len(test)))
            for own, test in zip(by_fold, tests, strict=True)
        ]

    def sums(self, scores: NDArray, y: NDArray, fold: int = 0) -> NDArray:
        """Each block's loss, from one model's scores[row, output] in one fold."""
        return self.weights[fold] @ row_losses(self.metric, scores[:, :, None], y)[0, :, 0]

    def guessed(self, known: NDArray, y: NDArray, fold: int = 0) -> NDArray:
        """The same for a model that knows only the labels `known`."""
        return self.sums(guessed(self.metric, known, len(y)), y, fold)

    def beats(self, sums: NDArray, rival: NDArray, standard_errors: float) -> bool:
        return bool((rival - sums).sum() > standard_errors * self._spread(rival - sums))

    def difference(self, sums: NDArray) -> Estimate:
        value, margin = sums.sum(), stdtrit(self._count() - 1, 0.975) * self._spread(sums)
        return Estimate(float(value), float(value - margin), float(value + margin))

    def error(self, sums: NDArray) -> Estimate:
        """Fay and Feuer's gamma interval, which allows for skew and for a mistake not yet seen."""
        value, _, high = self.difference(sums)
        share = CRITERIA[self.metric].share
        # A row's rank enters the AUC twice: in its own loss, and in those of the other class.
        variance = ((high - value) / 1.96 * (2 if self.metric == "roc_auc" else 1)) ** 2
        # A loss with no bound has no worst case, so the worst block's excess stands in for it.
        unseen = self.one_row if share else (sums - value * self.shares).max()
        low = _gamma(0.025, value, variance)
        high = _gamma(0.975, value + unseen, variance + unseen**2)
        return Estimate(value, low, min(high, 1) if share else high)

    def _count(self) -> int:
        return max(int(np.count_nonzero(self.shares)), 2)

    def _spread(self, sums: NDArray) -> float:
        squares = np.square(sums - sums.sum() * self.shares).sum()
        return np.sqrt(squares * self._count() / (self._count() - 1))


def _gamma(quantile: float, mean: float, variance: float) -> float:
    shape = mean**2 / variance if mean and variance else 0
    return float(mean * gammaincinv(shape, quantile) / shape) if shape else mean
