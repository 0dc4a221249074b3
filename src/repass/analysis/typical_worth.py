"""Each learner's worth over all datasets and sizes, and the curve that it follows."""

from math import inf, nan

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from repass.analysis.intervals import MIN_REPEATS, Interval, percentile_interval
from repass.analysis.reuse import LEARNER

LANGUAGE_MODELS = 15.4  # R, by Muennighoff et al., arXiv:2305.16264
FITTED_RS = np.geomspace(0.01, 1000, 1001)
UNBOUNDED = 1e12  # finite, so that quantiles and logarithms work
COLUMNS = [
    *LEARNER, "passes", "worth", "low", "high", "censored", "cells", "censored_cells",
    "r", "r_low", "r_high", "r_censored", "growth", "growth_low", "growth_high", "repeats",
]  # fmt: skip


def levelling(passes: ArrayLike, r: ArrayLike) -> NDArray:
    """The language models' curve, which starts as the diagonal and levels off at 1 + R."""
    return 1 - np.multiply(r, np.expm1(np.divide(np.subtract(1, passes), r)))


def typical_worths(cells: pd.DataFrame) -> pd.DataFrame:
    """Medians, in which a censored cell counts at its bound. One that rests on a bound is one."""
    records = []
    for learner, own in cells.dropna(subset="worth").groupby(LEARNER, sort=False):
        repeats, by_passes = int(own["repeats"].min()), dict(list(own.groupby("passes")))
        # By passes and resample: with each bound as the worth, and with no limit in its place.
        least, most = (
            np.array([np.median(worths(each), axis=0) for each in by_passes.values()])
            for worths in (_worths, _unbounded_worths)
        )
        ks = np.array([*by_passes])
        fitted = _between(_fitted_r(ks, least), _fitted_r(ks, most), repeats, FITTED_RS[-1])
        shared = dict(zip(LEARNER, learner, strict=True)) | {"repeats": repeats}
        shared |= dict(zip(["r", "r_low", "r_high", "r_censored"], fitted, strict=True))
        for at, (passes, each) in enumerate(by_passes.items()):
            worth = _between(least[at], most[at], repeats, UNBOUNDED / 2)
            records.append(
                shared
                | dict(zip(["worth", "low", "high", "censored"], worth, strict=True))
                | {"passes": passes, "cells": len(each), "censored_cells": each["censored"].sum()}
                | _interval(_growth(each), repeats).named("growth")
            )
    return pd.DataFrame(records, columns=COLUMNS)


def _worths(cells: pd.DataFrame) -> NDArray:
    """By cell: its worth, and then its draws."""
    return np.stack(list(cells["draws"]))


def _unbounded_worths(cells: pd.DataFrame) -> NDArray:
    worths = _worths(cells)
    return np.where(worths >= cells[["bound"]].to_numpy(), UNBOUNDED, worths)


def _between(least: NDArray, most: NDArray, repeats: int, endless: float) -> tuple:
    """An estimate, its limits and whether it is censored, from the least and most it can be."""
    (estimate, low, _), high = _interval(least, repeats), _interval(most, repeats).high
    return estimate, low, inf if high >= endless else high, most[0] > estimate or most[0] >= endless


def _interval(values: NDArray, repeats: int) -> Interval:
    if repeats < MIN_REPEATS or np.isnan(values[0]):
        return Interval(values[0], nan, nan)
    return percentile_interval(values[0], values[1:], repeats)


def _fitted_r(passes: NDArray, medians: NDArray) -> NDArray:
    """By least squares in the logarithm of the worth, for each column of `medians`."""
    curves = np.log(levelling(passes[:, None], FITTED_RS))
    return FITTED_RS[np.square(np.log(medians)[..., None] - curves[:, None]).sum(0).argmin(-1)]


def _growth(cells: pd.DataFrame) -> NDArray:
    """The median factor by which the worth grows as N doubles, between uncensored neighbours."""
    slopes = [
        slope
        for _, own in cells[~cells["censored"]].sort_values("rows").groupby("dataset")
        for slope in np.diff(np.log2(_worths(own)), axis=0)
        / np.diff(np.log2(own[["rows"]]), axis=0)
    ]
    return 2 ** np.median(slopes, axis=0) if slopes else np.array([nan])
