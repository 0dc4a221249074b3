"""How well the prediction does across datasets, beside simpler ones."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from repass.analysis.intervals import MIN_REPEATS
from repass.analysis.typical_worth import resamples
from repass.analysis.worth import limits

COLUMNS = ["target", "statistic", "estimate", "low", "high", "datasets"]


def prediction_scores(medians: pd.DataFrame, seed: int) -> pd.DataFrame:
    """From each dataset's measured and predicted worth. The intervals resample the datasets."""
    records = [
        (target, statistic, draws[0], *limits(draws, count), count)
        for target, own in medians.dropna(subset="predicted").groupby("target", sort=False)
        for statistic, draws, count in _statistics(own, seed)
    ]
    return pd.DataFrame(records, columns=COLUMNS)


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
