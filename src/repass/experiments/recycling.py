"""wang2016's sweep: train on c·T rows for T evaluations, and measure the test error."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from repass.data.dataset import Dataset, mean_square_norm
from repass.data.split import Split, splits_of
from repass.experiments.cells import Cells, Runs
from repass.experiments.inputs import rows_of
from repass.experiments.measurements import Sweep, joined
from repass.plans.seeds import seed_for
from repass.plans.wang2016 import SweepPlan
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order


def measure_sweep(data: Dataset, plan: SweepPlan, seed: int, repeats: Iterable[int]) -> Sweep:
    """One solver's test errors in these repeats, which are counted from 0."""
    splits = splits_of(data, "wang2016", plan.test_share, seed, repeats)
    return sweep_splits(data, plan, seed, splits)


def sweep_splits(data: Dataset, plan: SweepPlan, seed: int, splits: Iterable[Split]) -> Sweep:
    rows, sweeps = rows_of(data), []
    square_norm = mean_square_norm(rows.values, rows.size)
    for repeat, train, test in splits:
        pool = rows.take(train[: max(plan.budgets)])
        stream = seed_for(seed, "sweep", data.name, repeat)  # shared by the solvers, to pair them
        sweeps.append(sweep_once(pool, rows.take(test), square_norm, plan, stream))
    return joined(sweeps)


def sweep_once(pool: Rows, test: Rows, square_norm: float, plan: SweepPlan, stream: int) -> Sweep:
    """A sample is the head of `pool`. One that does not fit leaves its cell empty."""
    cells, sizes = Cells(plan, square_norm), np.rint(np.outer(plan.budgets, plan.c)).astype(int)
    sizes[sizes > pool.size] = 0
    errors = cells.empty(1, len(plan.samplings), *sizes.shape)

    # Cells with the same sample share one run, which is read off at each of their budgets.
    runs: Runs = defaultdict(list)
    for budget, fraction in zip(*np.nonzero(sizes), strict=True):
        size = int(sizes[budget, fraction])
        for which, sampling in enumerate(plan.samplings):
            order = Order(size, sampling, seed_for(stream, size, sampling))
            runs[order].append((plan.budgets[budget], errors[:, 0, which, budget, fraction]))
    cells.measure(pool, test, runs)
    axes = np.array(plan.samplings), np.array(plan.budgets), np.array(plan.c)
    return Sweep(*axes, sizes, cells.lambdas, cells.steps, *errors)
