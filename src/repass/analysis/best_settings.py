"""advice.csv: the averaging sweep's best setting for each budget, measured on new splits."""

from collections.abc import Callable
from math import nan

import pandas as pd

from repass.analysis.intervals import student
from repass.analysis.strategies import METHOD, best_of, candidates, gain_over
from repass.experiments.measurements import Sweep

WITHIN = 0.01  # of fresh samples' error, relative
COLUMNS = [
    "dataset", "budget", "solver", "sampling", "c", "rows", "lambda", "step",
    "error", "error_low", "error_high", "fresh_solver", "fresh_lambda", "fresh_step",
    "fresh_error", "gain", "gain_low", "gain_high", "helps", "repeats",
    "output", "fresh_output", "rows_needed", "precision", "recall", "auc",
    "sweep_gain", "sweep_gain_low", "sweep_gain_high",
]  # fmt: skip


def best_settings(dataset: str, sweeps: dict[str, Sweep], try_out: Callable) -> pd.DataFrame:
    """One row for each budget where fresh samples fit.

    The sweeps choose the cells. Every error comes from `try_out`, which runs them on new splits.
    """
    by_budget = [cells for cells in candidates(sweeps).values() if cells["fresh"].any()]
    rows = [_chosen(cells) for cells in by_budget]
    if rows:
        chosen = sorted({at for row in rows for at in row["cells"]})
        trials = try_out(pd.concat(by_budget).loc[chosen])
        rows = [row | _measured(*(trials.loc[[at]] for at in row["cells"])) for row in rows]
    return pd.DataFrame(rows, columns=COLUMNS).assign(dataset=dataset)


def _chosen(cells: pd.DataFrame) -> dict:
    """Recycling is chosen only if its gain, cross-fitted over the whole choice, is clear."""
    gain, fresh = gain_over(cells[cells["fresh"]], cells), best_of(cells[cells["fresh"]])
    best = best_of(cells) if gain.low > 0 else fresh
    return {
        "cells": (best.name, fresh.name),
        **best[[*METHOD, "budget", "c", "rows", "lambda", "step"]],
        **fresh[["solver", "output", "lambda", "step"]].add_prefix("fresh_"),
        **gain.named("sweep_gain"),
        "helps": gain.low > 0,
        "rows_needed": cells["rows"][cells["error"] <= (1 + WITHIN) * fresh["error"]].min(),
    }


def _measured(best: pd.DataFrame, fresh: pd.DataFrame) -> dict:
    """Precision and recall pool the repeats, since one may have no row to divide by."""
    errors, fresh_errors, total = best["error"].to_numpy(), fresh["error"].to_numpy(), best.sum()
    return {
        **student(errors).named("error"),
        "fresh_error": fresh_errors.mean(),
        **student(fresh_errors - errors).named("gain"),
        "precision": total["found"] / (total["predicted"] or nan),
        "recall": total["found"] / (total["positives"] or nan),
        "auc": best["auc"].mean(),
        "repeats": len(best),
    }
