"""The settings that fit a user's data, for `repass study`."""

import math
from collections.abc import Sequence

from repass.data.split import pool_size
from repass.errors import InputError
from repass.plans.kinds import LARGEST_BUDGET, MOST_REPEATS
from repass.plans.worth import fitting_rows
from repass.settings.model import Settings
from repass.settings.overlays import DEFAULTS, Overlay, layered, preset_files
from repass.solvers.metrics import METRICS

BUDGETS = 6  # at most, each half the next
SMALLEST_BUDGET = 40  # gives every c a sample of its own
LEAST_ROWS = 10
LARGEST_POOL = 8192  # that the worth's sizes are fitted to, which keeps it quick
CHOOSING = 20  # repeats that choose the settings, if there are that many; or 2/5 of them, if more


def study_settings() -> Settings:
    return Settings.model_validate(layered(*DEFAULTS, *preset_files("study")))


def check_request(budgets: Sequence[int], repeats: int, metric: str) -> None:
    """The settings' own checks would refuse these too, but later, and by their keys' names."""
    limits = [("--budgets", budget, LARGEST_BUDGET) for budget in budgets]
    for option, value, most in [*limits, ("--repeats", repeats, MOST_REPEATS)]:
        if not 1 <= value <= most:
            raise InputError(f"{option}: must be a whole number from 1 to {most:,} (got {value}).")
    if metric not in METRICS:
        raise InputError(f"--metric: {metric!r} is not one of {', '.join(METRICS)}.")


def fitted_to(rows: int, distinct: int, budgets: list[int], repeats: int, metric: str) -> Overlay:
    """What to lay over the study's preset for a dataset with so many rows, and distinct rows."""
    wang = study_settings().wang2016
    if rows < LEAST_ROWS:
        raise InputError(f"a study needs at least {LEAST_ROWS} rows, and the data has {rows}.")
    pool = pool_size(rows, wang.test_share)
    budgets = sorted(set(budgets)) or fitting_budgets(pool, wang.budgets)
    if budgets[-1] > pool:
        raise InputError(
            f"--budgets: fresh samples for {budgets[-1]:,} need as many training rows,"
            f" and the data has {pool:,}."
        )
    own = {"budgets": budgets, "figure2_budget": budgets[-1], "metric": metric}
    return {
        "wang2016": own | {"repeats": repeats, "figure5": {"repeats": repeats}},
        "beyond": {"repeats": max(CHOOSING, 2 * repeats // 5), "trials": repeats},
        "reuse": {"rows": fitting_rows(min(pool_size(distinct, wang.test_share), LARGEST_POOL))},
    }


def fitting_budgets(pool: int, standard: list[int]) -> list[int]:
    """Halvings of the largest round budget that `pool` rows can serve with fresh samples."""
    if pool >= max(standard):
        return standard
    # A multiple of 40 · 2^k keeps c·T whole down to the k-th halving.
    halvings = min(BUDGETS - 1, max(int(math.log2(max(pool, 1) / (5 * SMALLEST_BUDGET))), 0))
    unit = SMALLEST_BUDGET << halvings
    largest = pool // unit * unit or pool
    return [largest >> k for k in range(halvings, -1, -1)]
