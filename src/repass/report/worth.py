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
    SINGLE_PASS,
    Folder,
)
from repass.report.layout import where

FEW = 4  # passes, which language models can repeat at almost no loss
MISS = 2  # the factor by which a prediction must be out, to be named
CELL = ["dataset", "rows"]
LABELS = {SGD: "averaged SGD", BEST: "the best of the solvers"}


class Passes(NamedTuple):
    """One learner against its own single pass."""

    label: str
    few: pd.Series
    most: pd.Series
    share: float  # the few passes' worth over the most's, with the same dataset and N
    share_is_bound: bool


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
    passes_saved: float  # those that averaged SGD takes to match the second-order pass
    both: pd.DataFrame  # averaged SGD by dataset, with `_whitened` beside each column
    misses: list[str]
    whitened_misses: list[str]


def worth_in(run: Folder) -> Worth | None:
    learners, cells = run.read(LEARNERS).query("passes > 1"), run.read(REUSE)
    every = {}
    for (solver, output), own in learners.groupby(LEARNER, sort=False):
        few, most = own.loc[(own["passes"] - FEW).abs().idxmin()], own.iloc[-1]
        own_cells = where(cells, solver=solver, output=output).set_index(CELL)
        fewer, more = (where(own_cells, passes=row["passes"]) for row in (few, most))
        shares = fewer["worth"] / more["worth"]
        share = _typical(shares)
        is_bound = _typical(shares * ~more["censored"].astype(bool)) < share
        label = LABELS.get(solver, run.facts(solver).label)
        every[solver, output] = Passes(label, few, most, share, is_bound)
    linear = every.get((SGD, "tail")) or every.get((BEST, BEST))
    others = [own for (_, output), own in every.items() if output == "own"]
    return Worth(linear, others, cells) if linear else None


def ladder_in(run: Folder) -> Ladder | None:
    learners, medians = run.read(LADDER_LEARNERS), run.read(LADDER_DATASETS)
    scores = run.read(PREDICTION_SCORES).set_index("statistic")
    rows = {(row["solver"], row["output"], row["target"]): row for _, row in learners.iterrows()}
    if not {(SGD, "tail", OPTIMUM), (SECOND_ORDER, "last", OPTIMUM)} <= rows.keys():
        return None
    predicted = medians.dropna(subset="predicted")
    plain, white = (where(predicted, target=target) for target in (OPTIMUM, WHITENED_OPTIMUM))
    return Ladder(
        last=rows.get((SGD, "last", OPTIMUM)),
        averaged=rows[SGD, "tail", OPTIMUM],
        second_order=rows[SECOND_ORDER, "last", OPTIMUM],
        best=rows.get((BEST, BEST, OPTIMUM)),
        whitened=rows.get((WHITENED_SGD, "tail", WHITENED_OPTIMUM)),
        whitened_pass=rows.get((WHITENED_SGD, "tail", OPTIMUM)),
        scores=dict(where(scores, target=OPTIMUM).iterrows()),
        whitened_scores=dict(where(scores, target=WHITENED_OPTIMUM).iterrows()),
        passes_saved=_passes_saved(run),
        both=plain.merge(white, on="dataset", suffixes=("", "_whitened")),
        misses=misses(plain)["dataset"].tolist(),
        whitened_misses=misses(white)["dataset"].tolist(),
    )


def _passes_saved(run: Folder) -> float:
    """inf if the most passes are typically too few."""
    sgd = where(run.read(REUSE), solver=SGD, output="tail")
    second = where(run.read(SINGLE_PASS), solver=SECOND_ORDER)
    both = sgd.merge(second, on=CELL, suffixes=("", "_second")).set_index(CELL)
    enough = both["passes"].where(both["error"] <= both["error_second"], np.inf)
    return _typical(enough.groupby(CELL).min())


def _typical(by_cell: pd.Series) -> float:
    return by_cell.groupby("dataset").median().median()


def misses(medians: pd.DataFrame) -> pd.DataFrame:
    """A prediction above a lower bound is no known miss."""
    ratio, exact = medians["worth"] / medians["predicted"], ~medians["censored"].astype(bool)
    return medians[(ratio > MISS) | (exact & (ratio < 1 / MISS))]
