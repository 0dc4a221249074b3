"""What a run over N rows is worth: the fresh rows that one pass needs to match it, over N.

A cell is a number of rows and a number of passes. An axis of draws has the estimate first, and then
its bootstrap resamples.
"""

from collections.abc import Iterator
from math import inf, nan
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import isotonic_regression

from repass.analysis.intervals import FOLDS, MIN_REPEATS, mean, percentile_interval, resampled_means
from repass.analysis.reaching import work_to_reach

RESAMPLES = 1000


def limits(draws: NDArray, count: int) -> tuple[float, float]:
    """The interval of an estimate from `count` repeats or datasets."""
    if count < MIN_REPEATS:
        return nan, nan
    return percentile_interval(draws[0], draws[1:], count)[1:]


class Tuned:
    """A learner's cells, in ascending order of rows, each with its best configuration."""

    def __init__(self, rows: NDArray, passes: NDArray, losses: NDArray, seed: int) -> None:
        """From losses[repeat, cell, configuration]. Equal seeds give equal resamples."""
        self.rows, self.passes, self.repeats = rows, passes, len(losses)
        self.best = _best(losses, slice(None))  # by cell, as all the repeats would choose
        # Each repeat is measured with the configuration that the other half of them chose.
        fair, cells = np.empty(losses.shape[:2]), np.arange(losses.shape[1])
        for choosing, measuring in FOLDS if self.repeats > 1 else [(slice(None),) * 2]:
            fair[measuring] = losses[measuring][:, cells, _best(losses, choosing)]
        fair[:, ~np.isfinite(losses).all(axis=0).any(axis=-1)] = inf  # every one diverged
        self.losses = fair  # repeat, cell
        self.means = np.vstack([mean(fair), resampled_means(fair, RESAMPLES, seed)])  # draw, cell


def _best(losses: NDArray, repeats: slice) -> NDArray:
    """A configuration that diverged in any repeat loses its cell."""
    return np.where(np.isfinite(losses).all(axis=0), mean(losses[repeats]), inf).argmin(axis=-1)


class Worth(NamedTuple):
    worth: float  # NaN if it is not determined, and so are its limits
    low: float  # 0 if the interval reaches the curve's start
    high: float  # inf if it reaches the curve's end
    censored: bool  # the curve ends above the target, so the worth is at least this
    at_most: bool  # the curve starts below the target
    draws: NDArray  # even where the worth is not determined
    bound: float  # the curve's end, at which the draws stop


class SinglePass:
    """The falling curve through a learner's cells of one pass, apart from those that diverged."""

    def __init__(self, learner: Tuned) -> None:
        self.cells = np.flatnonzero((learner.passes == 1) & np.isfinite(learner.means[0]))
        self.rows, self.means = learner.rows[self.cells], learner.means[:, self.cells]
        self.fitted = np.array([isotonic_regression(m, increasing=False).x for m in self.means])
        self.repeats = learner.repeats

    def worth(self, target: NDArray, rows: int) -> Worth:
        """Of any learner's run over one of `self.rows`, from the draws of its mean loss."""
        at = self.rows.tolist().index(rows)
        # Both runs have the same rows, so their difference is less noisy than either loss.
        level = self.fitted[:, at] + (target - self.means[:, at])
        draws = self._rows_to_reach(level, rows) / rows
        least, most = self.rows[0] / rows, self.rows[-1] / rows
        low, high = limits(draws, self.repeats)
        low, high = 0 if low <= least else low, inf if high >= most else high
        if (low <= 1 and high == inf) or self._is_flat(target):  # the first: flat from `rows` on
            return Worth(nan, nan, nan, False, False, draws, most)
        at_most = bool(level[0] > self.fitted[0, 0])
        return Worth(draws[0], low, high, bool(draws[0] >= most), at_most, draws, most)

    def _rows_to_reach(self, level: NDArray, rows: int) -> NDArray:
        """On a flat stretch, as near to `rows` as can be. A level beyond an end gets that end."""
        sizes, fitted = self.rows, self.fitted
        least = np.nan_to_num(work_to_reach(level, sizes, fitted), nan=sizes[-1])
        most = np.nan_to_num(work_to_reach(-level, sizes[::-1], -fitted[:, ::-1]), nan=sizes[0])
        return np.where(level < fitted[:, -1], sizes[-1], np.clip(rows, least, most))

    def _is_flat(self, target: NDArray) -> bool:
        """Whether the curve has no downward trend, unless all of it lies above the target."""
        logs = np.log(self.rows)
        fall = ((self.means - self.means[:, :1]) * (logs.mean() - logs)).sum(axis=1)
        return not (self._is_positive(fall) or all(map(self._is_positive, self.means.T - target)))

    def _is_positive(self, draws: NDArray) -> bool:
        """Measurably, if there are the repeats to tell."""
        low, _ = limits(draws, self.repeats)
        return draws[0] > 0 if np.isnan(low) else low > 0


def own_worths(learner: Tuned, single: SinglePass) -> Iterator[tuple[int, Worth]]:
    """Each cell at the sizes that were reused, with its worth against the learner's single pass."""
    sizes = np.intersect1d(learner.rows[learner.passes > 1], single.rows)
    for cell in np.flatnonzero(np.isin(learner.rows, sizes) & np.isfinite(learner.means[0])):
        found = single.worth(learner.means[:, cell], learner.rows[cell])
        if learner.passes[cell] == 1:  # by definition, even on a flat curve
            found = found._replace(worth=1.0, low=1.0, high=1.0)
        yield int(cell), found
