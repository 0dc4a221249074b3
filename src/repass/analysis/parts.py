"""wang2016's Figure 1, measured: a model's test error split into three parts."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from repass.analysis.candidates import candidates
from repass.analysis.intervals import mean, stderr
from repass.experiments.measurements import Problem, Sweep

PARTS = ("optimisation", "estimation", "regularisation")
COLUMNS = [
    "dataset", "solver", "output", "budget", "c", "rows", "lambda", "error", "floor",
    *PARTS, *(f"{part}_stderr" for part in PARTS), "repeats",
]  # fmt: skip


def cells_to_split(sweeps: dict[str, Sweep], budget: int) -> pd.DataFrame:
    """The cells with permutation, each at the λ that is best over all the sweep's repeats."""
    return candidates(sweeps)[budget].query("sampling == 'permutation'").sort_index()


def problems_for(cells: pd.DataFrame, sweeps: dict[str, Sweep]) -> set[Problem]:
    """Each cell's own, and the pool's at every λ of the grids."""
    pools = {Problem(0, strength) for sweep in sweeps.values() for strength in sweep.lambdas}
    return pools | set(map(Problem, cells["rows"], cells["lambda"]))


def error_parts(dataset: str, cells: pd.DataFrame, optima: dict[Problem, NDArray]) -> pd.DataFrame:
    """`floor` and the parts add up to `error`. A part with an uncertified optimum is NaN."""
    pools = [errors for problem, errors in sorted(optima.items()) if not problem.rows]
    floor = min(pools, key=lambda errors: np.nan_to_num(errors.mean(), nan=np.inf))
    records = []
    for cell in cells.to_dict("records"):
        own = cell["errors"][0, : len(floor)]
        sample, pool = (optima[Problem(rows, cell["lambda"])] for rows in (cell["rows"], 0))
        for name, part in zip(PARTS, (own - sample, sample - pool, pool - floor), strict=True):
            cell |= {name: float(mean(part)), f"{name}_stderr": float(stderr(part))}
        totals = {"error": own.mean(), "floor": floor.mean(), "repeats": len(floor)}
        records.append(cell | totals | {"dataset": dataset})
    return pd.DataFrame(records, columns=COLUMNS)
