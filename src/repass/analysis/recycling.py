"""wang2016's sweep, summarised with the paper's own selection: the best mean over all repeats."""

from collections.abc import Iterator
from math import nan

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from repass.analysis.intervals import MIN_REPEATS, mean, resampled_means, stderr
from repass.analysis.reaching import work_to_reach
from repass.analysis.selection import Panel, edge, fresh_budgets, least
from repass.experiments.measurements import Sweep
from repass.plans.seeds import seed_for

KEYS = ["dataset", "solver", "sampling"]
CURVES = [
    *KEYS, "budget", "c", "rows", "error", "stderr", "lambda", "step", "lambda_edge", "step_edge",
    "diverged", "repeats",
]  # fmt: skip
OPTIMA = [
    *KEYS, "budget", "c", "c_low", "c_high", "error", "stderr", "fresh_error", "fresh_stderr",
    "lambda", "step", "complete", "in_figure2", "repeats",
]  # fmt: skip
TARGETS = [*KEYS, "target_budget", "target", "c", "budget", "budget_stderr", "best"]

STDERR_RESAMPLES = 400  # gives a standard error to about 4%


def curves(dataset: str, sweeps: dict[str, Sweep]) -> pd.DataFrame:
    """The error at each budget and c, with the best λ and step."""
    records = []
    for keys, sweep, panel in _panels(dataset, sweeps):
        best = panel.means().argmin(axis=1)
        errors = panel.tuned()
        for at in np.flatnonzero(panel.sizes):
            record = keys | {"c": sweep.c[at], "rows": panel.sizes[at], "repeats": panel.repeats}
            record |= {"diverged": (~panel.usable[at]).sum(), "lambda_edge": "", "step_edge": ""}
            if panel.usable[at].any():
                record |= _error(errors[:, at]) | _configuration(sweep, best[at])
                record["lambda_edge"] = edge(sweep.lambdas, record["lambda"])
                record["step_edge"] = edge(sweep.steps, record["step"])
            records.append(record)
    return pd.DataFrame(records, columns=CURVES)


def optima(dataset: str, sweeps: dict[str, Sweep], figure2_budget: int) -> pd.DataFrame:
    """The best c at each budget, and the range of c that the data cannot tell from it."""
    records = []
    for keys, sweep, panel in _panels(dataset, sweeps):
        if not panel.has():
            continue
        best, rivals = panel.best(), panel.rivals()
        record = keys | _error(best.errors) | _configuration(sweep, best.configuration)
        record |= {"c": sweep.c[best.at], "c_low": rivals.min(), "c_high": rivals.max()}
        if panel.has(sweep.c == 1):
            record |= _error(panel.fresh().errors, "fresh_")
        record["complete"] = bool(panel.sizes.all())
        record["in_figure2"] = keys["budget"] == _shown_budget(sweep, figure2_budget)
        records.append(record | {"repeats": panel.repeats})
    return pd.DataFrame(records, columns=OPTIMA)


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
                records += [
                    (*keys, c, needed[at], spread[at], at == best) for at, c in enumerate(sweep.c)
                ]
    return pd.DataFrame(records, columns=TARGETS)


def _panels(dataset: str, sweeps: dict[str, Sweep]) -> Iterator[tuple[dict, Sweep, Panel]]:
    for solver, sweep in sweeps.items():
        for sampling in sweep.samplings.tolist():
            for budget in sweep.budgets.tolist():
                keys = {"dataset": dataset, "solver": solver, "sampling": sampling}
                yield keys | {"budget": budget}, sweep, Panel(sweep, sampling, budget)


def _error(errors: NDArray, prefix: str = "") -> dict:
    return {f"{prefix}error": float(mean(errors)), f"{prefix}stderr": float(stderr(errors))}


def _configuration(sweep: Sweep, index: int) -> dict:
    return {"lambda": sweep.lambdas[index], "step": sweep.steps[index]}


def _shown_budget(sweep: Sweep, limit: int) -> int:
    """The largest budget up to `limit` where the largest c fits, or else the nearest thing."""
    fits = sweep.sizes[:, sweep.c.argmax()] > 0
    budgets = sweep.budgets[fits if fits.any() else sweep.sizes.any(axis=1)]
    return max(budgets[budgets <= limit], default=budgets.min())
