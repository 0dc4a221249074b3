"""wang2016's Figure 1: the terms of its error bound, and three parts of the measured error."""

from itertools import product
from math import exp, sqrt

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar

from repass.analysis.intervals import mean, stderr
from repass.analysis.strategies import candidates
from repass.experiments.measurements import Sweep

OPTIMISATION_ERROR = {
    "sgd": lambda lambda_, c, budget: 1 / (lambda_ * budget),
    "sdca": lambda lambda_, c, budget: exp(-budget / (1 / lambda_ + c * budget)),
}
PARTS = ("optimisation", "estimation", "regularisation")
COLUMNS = [
    "dataset", "solver", "output", "budget", "c", "rows", "lambda", "error", "floor",
    *PARTS, *(f"{part}_stderr" for part in PARTS), "repeats",
]  # fmt: skip


def decomposition(c: list[float], budget: int, dimension: int, square_norm: float) -> pd.DataFrame:
    """The optimisation, estimation and approximation errors of SGD and SDCA."""
    cases = product(OPTIMISATION_ERROR, c)
    frame = pd.DataFrame(_terms(solver, at, budget, dimension, square_norm) for solver, at in cases)
    frame["total"] = frame["optimisation"] + frame["estimation"] + frame["approximation"]
    frame["best"] = frame.index.isin(frame.groupby("solver")["total"].idxmin())
    return frame


def _terms(solver: str, c: float, budget: int, dimension: int, square_norm: float) -> dict:
    optimisation = OPTIMISATION_ERROR[solver]

    def bound(log_lambda: float) -> float:
        return optimisation(exp(log_lambda), c, budget) + exp(log_lambda) * square_norm / 2

    # SDCA's bound has a plateau as λ → 0, so a scan finds the basin first.
    start = min(np.arange(-50, 10, 0.25), key=bound)
    found = minimize_scalar(bound, bounds=(start - 0.25, start + 0.25), options={"xatol": 1e-9})
    lambda_ = float(f"{exp(found.x):.5g}")  # the minimum is too flat to fix more digits
    return {
        "solver": solver,
        "c": c,
        "lambda": lambda_,
        "optimisation": optimisation(lambda_, c, budget),
        "estimation": sqrt(dimension / (c * budget)),
        "approximation": lambda_ * square_norm / 2,
    }


def cells_to_split(sweeps: dict[str, Sweep], budget: int) -> pd.DataFrame:
    """The cells with permutation, each at the λ that is best over all the sweep's repeats."""
    return candidates(sweeps)[budget].query("sampling == 'permutation'").sort_index()


def lambdas_for(cells: pd.DataFrame, sweeps: dict[str, Sweep]) -> dict[int, list]:
    """The λ to solve for, by sample size. Size 0 is the whole pool, which gets every λ."""
    every = {strength for sweep in sweeps.values() for strength in sweep.lambdas}
    by_rows = {0: every} | dict(list(cells.groupby("rows")["lambda"]))
    return {rows: sorted(set(own)) for rows, own in by_rows.items()}


def error_parts(dataset: str, cells: pd.DataFrame, optima: dict[tuple, NDArray]) -> pd.DataFrame:
    """`floor` and the parts add up to `error`. A part with an uncertified optimum is NaN."""
    pools = [errors for (rows, _), errors in optima.items() if not rows]
    floor = min(pools, key=lambda errors: np.nan_to_num(errors.mean(), nan=np.inf))
    records = []
    for cell in cells.to_dict("records"):
        own = cell["errors"][0, : len(floor)]
        sample, pool = (optima[rows, cell["lambda"]] for rows in (cell["rows"], 0))
        for name, part in zip(PARTS, (own - sample, sample - pool, pool - floor), strict=True):
            cell |= {name: float(mean(part)), f"{name}_stderr": float(stderr(part))}
        totals = {"error": own.mean(), "floor": floor.mean(), "repeats": len(floor)}
        records.append(cell | totals | {"dataset": dataset})
    return pd.DataFrame(records, columns=COLUMNS)
