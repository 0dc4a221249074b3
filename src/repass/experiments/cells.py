"""A solver's test errors by the rows that it has and the evaluations that it spends."""

import itertools
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from repass.errors import InputError
from repass.experiments.inputs import number_features_as_met
from repass.plans.wang2016 import SolverPlan
from repass.solvers.finding import load_solver
from repass.solvers.losses import CLASSIFYING
from repass.solvers.metrics import METRICS, Metric
from repass.solvers.rows import WIDE, Rows
from repass.solvers.sampling import Order

LANES = 32  # the most configurations trained side by side; more would not fit the registers

# For each order of a sample: its budgets in ascending order, each with the array for its errors.
Runs = dict[Order, list[tuple[int, NDArray]]]


class Cells:
    """A solver's grid on one dataset, whose rows have this mean ‖x‖²."""

    def __init__(self, plan: SolverPlan, square_norm: float, metric: Metric | None = None) -> None:
        self.plan, self.metric = plan, metric or METRICS[plan.metric]
        self.solver = load_solver(plan.solver).having(**plan.options)
        self.lambdas, self.steps = plan.grid.absolute(square_norm)
        self.averaged = plan.tail and "tail" in self.solver.facts.outputs

    def empty(self, *shape: int) -> NDArray:
        """Errors by output (last, then tail), these axes and the configuration."""
        return np.full((1 + self.averaged, *shape, len(self.lambdas)), np.nan, np.float32)

    def measure(self, pool: Rows, test: Rows, runs: Runs) -> None:
        """Fill in the runs' errors. A sample is the head of `pool`."""
        if not runs:
            return
        pool, test, features_in_head = number_features_as_met(pool, test)
        width = LANES if pool.features <= WIDE else 8  # a cache line of weights for each feature
        grids = [slice(first, first + width) for first in range(0, len(self.lambdas), width)]
        destinations = []

        def trained() -> Iterator[NDArray]:
            for order, grid in itertools.product(sorted(runs, key=lambda own: own.size), grids):
                head = pool.head(order.size)._replace(features=int(features_in_head[order.size]))
                sample, loss = self.metric.problem(head, CLASSIFYING[self.plan.loss])
                start = sample, loss, order, self.lambdas[grid], self.steps[grid]
                models, spent = self.solver(*start), 0
                for budget, errors in runs[order]:
                    if self.averaged:
                        if 2 * spent > budget:  # this budget's tail has begun already
                            models = self.solver(*start)
                        destinations.append(errors[1, grid])
                        yield models.run_with_tail(spent := budget)
                    else:
                        models.run(budget)
                    destinations.append(errors[0, grid])
                    yield models.directions() if self.metric.by_sign else models.weights()

        with np.errstate(over="ignore", invalid="ignore"):  # divergence is recorded, as inf
            rates = self.metric.score(test, trained())
        if not self.plan.grid.steps and not np.isfinite(rates).any():
            raise InputError(f"{self.plan.solver} always diverged. Does its grid need `steps`?")
        for destination in destinations:
            destination[:], rates = rates[: len(destination)], rates[len(destination) :]
