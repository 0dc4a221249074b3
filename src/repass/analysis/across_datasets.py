"""The study across its datasets: the medians of the worths, and how well they are predicted.

A censored worth counts at its bound. A median that would rise if it had no bound is censored too.
"""

from collections.abc import Iterator, Sequence
from math import inf

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from repass.analysis.intervals import MIN_REPEATS
from repass.analysis.worth import RESAMPLES, limits

UNBOUNDED = 1e12  # finite, so that quantiles work
MEDIAN = ["worth", "low", "high", "censored", "repeats"]
SPREAD = ["datasets", "resampled", "least", "greatest", "greatest_censored"]
SCORES = ["target", "statistic", "estimate", "low", "high", "datasets"]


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


def prediction_scores(medians: pd.DataFrame, seed: int) -> pd.DataFrame:
    """From each dataset's measured and predicted worth. The intervals resample the datasets."""
    records = [
        (target, statistic, draws[0], *limits(draws, count), count)
        for target, own in medians.dropna(subset="predicted").groupby("target", sort=False)
        for statistic, draws, count in _statistics(own, seed)
    ]
    return pd.DataFrame(records, columns=SCORES)


def _statistics(own: pd.DataFrame, seed: int) -> Iterator[tuple[str, NDArray, int]]:
    """A censored worth is ranked at its bound. Its miss is unknown, so it has none."""
    if len(own) >= MIN_REPEATS:
        chosen = resamples(len(own), seed)
        worth, *rivals = (
            pd.DataFrame(own[key].to_numpy()[chosen]).rank(axis=1)
            for key in ("worth", "predicted", "condition")
        )
        for name, ranks in zip(("rank", "rank_of_condition"), rivals, strict=True):
            yield name, worth.corrwith(ranks, axis=1).to_numpy(), len(own)
    if len(exact := own[~own["censored"]]) >= MIN_REPEATS:
        chosen = resamples(len(exact), seed)
        worth, predicted = (np.log(exact[key].to_numpy())[chosen] for key in ("worth", "predicted"))
        constant = np.median(worth, axis=1, keepdims=True)  # the best, with hindsight
        for name, guess in ("miss", predicted), ("miss_of_constant", constant):
            yield name, np.exp(abs(worth - guess).mean(axis=1)), len(exact)
