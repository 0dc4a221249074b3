"""advice.csv: the averaging sweep's best setting for each budget, measured on new splits."""

from collections.abc import Callable
from math import isnan, nan

import pandas as pd

from repass.analysis.candidates import METHOD, best_of, candidates, gain_over
from repass.analysis.intervals import mean, student
from repass.experiments.measurements import Setting, Sweep, Trials

WITHIN = 0.01  # of fresh samples' error, relative
COLUMNS = [
    "dataset", "budget", "solver", "sampling", "c", "rows", "lambda", "step",
    "error", "error_low", "error_high", "fresh_solver", "fresh_lambda", "fresh_step",
    "fresh_error", "gain", "gain_low", "gain_high", "helps", "repeats",
    "output", "fresh_output", "rows_needed", "precision", "recall", "auc",
    "sweep_gain", "sweep_gain_low", "sweep_gain_high",
]  # fmt: skip


def best_settings(
    dataset: str, sweeps: dict[str, Sweep], try_out: Callable[[list[Setting]], Trials]
) -> pd.DataFrame:
    """One row for each budget where fresh samples fit.

    The sweeps choose the settings. Every error comes from `try_out`, which runs them on new splits.
    """
    rows: list[dict] = [
        {"dataset": dataset, "budget": budget} | _chosen(cells)
        for budget, cells in candidates(sweeps).items()
        if cells["fresh"].any()
    ]
    if rows:
        settings = list(dict.fromkeys(row[side] for row in rows for side in ("best", "fresh")))
        trials = try_out(settings)
        for row in rows:
            row |= _measured(trials, settings.index(row["best"]), settings.index(row["fresh"]))
    return pd.DataFrame(rows, columns=COLUMNS)


def _chosen(cells: pd.DataFrame) -> dict:
    """Recycling is chosen only if its gain, cross-fitted over the whole choice, is clear."""
    gain, fresh = gain_over(cells[cells["fresh"]], cells), best_of(cells[cells["fresh"]])
    helps = gain.low > 0
    best = best_of(cells) if helps else fresh
    return {
        "best": _setting(best),
        "fresh": _setting(fresh),
        **best[[*METHOD, "c", "rows", "lambda", "step"]],
        **fresh[["solver", "output", "lambda", "step"]].add_prefix("fresh_"),
        **gain.named("sweep_gain"),
        "helps": helps,
        "rows_needed": cells["rows"][cells["error"] <= (1 + WITHIN) * fresh["error"]].min(),
    }


def _setting(cell: pd.Series) -> Setting:
    step = None if isnan(cell["step"]) else cell["step"]
    return Setting._make([*cell[METHOD], *map(int, cell[["rows", "budget"]]), cell["lambda"], step])


def _measured(trials: Trials, best: int, fresh: int) -> dict:
    """Precision and recall pool the repeats, since one may have no row to divide by."""
    errors, found = trials.error.T, trials.found[:, best].sum()
    return {
        **student(errors[best]).named("error"),
        "fresh_error": float(mean(errors[fresh])),
        **student(errors[fresh] - errors[best]).named("gain"),
        "precision": found / (trials.predicted[:, best].sum() or nan),
        "recall": found / (trials.positives.sum() or nan),
        "auc": pd.Series(trials.auc[:, best]).mean(),
        "repeats": len(trials.error),
    }
