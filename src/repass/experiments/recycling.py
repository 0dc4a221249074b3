"""wang2016's sweep: train on c·T rows for T evaluations, and measure the test error."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from repass.data.dataset import Dataset, mean_square_norm
from repass.data.split import Split, splits_of
from repass.errors import InputError
from repass.experiments.inputs import number_features_as_met, rows_of
from repass.experiments.measurements import Sweep, joined
from repass.plans.seeds import seed_for
from repass.plans.wang2016 import SweepPlan
from repass.solvers.finding import load_solver
from repass.solvers.grids import absolute_grid
from repass.solvers.losses import CLASSIFYING
from repass.solvers.metrics import METRICS
from repass.solvers.rows import WIDE, Rows
from repass.solvers.sampling import Order

LANES = 32  # the most configurations trained side by side; more would not fit the registers


def measure_sweep(data: Dataset, plan: SweepPlan, seed: int, repeats: Iterable[int]) -> Sweep:
    """One solver's test errors in these repeats, which are counted from 0."""
    named = data if plan.named_streams else data._replace(name="")
    splits = splits_of(named, "wang2016", plan.test_share, seed, repeats)
    return sweep_splits(data, plan, seed, splits)


def sweep_splits(data: Dataset, plan: SweepPlan, seed: int, splits: Iterable[Split]) -> Sweep:
    rows, name, sweeps = rows_of(data), data.name if plan.named_streams else "", []
    square_norm = mean_square_norm(rows.values, rows.size)
    for repeat, train, test in splits:
        pool = rows.take(train[: max(plan.budgets)])
        stream = seed_for(seed, "sweep", name, repeat)  # shared by the solvers, to pair them
        sweeps.append(sweep_once(pool, rows.take(test), square_norm, plan, stream))
    return joined(sweeps)


def sweep_once(pool: Rows, test: Rows, square_norm: float, plan: SweepPlan, stream: int) -> Sweep:
    """A sample is the head of `pool`. One that does not fit leaves its cell empty."""
    solver, metric = load_solver(plan.solver).having(**plan.options), METRICS[plan.metric]
    samplings, budgets, c = plan.samplings, plan.budgets, plan.c
    lambdas, steps = absolute_grid(square_norm, plan.grid.lambdas, plan.grid.steps)
    sizes = np.rint(np.outer(budgets, c)).astype(int)
    sizes[sizes > pool.size] = 0
    pool, test, features_in_head = number_features_as_met(pool, test)

    # Cells with the same sample share one run, which is read off at each of their budgets.
    cells_of_size = defaultdict(list)
    for budget, fraction in zip(*np.nonzero(sizes), strict=True):
        cells_of_size[int(sizes[budget, fraction])].append((budget, fraction))

    averaged = plan.tail and "tail" in solver.facts.outputs
    shape = 1 + averaged, 1, len(samplings), *sizes.shape, len(lambdas)
    errors = np.full(shape, np.nan, np.float32)  # by output, and then as in a Sweep
    width = LANES if pool.features <= WIDE else 8  # a cache line of weights for each feature
    grids = [slice(first, first + width) for first in range(0, len(lambdas), width)]
    destinations = []

    def trained() -> Iterator[NDArray]:
        runs = itertools.product(sorted(cells_of_size), enumerate(samplings), grids)
        for size, (which, sampling), grid in runs:
            head = pool.head(size)._replace(features=int(features_in_head[size]))
            sample, loss = metric.problem(head, CLASSIFYING[plan.loss])
            order = Order(size, sampling, seed_for(stream, size, sampling))
            models, spent = solver(sample, loss, order, lambdas[grid], steps[grid]), 0
            for budget, fraction in cells_of_size[size]:
                cell = errors[:, 0, which, budget, fraction, grid]
                if averaged:
                    if 2 * spent > budgets[budget]:  # this budget's tail has begun already
                        models = solver(sample, loss, order, lambdas[grid], steps[grid])
                    destinations.append(cell[1])
                    yield models.run_with_tail(spent := budgets[budget])
                else:
                    models.run(budgets[budget])
                destinations.append(cell[0])
                yield models.directions()

    if cells_of_size:
        with np.errstate(over="ignore", invalid="ignore"):  # divergence is recorded, as inf
            rates = metric.score(test, trained())
        if not plan.grid.steps and not np.isfinite(rates).any():
            raise InputError(f"{plan.solver} always diverged. Does its grid need `steps`?")
        for destination in destinations:
            destination[:], rates = rates[: len(destination)], rates[len(destination) :]
    axes = np.array(samplings), np.array(budgets), np.array(c)
    return Sweep(*axes, sizes, lambdas, steps, *errors)
