"""Means over repeats and their 95% intervals: cross-fitted, or by the bootstrap.

Arrays have the repeat on their first axis. Sums are float64 and use no BLAS, whose threads would
change their order.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf, nan, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, stdtrit

MIN_REPEATS = 8  # with fewer, no interval is given
TAIL = 0.025
EVEN, ODD = slice(0, None, 2), slice(1, None, 2)
FOLDS = ((EVEN, ODD), (ODD, EVEN))  # the repeats that choose, and those that measure
_tail = ContextVar("tail", default=TAIL)


@contextmanager
def simultaneous(count: int) -> Iterator[None]:
    """Within this, intervals are so wide that `count` of them hold together (Bonferroni)."""
    before = _tail.set(TAIL / max(count, 1))
    try:
        yield
    finally:
        _tail.reset(before)


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float

    def named(self, name: str) -> dict[str, float]:
        return dict(zip((name, f"{name}_low", f"{name}_high"), self, strict=True))


class CrossFitted(NamedTuple):
    estimate: float
    stderr: float
    repeats: int

    def interval(self) -> Interval:
        """Student's interval, with the degrees of freedom of the smaller half."""
        if self.repeats < MIN_REPEATS:
            return Interval(self.estimate, nan, nan)
        radius = float(stdtrit(self.repeats // 2 - 1, 1 - _tail.get())) * self.stderr
        return Interval(self.estimate, self.estimate - radius, self.estimate + radius)


def mean(values: NDArray) -> NDArray:
    return values.mean(axis=0, dtype=np.float64)


def stderr(values: NDArray) -> NDArray:
    """The standard error of the mean; NaN for a single repeat."""
    if len(values) < 2:
        return np.full(values.shape[1:], nan)
    return values.std(axis=0, ddof=1, dtype=np.float64) / sqrt(len(values))


def student(values: NDArray) -> Interval:
    """For the mean of repeats that chose nothing, like one half of a cross-fit."""
    return CrossFitted(float(mean(values)), float(stderr(values)), 2 * len(values)).interval()


def halves(values: NDArray) -> tuple[NDArray, NDArray]:
    """Two independent sets of repeats, of the same size."""
    half = len(values) // 2
    return values[:half], values[half : 2 * half]


def cross_fit(measure: Callable[[slice], NDArray], repeats: int) -> CrossFitted:
    """Estimate a mean that depends on a choice, free of the bias that choosing brings.

    `measure(half)` makes its choices on that half of the repeats, and returns one value for every
    repeat. Only the other half's values count. The two folds are dependent, so their standard
    errors are averaged, not divided by a further √2.
    """
    if repeats < 2:
        return CrossFitted(nan, nan, repeats)
    first, second = (measure(choosing)[measuring] for choosing, measuring in FOLDS)
    estimate, spread = (mean(first) + mean(second)) / 2, (stderr(first) + stderr(second)) / 2
    return CrossFitted(float(estimate), float(spread), repeats)


def resampled_means(values: NDArray, resamples: int, seed: int) -> NDArray:
    """The means of bootstrap resamples of the repeats. Equal seeds draw equal resamples.

    An entry that is not finite in every repeat has the mean inf in every resample.
    """
    repeats, random = len(values), np.random.default_rng(seed)
    counts = random.multinomial(repeats, np.full(repeats, 1 / repeats), resamples)
    finite = np.isfinite(values).all(axis=0)
    means = np.full((resamples, *finite.shape), inf)
    columns = np.ascontiguousarray(values[:, finite], dtype=float)
    means[:, finite] = np.einsum("br,rk->bk", counts.astype(float), columns) / repeats
    return means


def percentile_interval(estimate: float, draws: NDArray, repeats: int) -> Interval:
    """The bootstrap's percentile interval, widened as Student's is for a small sample.

    A draw in which the statistic is undefined (NaN) counts against both limits.
    """
    tail = ndtr(sqrt(repeats / (repeats - 1)) * stdtrit(repeats - 1, _tail.get()))
    undefined = np.isnan(draws)
    low = np.quantile(np.where(undefined, -inf, draws), tail, method="lower")
    high = np.quantile(np.where(undefined, inf, draws), 1 - tail, method="higher")
    if np.isinf([low, high]).any():
        return Interval(estimate, -inf, inf)
    return Interval(estimate, float(low), float(high))


def bootstrap(
    statistic: Callable, values: NDArray, resamples: int, seed: int, folds: int = 1
) -> Interval:
    """The interval of `statistic(means)`, which must work along any leading axis of `means`."""
    estimate = float(statistic(mean(values)))
    if len(values) * folds < MIN_REPEATS:  # `values` may be one fold of the repeats
        return Interval(estimate, nan, nan)
    draws = statistic(resampled_means(values, resamples, seed))
    return percentile_interval(estimate, draws, len(values))
