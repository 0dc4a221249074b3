"""wang2016's sweep, summarised with the paper's own selection: the best mean over all repeats."""

from math import nan

import numpy as np
import pandas as pd

from repass.analysis.intervals import MIN_REPEATS, mean, resampled_means
from repass.analysis.reaching import work_to_reach
from repass.analysis.selection import Panel, fresh_budgets, least, panels_of
from repass.experiments.measurements import Sweep
from repass.plans.seeds import seed_for

KEYS = ["dataset", "solver", "sampling"]
CURVES = [
    *KEYS, "output", "budget", "c", "rows", "error", "stderr", "lambda", "step", "lambda_edge",
    "step_edge", "diverged", "repeats",
]  # fmt: skip
OPTIMA = [
    *KEYS, "budget", "c", "c_low", "c_high", "error", "stderr", "fresh_error", "fresh_stderr",
    "lambda", "step", "complete", "in_figure2", "repeats",
]  # fmt: skip
TARGETS = [*KEYS, "target_budget", "target", "c", "budget", "budget_stderr", "best"]

STDERR_RESAMPLES = 400  # gives a standard error to about 4%


def curves(dataset: str, sweeps: dict[str, Sweep], columns: list[str] = CURVES) -> pd.DataFrame:
    """The error of each output at each budget and c, with the best λ and step."""
    cells = [keys | cell for keys, panel in panels_of(sweeps) for cell in panel.cells()]
    return pd.DataFrame(cells, columns=columns).assign(dataset=dataset)


def optima(dataset: str, sweeps: dict[str, Sweep], figure2_budget: int) -> pd.DataFrame:
    """The best c at each budget, and the range of c that the data cannot tell from it."""
    records = []
    for keys, panel in panels_of(sweeps):
        if not panel.has():
            continue
        cells, rivals = {cell["c"]: cell for cell in panel.cells()}, panel.rivals()
        record = keys | cells[panel.best_c()] | {"c_low": rivals.min(), "c_high": rivals.max()}
        record |= {f"fresh_{key}": value for key, value in cells.get(1, {}).items()}
        record["complete"] = bool(panel.sizes.all())
        record["in_figure2"] = panel.budget == _shown_budget(panel.sweep, figure2_budget)
        records.append(record)
    return pd.DataFrame(records, columns=OPTIMA).assign(dataset=dataset)


def targets(dataset: str, sweeps: dict[str, Sweep], seed: int) -> pd.DataFrame:
    """The least budget with which each c matches the error of c = 1 at a larger budget."""
    records = []
    for solver, sweep in sweeps.items():
        budgets = np.sort(sweep.budgets)
        for sampling in sweep.samplings.tolist():
            errors = np.stack([Panel(sweep, sampling, t).tuned() for t in budgets], axis=-1)
            means = mean(errors)  # c, budget
            stream = seed_for(seed, "targets", dataset, solver, sampling)
            draws = resampled_means(errors, STDERR_RESAMPLES, stream)
            for target_budget in fresh_budgets(sweep)[-3:]:
                fresh = list(sweep.c).index(1), list(budgets).index(target_budget)
                if np.isinf(means[fresh]):
                    continue
                needed = work_to_reach(means[fresh], budgets, means)
                redrawn = work_to_reach(draws[:, *fresh, None], budgets, draws)
                spread = pd.DataFrame(redrawn).std().to_numpy()  # of the draws that reach it
                spread = np.where(np.isnan(needed) | (len(errors) < MIN_REPEATS), nan, spread)
                best = least(np.nan_to_num(needed, nan=np.inf), sweep.c)
                keys = dataset, solver, sampling, target_budget, means[fresh]
                for at, c in enumerate(sweep.c):
                    records.append((*keys, c, needed[at], spread[at], at == best))
    return pd.DataFrame(records, columns=TARGETS)


def _shown_budget(sweep: Sweep, limit: int) -> int:
    """The largest budget up to `limit` where the largest c fits, or else the nearest thing."""
    fits = sweep.sizes[:, sweep.c.argmax()] > 0
    budgets = sweep.budgets[fits if fits.any() else sweep.sizes.any(axis=1)]
    return max(budgets[budgets <= limit], default=budgets.min())
