"""Measurements with a known truth."""

from pathlib import Path

import numpy as np
import pandas as pd
import yaml

from repass.analysis.best_settings import best_settings
from repass.experiments.measurements import Epochs, Example, Passes, Sweep

CONFIG = yaml.safe_load((Path(__file__).parents[2] / "config.yaml").read_text())
C = (0.1, 0.225, 0.25, 0.325, 0.35, 0.4, 0.475, 0.5, 0.75, 0.925, 1)
SAMPLINGS = ("iid", "permutation")
PASSES = 2.0 ** np.arange(11)
FAST, SLOW = 0.3 + 0.5 / PASSES**2, 0.3 + 0.5 / PASSES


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


def advise(name, sweeps, truth=lambda run: 0.2, repeats=10):
    """On new splits of 100 rows, 40 positive, each run finds 30 of them among its 50 guesses."""

    def try_out(runs):
        once = pd.DataFrame({"error": runs.apply(truth, axis=1)})
        return pd.concat([once] * repeats).assign(positives=40, predicted=50, found=30, auc=0.9)

    return best_settings(name, sweeps, try_out)


def best_at(best):
    """A truth that falls with the budget and has its least at c = `best`."""
    return lambda c, budget, permuted: 0.2 + budget**-0.4 + 0.05 * abs(c - best)


def passes_of(curves, thetas=(0.51, 0.75), repeats=12, noise=0.001, seed=0):
    risk = curves + np.random.default_rng(seed).normal(0, noise, (repeats, len(thetas), 11))
    twins = np.linspace(0.6, 0.7, repeats)
    return Passes(np.array(thetas), 100 * PASSES.astype(int), PASSES, risk, risk / 2, twins)


def epochs_of(primal, dual, iid=1, rate=2, repeats=20, noise=0.01, points=20, certificate=1e-16):
    """Each epoch's fall in log goes as (share of the epoch) ** power."""
    t = np.arange(5 * points + 1)
    rng = np.random.default_rng(0)

    def side(power):
        fall = [t // points + (t % points / points) ** p for p in (iid, power)]
        scatter = rng.lognormal(0, noise, (repeats, 2, 1, len(t)))
        return np.exp(-rate * np.array(fall))[:, None] * scatter

    samplings, lambdas = np.array(["iid", "permutation"]), np.array([0.1])
    certificates = np.array([certificate])
    return Epochs(samplings, lambdas, t, t / points, certificates, side(primal), side(dual))


def example_of(loss, norm, alpha):
    """Two rows and two epochs."""
    alphas = np.array([[0, 0], [alpha, 0], [alpha, 0.2], [0.3, 0.2], [0.3, 0.4]])
    steps = np.array([loss], float), np.array([norm], float), np.zeros((1, 5)), alphas[None]
    return Example(np.array(["cyclic"]), 1.0, np.array([0.5, 0.5]), *steps)
