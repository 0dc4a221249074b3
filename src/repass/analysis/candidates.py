"""Choosing among all the solvers, samplings, outputs and values of c at one budget."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from repass.analysis.intervals import Interval, cross_fit
from repass.analysis.recycling import CURVES, curves
from repass.analysis.selection import CHOOSERS
from repass.experiments.measurements import Sweep

METHOD = ["solver", "sampling", "output"]


def candidates(sweeps: dict[str, Sweep]) -> dict[int, pd.DataFrame]:
    """By budget, ascending: the tuned cells, in the order that settles a tie.

    That is `fresh` samples first, and then the larger c. A growing sample of over half the budget
    is never used up, so it only repeats the cell at a half, and is left out.
    """
    cells = curves("", sweeps, [*CURVES, "errors"]).dropna(subset="error")
    cells = cells.query("sampling != 'growing' or c <= 0.5")
    cells = cells.assign(fresh=cells.eval("c == 1 and sampling == 'permutation'"))
    cells = cells.sort_values(["fresh", "c"], ascending=False, kind="stable")
    budgets = next(iter(sweeps.values())).budgets.tolist()
    return {budget: cells[cells["budget"] == budget] for budget in sorted(budgets)}


def best_of(cells: pd.DataFrame) -> pd.Series:
    return cells.loc[cells["error"].idxmin()]


def errors_of_best(cells: pd.DataFrame, half: slice) -> NDArray:
    """Every repeat's error, with the cell, λ and step that are best on `half`."""
    errors = np.stack(cells["errors"])[:, CHOOSERS.index(half)]
    return errors[errors[:, half].mean(axis=1).argmin()]


def gain_over(baselines: pd.DataFrame, cells: pd.DataFrame) -> Interval:
    """With the best of each side chosen on one half, and measured on the other."""
    return cross_fit(
        lambda half: errors_of_best(baselines, half) - errors_of_best(cells, half),
        cells["repeats"].iloc[0],
    ).interval()
