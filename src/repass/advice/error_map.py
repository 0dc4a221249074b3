"""The measurements of all splits together, and the choices and intervals that they give."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import gammaincinv, stdtrit
from sklearn.utils import _safe_indexing
from tqdm.auto import tqdm

from repass.advice.measurement import SETTINGS, Measured, measure_errors
from repass.advice.problem import Problem
from repass.analysis.reaching import work_to_reach
from repass.learning.criteria import CRITERIA, constant_error, row_weights
from repass.learning.folds import BLOCKS, Fold

BAR = "Measuring: {percentage:3.0f}%|{bar}| {remaining} left"


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def named(self, name: str) -> dict[str, float]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


class Blocks(NamedTuple):
    """The tested rows, in independent blocks. The intervals are 95% ones."""

    shares: NDArray  # each block's share in the metric
    one_row: float  # the largest share of a row
    metric: str

    def difference(self, sums: NDArray) -> Estimate:
        value, count = float(sums.sum()), max(int(np.count_nonzero(self.shares)), 2)
        spread = np.sqrt(np.square(sums - value * self.shares).sum() * count / (count - 1))
        margin = float(stdtrit(count - 1, 0.975) * spread)
        return Estimate(value, value - margin, value + margin)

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


def _gamma(quantile: float, mean: float, variance: float) -> float:
    shape = mean**2 / variance if mean and variance else 0
    return float(mean * gammaincinv(shape, quantile) / shape) if shape else mean


class Choice(NamedTuple):
    rows: int
    passes: int
    setting: int  # a row of SETTINGS
    sums: NDArray  # each block's loss, under the choice that the other blocks make
    error: Estimate


class ErrorMap(NamedTuple):
    sizes: list[int]  # descending
    measured: Measured  # summed over the splits
    blocks: Blocks
    splits: int
    positives: int  # among the tested rows
    guessing: float  # their error under the best constant

    @property
    def passes(self) -> list[int]:
        return [2**k for k in range(self.measured.losses.shape[1])]

    def at(self, rows: int, passes: int) -> tuple[int, int]:
        return self.sizes.index(rows), self.passes.index(passes)

    def choose(self, *cells: tuple[int, int]) -> Choice:
        """The best setting in any of these cells, each of which is (rows, passes)."""
        losses, tuning = np.concatenate([self.measured.losses[self.at(*c)] for c in cells], axis=2)
        total = tuning.sum(axis=0)
        sums = losses[np.arange(BLOCKS), (total - tuning).argmin(axis=1)]
        cell, setting = divmod(int(total.argmin()), len(SETTINGS))
        return Choice(*cells[cell], setting, sums, self.blocks.error(sums))

    def largest(self) -> Choice:
        """The most passes over the most rows, which is the setting to ship."""
        return self.choose((self.sizes[0], self.passes[-1]))

    def excess(self, choice: Choice, over: Choice) -> Estimate:
        return self.blocks.difference(choice.sums - over.sums)

    def rows_to_reach(self, error: float, passes: int) -> float:
        """Interpolated between the sizes. NaN if no size reaches it."""
        curve = [self.choose((size, passes)).error.value for size in self.sizes[::-1]]
        return float(work_to_reach(np.array(error), np.array(self.sizes[::-1]), np.array(curve)))

    def curve(self, sizes: list[int]) -> pd.DataFrame:
        cells = product(sizes[::-1], self.passes)
        rows = [(*cell, *self.choose(cell).error) for cell in cells]
        return pd.DataFrame(rows, columns=["rows", "passes", "error", "low", "high"])


def block_weights(metric: str, y: NDArray, blocks: NDArray) -> csr_array:
    """[block, row]: what sums the rows' losses into the blocks'."""
    return csr_array((row_weights(metric, y), (blocks, np.arange(len(y)))), (BLOCKS, len(y)))


def map_errors(
    problem: Problem,
    splits: list[Fold],
    blocks: NDArray,
    sizes: Iterable[int],
    rng: Generator,
    n_jobs: int | None,
) -> ErrorMap:
    """The largest size stands for a whole training part, and the others for their share of one."""
    X, y, sizes = problem.X, problem.y, sorted(set(sizes), reverse=True)
    tested = np.concatenate([split.test for split in splits])
    weights = block_weights(problem.metric, y[tested], blocks[tested])
    ends = np.cumsum([len(split.test) for split in splits])
    to_blocks = [
        weights[:, end - len(split.test) : end] for split, end in zip(splits, ends, strict=True)
    ]
    streams, bar = rng.spawn(len(splits)), tqdm(total=len(splits), leave=False, bar_format=BAR)

    def measure(at: int, passes: int | None) -> Measured:
        (train, test), preparation = splits[at], problem.preparation()
        trained = preparation.fit_transform(_safe_indexing(X, train)), y[train]
        held_out = preparation.transform(_safe_indexing(X, test)), y[test]
        heads = [max(round(size / sizes[0] * len(train)), 1) for size in sizes]
        task = problem.model, problem.metric
        measured = measure_errors(
            trained, held_out, to_blocks[at], heads, *task, streams[at], passes
        )
        bar.update()
        return measured

    with bar:
        first = measure(0, None)
        passes = 2 ** (first.losses.shape[1] - 1)
        parallel = Parallel(n_jobs or -1, prefer="threads")
        rest = parallel(delayed(measure)(at, passes) for at in range(1, len(splits)))
    one_row = np.bincount(tested, weights.sum(axis=0)).max()
    return ErrorMap(
        sizes,
        Measured._make(map(sum, zip(first, *rest, strict=True))),
        Blocks(weights.sum(axis=1), one_row, problem.metric),
        len(splits),
        int(np.sum(y[tested] == 1)),
        constant_error(problem.metric, y, y[tested]),
    )
