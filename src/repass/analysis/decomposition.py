"""wang2016's Figure 1: the terms of the error bound, at the best λ for each c."""

from math import exp, sqrt

import numpy as np
import pandas as pd
from scipy.optimize import minimize_scalar

OPTIMISATION_ERROR = {
    "sgd": lambda lambda_, c, budget: 1 / (lambda_ * budget),
    "sdca": lambda lambda_, c, budget: exp(-budget / (1 / lambda_ + c * budget)),
}


def decomposition(c: list[float], budget: int, dimension: int, square_norm: float) -> pd.DataFrame:
    """The optimisation, estimation and approximation errors of SGD and SDCA."""
    frame = pd.DataFrame(
        _terms(solver, share, budget, dimension, square_norm)
        for solver in OPTIMISATION_ERROR
        for share in c
    )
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
