"""wang2016's Figure 6: ten rows on which SDCA's primal value rises late in each epoch."""

import numpy as np
from numpy.typing import NDArray

from repass.experiments.epochs import solve
from repass.experiments.measurements import Example
from repass.plans.seeds import seed_for
from repass.plans.wang2016 import Figure6
from repass.solvers.losses import SmoothedHinge
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order
from repass.solvers.sdca import SDCA

ROWS = 10


def _rows(seed: int) -> Rows:
    """Row i has 1 in coordinate i and a random sign in the last. Its label is that sign."""
    signs = np.random.default_rng(seed_for(seed, "signs")).choice([-1.0, 1.0], ROWS)
    indices = np.column_stack([np.arange(ROWS), np.full(ROWS, ROWS)]).ravel()
    values = np.column_stack([np.ones(ROWS), signs]).ravel()
    return Rows.from_arrays(2 * np.arange(ROWS + 1), indices, values, signs, ROWS + 1)


def measure_example(plan: Figure6, seed: int) -> Example:
    """One run with each sampling."""
    seed = seed_for(seed, "example")
    rows = _rows(seed)
    samplings = ["permutation", "cyclic"]
    steps = plan.epochs * ROWS + 1
    primal, norm, dual = np.empty((3, len(samplings), steps))
    alpha = np.empty((len(samplings), steps, ROWS))
    for which, sampling in enumerate(samplings):
        order = Order(ROWS, sampling, seed_for(seed, sampling))
        sdca = SDCA(rows, SmoothedHinge(), order, [plan.regularisation])
        for t in range(steps):
            sdca.run(t)
            primal[which, t], norm[which, t] = sdca.primal()[0], sdca.penalty()[0]
            dual[which, t], alpha[which, t] = sdca.dual()[0], sdca.alpha[:, 0]
    optimum = solve(rows, [plan.regularisation])
    certified = optimum.dual()[0], optimum.alpha[:, 0]
    return Example(np.array(samplings), *certified, primal - norm, norm, dual, alpha)


def measure_orders(plan: Figure6, seed: int) -> tuple[NDArray, NDArray]:
    """P and D of many runs with `permutation`, each as (repeat × step)."""
    seed = seed_for(seed, "example")
    rows = _rows(seed)
    primal, dual = np.empty((2, plan.orders, plan.epochs * ROWS + 1))
    for repeat in range(plan.orders):
        order = Order(ROWS, "permutation", seed_for(seed, "orders", repeat))
        sdca = SDCA(rows, SmoothedHinge(), order, [plan.regularisation])
        for t in range(primal.shape[1]):
            sdca.run(t)
            primal[repeat, t], dual[repeat, t] = sdca.primal()[0], sdca.dual()[0]
    return primal, dual
