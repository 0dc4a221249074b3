"""Medians of worths: over each dataset's sizes, and then over the datasets.

A censored worth counts at its bound. A median that would rise if it had no bound is censored too.
"""

from collections.abc import Sequence
from math import inf

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from repass.analysis.worth import RESAMPLES, limits

UNBOUNDED = 1e12  # finite, so that quantiles work
MEDIAN = ["worth", "low", "high", "censored", "repeats"]
SPREAD = ["datasets", "resampled", "least", "greatest", "greatest_censored"]


def by_dataset(cells: pd.DataFrame, keys: list[str], beside: Sequence[str] = ()) -> pd.DataFrame:
    """The intervals resample the repeats. The columns `beside` get plain medians."""
    records = []
    for name, own in cells.dropna(subset="worth").groupby(["dataset", *keys], sort=False):
        draws, repeats = np.stack(list(own["draws"])), own["repeats"].min()
        unbounded = np.where(draws >= own[["bound"]].to_numpy(), UNBOUNDED, draws)
        least, most = np.median(draws, axis=0), np.median(unbounded, axis=0)
        others = own[[*beside]].median()
        records.append([*name, *_between(least, most, repeats), repeats, most[0], *others])
    return pd.DataFrame(records, columns=["dataset", *keys, *MEDIAN, "unbounded", *beside])


def over_datasets(medians: pd.DataFrame, keys: list[str], seed: int) -> pd.DataFrame:
    """The intervals resample the datasets, unless there is only one."""
    records = []
    for name, own in medians.groupby(keys):
        worths, chosen = own["worth"].to_numpy(), resamples(len(own), seed)
        least, most = (np.median(own[key].to_numpy()[chosen], 1) for key in ("worth", "unbounded"))
        median, resampled = [*_between(least, most, len(own)), own["repeats"].min()], "datasets"
        if len(own) == 1:
            median, resampled = own[MEDIAN].iloc[0].tolist(), "repeats"
        spread = len(own), resampled, worths.min(), worths.max(), own["censored"].any()
        records.append([*name, *median, *spread])
    return pd.DataFrame(records, columns=[*keys, *MEDIAN, *SPREAD])


def resamples(count: int, seed: int) -> NDArray:
    """Positions by draw: all of them once, and then the bootstrap's."""
    drawn = np.random.default_rng(seed).integers(count, size=(RESAMPLES, count))
    return np.vstack([np.arange(count), drawn])


def _between(least: NDArray, most: NDArray, count: int) -> tuple[float, float, float, bool]:
    """An estimate, its limits and whether it is censored, from the least and most it can be."""
    (low, _), (_, high) = limits(least, count), limits(most, count)
    endless = high > np.sqrt(UNBOUNDED)  # a median of medians may hold a fraction of it
    return least[0], low, inf if endless else high, most[0] > least[0]
