"""Nanoseconds per model-step over a whole run, without the tail average and with it.

The budget is 16,000, in which SVRG's snapshots count as steps. Each figure is a median over the
datasets and over samples of 16,000 and 4,000 rows. config.yaml holds them as `beyond.nanoseconds`.
"""

import time

import numpy as np
from numpy.typing import NDArray

from benchmarks.measuring import print_table
from benchmarks.protocol import SETTINGS, SOLVERS, SWEEP, Data, load
from repass.solvers.losses import SmoothedHinge
from repass.solvers.sampling import Order

BUDGET = 16_000
SIZES = (16_000, 4_000)
ROUNDS = 40


def least_times(data: Data, name: str, size: int) -> NDArray:
    """For the last iterate, and for the tail average."""
    sample, times = data.sample(size), np.empty((ROUNDS, 2))
    order, grid = Order(sample.size, "permutation", seed=0), data.grid(name)
    for turn, averaged in np.ndindex(times.shape):
        solver = SOLVERS[name](sample, SmoothedHinge(), order, *grid)
        start = time.process_time_ns()
        (solver.run_with_tail if averaged else solver.run)(BUDGET)
        times[turn, averaged] = time.process_time_ns() - start
    return times.min(axis=0) / BUDGET / solver.models


def main(*names: str) -> None:
    cases = [(load(name), size) for name in names or SWEEP.datasets for size in SIZES]
    rows = (
        (solver, *np.median([least_times(data, solver, size) for data, size in cases], axis=0))
        for solver in SETTINGS.averaged_solvers
    )
    print_table(["solver", "last", "tail"], rows)
