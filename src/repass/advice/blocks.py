"""Intervals, from the spread of the loss between independent blocks of the tested rows."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import gammaincinv, stdtrit

from repass.analysis.intervals import Interval
from repass.learning.criteria import CRITERIA, guessed, row_losses, row_weights
from repass.learning.folds import BLOCKS


class Blocks:
    """`tests` has each fold's tested rows, and `blocks` the block of every row."""

    def __init__(self, metric: str, y: NDArray, tests: list[NDArray], blocks: NDArray) -> None:
        tested = np.concatenate(tests)
        shares = row_weights(metric, y[tested])
        self.metric, self.shares = metric, np.bincount(blocks[tested], shares, BLOCKS)
        self.one_row = np.bincount(tested, shares).max()  # the largest share of a row
        ends = np.cumsum([len(test) for test in tests[:-1]], dtype=int)
        self.weights = [  # for each fold, what sums its rows' losses into the blocks'
            csr_array((own, (blocks[test], np.arange(len(test)))), (BLOCKS, len(test)))
            for own, test in zip(np.split(shares, ends), tests, strict=True)
        ]
        guesses = np.split(guessed(metric, y[tested]), ends)
        self.guessing = np.sum([self.sums(guesses[at], y[t], at) for at, t in enumerate(tests)], 0)

    def sums(self, scores: NDArray, y: NDArray, fold: int = 0) -> NDArray:
        """Each block's loss, from one model's scores[row, output] in one fold."""
        return self.weights[fold] @ row_losses(self.metric, scores[:, :, None], y)[0, :, 0]

    def beats(self, sums: NDArray, rival: NDArray, standard_errors: float) -> bool:
        return bool((rival - sums).sum() > standard_errors * self._spread(rival - sums))

    def difference(self, sums: NDArray) -> Interval:
        value, margin = sums.sum(), stdtrit(self._count() - 1, 0.975) * self._spread(sums)
        return Interval(float(value), float(value - margin), float(value + margin))

    def error(self, sums: NDArray) -> Interval:
        """Fay and Feuer's gamma interval, which allows for skew and for a mistake not yet seen."""
        value, _, high = self.difference(sums)
        share = CRITERIA[self.metric].share
        # A row's rank enters the AUC twice: in its own loss, and in those of the other class.
        variance = ((high - value) / 1.96 * (2 if self.metric == "roc_auc" else 1)) ** 2
        # A loss with no bound has no worst case, so the worst block's excess stands in for it.
        unseen = self.one_row if share else (sums - value * self.shares).max()
        low = _gamma(0.025, value, variance)
        high = _gamma(0.975, value + unseen, variance + unseen**2)
        return Interval(value, low, min(high, 1) if share else high)

    def _count(self) -> int:
        return max(int(np.count_nonzero(self.shares)), 2)

    def _spread(self, sums: NDArray) -> float:
        squares = np.square(sums - sums.sum() * self.shares).sum()
        return np.sqrt(squares * self._count() / (self._count() - 1))


def _gamma(quantile: float, mean: float, variance: float) -> float:
    shape = mean**2 / variance if mean and variance else 0
    return float(mean * gammaincinv(shape, quantile) / shape) if shape else mean
