"""What the article says of the worth of passes. A Series is a row of medians over the datasets."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from repass.analysis.reuse import BEST, LEARNER
from repass.plans.reuse import OPTIMUM, SECOND_ORDER, SGD, WHITENED_OPTIMUM, WHITENED_SGD
from repass.report.folder import (
    LADDER_DATASETS,
    LADDER_LEARNERS,
    LEARNERS,
    PREDICTION_SCORES,
    REUSE,
    Folder,
)
from repass.report.layout import where

FEW = 4  # passes, which language models can repeat at almost no loss
MISS = 2  # the factor by which a prediction must be out, to be named


class Passes(NamedTuple):
    """One learner against its own single pass."""

    label: str
    few: pd.Series
    most: pd.Series
    share: float  # the few passes' worth over the most's, within cells; at most this, if censored


class Worth(NamedTuple):
    linear: Passes  # averaged SGD, or else the best of the solvers
    others: list[Passes]  # the extra learners
    cells: pd.DataFrame  # reuse.csv


class Ladder(NamedTuple):
    last: pd.Series | None
    averaged: pd.Series
    second_order: pd.Series
    best: pd.Series | None
    whitened: pd.Series | None  # against the optimum of the whitened rows
    whitened_pass: pd.Series | None  # against the same optimum as the others
    scores: dict[str, pd.Series]  # of the prediction, by statistic
    whitened_scores: dict[str, pd.Series]
    both: pd.DataFrame  # averaged SGD by dataset, with `_whitened` beside each column
    misses: list[str]
    whitened_misses: list[str]


def worth_in(run: Folder) -> Worth | None:
    learners, cells = run.read(LEARNERS).query("passes > 1"), run.read(REUSE)
    every = {}
    for (solver, output), own in learners.groupby(LEARNER, sort=False):
        few, most = own.loc[(own["passes"] - FEW).abs().idxmin()], own.iloc[-1]
        worths = where(cells, solver=solver, output=output).set_index(["passes", "dataset", "rows"])
        shares = worths["worth"][few["passes"]] / worths["worth"][most["passes"]]
        share = shares.groupby("dataset").median().median()
        every[solver, output] = Passes(run.facts(solver).label, few, most, share)
    linear = every.get((SGD, "tail")) or every.get((BEST, BEST))
    others = [own for (_, output), own in every.items() if output == "own"]
    return Worth(linear, others, cells) if linear else None


def ladder_in(run: Folder) -> Ladder | None:
    learners, medians, scores = map(run.read, (LADDER_LEARNERS, LADDER_DATASETS, PREDICTION_SCORES))
    rows = {(row["solver"], row["output"], row["target"]): row for _, row in learners.iterrows()}
    if not {(SGD, "tail", OPTIMUM), (SECOND_ORDER, "last", OPTIMUM)} <= rows.keys():
        return None
    targets, predicted = (OPTIMUM, WHITENED_OPTIMUM), medians.dropna(subset="predicted")
    plain, white = (where(predicted, target=target) for target in targets)
    plain_scores, white_scores = (
        dict(where(scores, target=target).set_index("statistic").iterrows()) for target in targets
    )
    return Ladder(
        last=rows.get((SGD, "last", OPTIMUM)),
        averaged=rows[SGD, "tail", OPTIMUM],
        second_order=rows[SECOND_ORDER, "last", OPTIMUM],
        best=rows.get((BEST, BEST, OPTIMUM)),
        whitened=rows.get((WHITENED_SGD, "tail", WHITENED_OPTIMUM)),
        whitened_pass=rows.get((WHITENED_SGD, "tail", OPTIMUM)),
        scores=plain_scores,
        whitened_scores=white_scores,
        both=plain.merge(white, on="dataset", suffixes=("", "_whitened")),
        misses=misses(plain)["dataset"].tolist(),
        whitened_misses=misses(white)["dataset"].tolist(),
    )


def misses(medians: pd.DataFrame) -> pd.DataFrame:
    """A prediction above a lower bound is no known miss."""
    ratio = (medians["worth"] / medians["predicted"]).to_numpy(float)
    return medians[(ratio > MISS) | ((ratio < 1 / MISS) & ~medians["censored"].to_numpy(np.bool))]
