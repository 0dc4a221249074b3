"""Measurements with a known truth."""

from pathlib import Path

import numpy as np
import yaml

from repass.experiments.measurements import Sweep

CONFIG = yaml.safe_load((Path(__file__).parents[2] / "config.yaml").read_text())
MARGINS = CONFIG["claims"] | {"resamples": 200}
C = (0.1, 0.225, 0.25, 0.325, 0.35, 0.4, 0.475, 0.5, 0.75, 0.925, 1)
SAMPLINGS = ("iid", "permutation")


def sweep_of(error, c, budgets=(1000,), samplings=("permutation",), pool=10**9):
    """A sweep from errors that broadcast to repeat, sampling, budget, c, configuration."""
    c, budgets, error = np.array(c, float), np.array(budgets), np.array(error, np.float32)
    sizes = np.round(budgets[:, None] * c).astype(int)
    sizes[sizes > pool] = 0
    error = error.reshape(len(error), len(samplings), len(budgets), len(c), -1)
    error[:, :, sizes == 0] = np.nan
    grid = np.arange(1.0, error.shape[-1] + 1)
    return Sweep(np.array(samplings), budgets, c, sizes, grid, grid * np.nan, error)


def noisy_sweep(
    truth=lambda c, budget, permuted: 0.2,
    *,
    repeats=40,
    seed=0,
    noise=0.002,
    c=C,
    budgets=(1000, 2000, 4000, 8000),
    samplings=SAMPLINGS,
    pool=10**9,
):
    """`truth` in each of four configurations, plus noise of the split and of the run."""
    rng = np.random.default_rng(seed)
    permuted = np.array([sampling == "permutation" for sampling in samplings])
    means = truth(np.array(c)[:, None], np.array(budgets)[:, None, None], permuted[:, *[None] * 3])
    shape = repeats, len(samplings), len(budgets), len(c), 4
    error = means + rng.normal(0, noise, shape) + rng.normal(0, 0.01, (repeats, 1, 1, 1, 1))
    return sweep_of(error, c, budgets, samplings, pool)


def best_at(best):
    """A truth that falls with the budget and has its least at c = `best`."""
    return lambda c, budget, permuted: 0.2 + budget**-0.4 + 0.05 * abs(c - best)


def verdicts(rows, claim):
    return {row.verdict for row in rows if row.claim == claim}
