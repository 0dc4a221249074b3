"""Choosing λ, the step and c from a sweep: by the best mean over repeats."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from repass.analysis.intervals import EVEN, MIN_REPEATS, ODD, mean, stderr
from repass.experiments.measurements import Sweep

ALL = slice(None)
CHOOSERS = [ALL, EVEN, ODD]  # the repeats on which a choice may be made


class Panel:
    """The errors of one solver, sampling and budget: repeat, c, configuration."""

    def __init__(self, sweep: Sweep, sampling: str, budget: int) -> None:
        row = list(sweep.budgets).index(budget)
        self.sweep, self.budget, self.c = sweep, budget, sweep.c
        self.sizes = sweep.sizes[row]
        self.error = sweep.error[:, list(sweep.samplings).index(sampling), row]
        self.repeats = len(self.error)
        self.usable = np.isfinite(self.error).all(axis=0)  # fits, and never diverged

    def has(self, among: NDArray | bool = True) -> bool:
        """Whether there is anything to choose among these c."""
        return bool((self.usable.any(axis=1) & among).any())

    def means(self, repeats: slice = ALL) -> NDArray:
        """The mean error by c and configuration; inf for those that cannot be chosen."""
        return np.where(self.usable, mean(self.error[repeats]), np.inf)

    def tuned(self, repeats: slice = ALL) -> NDArray:
        """Every repeat's error at each c, with the configuration that is best on `repeats`."""
        best = self.means(repeats).argmin(axis=1)
        errors = self.error[:, np.arange(len(self.c)), best].astype(float)
        return np.where(self.usable.any(axis=1), errors, np.inf)

    def best_c(self, repeats: slice = ALL, among: NDArray | bool = True) -> float:
        return self.c[least(np.where(among, self.means(repeats).min(axis=1), np.inf), self.c)]

    def best(self, repeats: slice = ALL, among: NDArray | bool = True) -> NDArray:
        """Every repeat's error, with the c and configuration that are best on `repeats`."""
        return self.tuned(repeats)[:, list(self.c).index(self.best_c(repeats, among))]

    def fresh(self, repeats: slice) -> NDArray:
        return self.best(repeats, self.c == 1)

    def gain(self, repeats: slice, among: NDArray | bool = True) -> NDArray:
        return self.fresh(repeats) - self.best(repeats, among)

    def cells(self) -> Iterator[dict]:
        """Each c that fits, at its best. Its `errors` are every repeat's, by who chose."""
        lambdas, steps, best = self.sweep.lambdas, self.sweep.steps, self.means().argmin(axis=1)
        choosers = CHOOSERS if self.repeats > 1 else [ALL]
        errors = np.stack([self.tuned(repeats) for repeats in choosers])
        for at in np.flatnonzero(self.sizes):
            cell = {"c": self.c[at], "rows": self.sizes[at], "repeats": self.repeats}
            cell |= {"diverged": (~self.usable[at]).sum(), "lambda_edge": "", "step_edge": ""}
            if self.usable[at].any():
                own, strength, step = errors[..., at], lambdas[best[at]], steps[best[at]]
                cell |= {"errors": own, "error": mean(own[0]), "stderr": float(stderr(own[0]))}
                cell |= {"lambda": strength, "lambda_edge": edge(lambdas, strength)}
                cell |= {"step": step, "step_edge": edge(steps, step)}
            yield cell

    def rivals(self) -> NDArray:
        """The values of c that the data cannot tell from the best, itself included.

        Each is compared with the best by a one-sided paired t test. The best was picked from all
        of them, so the 5% level is shared among the comparisons.
        """
        measured = self.usable.any(axis=1)
        if self.repeats < MIN_REPEATS or measured.sum() == 1:
            return self.c[measured]
        excess = self.tuned()[:, measured] - self.best()[:, None]
        critical = stdtrit(self.repeats - 1, 1 - 0.05 / (measured.sum() - 1))
        return self.c[measured][mean(excess) <= critical * stderr(excess)]


def panels_of(sweeps: dict[str, Sweep]) -> Iterator[tuple[dict, Panel]]:
    """Every panel, with the columns that name it."""
    for solver, both in sweeps.items():
        for output, sweep in both.by_output().items():
            for sampling, budget in product(sweep.samplings.tolist(), sweep.budgets.tolist()):
                keys = {"solver": solver, "sampling": sampling, "output": output, "budget": budget}
                yield keys, Panel(sweep, sampling, budget)


def least(values: NDArray, c: NDArray) -> NDArray:
    """The index of the least value along the last axis. A tie goes to the larger c."""
    descending = np.argsort(-c, kind="stable")
    return descending[values[..., descending].argmin(axis=-1)]


def edge(grid: NDArray, value: float) -> str:
    """Which end of the grid `value` is at, if any, and if the grid has two."""
    return {grid.min(): "low", grid.max(): "high"}.get(value, "") if np.ptp(grid) > 0 else ""


def fresh_budgets(sweep: Sweep) -> list[int]:
    """The budgets where c = 1 fits, in ascending order."""
    return sorted(sweep.budgets[(sweep.sizes[:, sweep.c == 1] > 0).any(axis=1)].tolist())


def fresh_panels(sweep: Sweep | None, sampling: str) -> list[Panel]:
    """A panel for each of those budgets; none if the solver or the sampling was not run."""
    if sweep is None or sampling not in sweep.samplings:
        return []
    return [Panel(sweep, sampling, budget) for budget in fresh_budgets(sweep)]
