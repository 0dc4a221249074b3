"""What the article says of the worth of passes. A Series is a row of medians over the datasets."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from repass.analysis.reuse import BEST, LEARNER
from repass.plans.reuse import OPTIMUM, SECOND_ORDER, SGD, WHITENED_OPTIMUM, WHITENED_SGD
from repass.report import folder
from repass.report.folder import Folder
from repass.report.layout import where

FEW = 4  # passes, which language models can repeat at almost no loss
MISS = 2  # the factor by which a prediction must be out, to be named
CELL = ["dataset", "rows"]
LABELS = {SGD: "averaged SGD", BEST: "the best of the solvers"}


class Passes:
    """One learner against its own single pass, from its medians and its rows of reuse.csv."""

    def __init__(self, label: str, medians: pd.DataFrame, cells: pd.DataFrame) -> None:
        self.label, self.most = label, medians.iloc[-1]
        self.few = medians.loc[(medians["passes"] - FEW).abs().idxmin()]
        fewer, more = (where(cells, passes=row["passes"]) for row in (self.few, self.most))
        shares = fewer["worth"] / more["worth"]  # with the same dataset and N
        self.share = _typical(shares)
        self.share_is_bound = _typical(shares * ~more["censored"].astype(bool)) < self.share


class Worth(NamedTuple):
    linear: Passes  # averaged SGD, or else the best of the solvers
    others: list[Passes]  # the extra learners
    cells: pd.DataFrame  # reuse.csv


def worth_in(run: Folder) -> Worth | None:
    cells, every = run.read(folder.REUSE), {}
    medians = run.read(folder.LEARNERS).query("passes > 1")
    for (solver, output), own in medians.groupby(LEARNER, sort=False):
        own_cells = where(cells, solver=solver, output=output).set_index(CELL)
        every[solver, output] = Passes(LABELS.get(solver, run.facts(solver).label), own, own_cells)
    linear = every.get((SGD, "tail")) or every.get((BEST, BEST))
    others = [own for (_, output), own in every.items() if output == "own"]
    return Worth(linear, others, cells) if linear else None


class Ladder:
    def __init__(self, run: Folder, rungs: dict[tuple, pd.Series]) -> None:
        self.averaged = rungs[SGD, "tail", OPTIMUM]
        self.second_order = rungs[SECOND_ORDER, "last", OPTIMUM]
        self.last, self.best = rungs.get((SGD, "last", OPTIMUM)), rungs.get((BEST, BEST, OPTIMUM))
        self.whitened = rungs.get((WHITENED_SGD, "tail", WHITENED_OPTIMUM))
        self.whitened_pass = rungs.get((WHITENED_SGD, "tail", OPTIMUM))
        self.passes_saved = _passes_saved(run)
        plain, self.scores, self.misses = _prediction(run, OPTIMUM)
        white, self.whitened_scores, self.whitened_misses = _prediction(run, WHITENED_OPTIMUM)
        self.both = plain.merge(white, on="dataset", suffixes=("", "_whitened"))


def ladder_in(run: Folder) -> Ladder | None:
    learners = run.read(folder.LADDER_LEARNERS)
    rungs = {(row["solver"], row["output"], row["target"]): row for _, row in learners.iterrows()}
    needed = {(SGD, "tail", OPTIMUM), (SECOND_ORDER, "last", OPTIMUM)}
    return Ladder(run, rungs) if needed <= rungs.keys() else None


def _prediction(run: Folder, target: str) -> tuple[pd.DataFrame, dict, list[str]]:
    """Averaged SGD's row for each dataset, the prediction's scores by statistic, and its misses."""
    medians = where(run.read(folder.LADDER_DATASETS), target=target).dropna(subset="predicted")
    scores = where(run.read(folder.PREDICTION_SCORES), target=target).set_index("statistic")
    return medians, dict(scores.iterrows()), misses(medians)["dataset"].tolist()


def _passes_saved(run: Folder) -> float:
    """Those that averaged SGD takes to match the second-order pass; inf if it ran too few."""
    sgd = where(run.read(folder.REUSE), solver=SGD, output="tail")
    second = where(run.read(folder.SINGLE_PASS), solver=SECOND_ORDER)
    both = sgd.merge(second, on=CELL, suffixes=("", "_second")).set_index(CELL)
    enough = both["passes"].where(both["error"] <= both["error_second"], np.inf)
    return _typical(enough.groupby(CELL).min())


def _typical(by_cell: pd.Series) -> float:
    return by_cell.groupby("dataset").median().median()


def misses(medians: pd.DataFrame) -> pd.DataFrame:
    """A prediction above a lower bound is no known miss."""
    ratio, exact = medians["worth"] / medians["predicted"], ~medians["censored"].astype(bool)
    return medians[(ratio > MISS) | (exact & (ratio < 1 / MISS))]
