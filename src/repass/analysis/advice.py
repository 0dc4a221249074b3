"""What to run for a given budget, and how much it gains over fresh samples."""

import pandas as pd

from repass.analysis.intervals import cross_fit
from repass.analysis.selection import ALL, Choice, Panel, fresh_budgets
from repass.experiments.measurements import Sweep

COLUMNS = [
    "dataset", "budget", "solver", "sampling", "c", "rows", "lambda", "step",
    "error", "error_low", "error_high", "fresh_solver", "fresh_lambda", "fresh_step",
    "fresh_error", "gain", "gain_low", "gain_high", "helps", "repeats",
]  # fmt: skip


def advise(dataset: str, sweeps: dict[str, Sweep]) -> pd.DataFrame:
    """One row for each budget where c = 1 with permutation fits.

    The advice is chosen on all repeats. Its error and gain are cross-fitted over the whole choice:
    solver, sampling, c, λ and step.
    """
    budgets = sorted({budget for sweep in sweeps.values() for budget in fresh_budgets(sweep)})
    rows = [_advice(sweeps, budget) for budget in budgets]
    return pd.DataFrame([(dataset, *row) for row in rows if row], columns=COLUMNS)


def _advice(sweeps: dict[str, Sweep], budget: int) -> tuple | None:
    panels = {
        (solver, sampling): Panel(sweep, sampling, budget)
        for solver, sweep in sweeps.items()
        for sampling in sweep.samplings.tolist()
    }
    baselines = [
        solver
        for (solver, sampling), panel in panels.items()
        if sampling == "permutation" and panel.has(panel.c == 1)
    ]
    if not baselines:
        return None

    def fresh(repeats: slice) -> tuple[str, Choice]:
        choices = [(solver, panels[solver, "permutation"].fresh(repeats)) for solver in baselines]
        return min(choices, key=lambda entry: entry[1].mean)

    def best(repeats: slice) -> tuple[tuple[str, str], Choice]:
        solver, baseline = fresh(repeats)
        choices = [((solver, "permutation"), baseline)]  # first, so that it wins a tie
        choices += [(key, panel.best(repeats)) for key, panel in panels.items()]
        return min(choices, key=lambda entry: entry[1].mean)

    (solver, sampling), choice = best(ALL)
    fresh_solver, baseline = fresh(ALL)
    panel = panels[solver, sampling]
    error = cross_fit(lambda half: best(half)[1].errors, panel.repeats)
    fresh_error = cross_fit(lambda half: fresh(half)[1].errors, panel.repeats)
    gain = cross_fit(lambda half: fresh(half)[1].errors - best(half)[1].errors, panel.repeats)
    return (
        *(budget, solver, sampling, panel.c[choice.at], panel.sizes[choice.at]),
        *_configuration(sweeps[solver], choice),
        *error.interval(),
        *(fresh_solver, *_configuration(sweeps[fresh_solver], baseline), fresh_error.estimate),
        *gain.interval(),
        *(gain.interval().low > 0, panel.repeats),
    )


def _configuration(sweep: Sweep, choice: Choice) -> tuple[float, float]:
    return sweep.lambdas[choice.configuration], sweep.steps[choice.configuration]
