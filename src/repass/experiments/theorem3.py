"""Theorem 3: the largest ‖w_t‖² so far, for SGD on the absolute error."""

import numpy as np
from numpy.typing import NDArray

from repass.data.problems import cube_regression
from repass.experiments.checkpoints import checkpoints
from repass.experiments.conditions import decaying, largest_step, self_bounding
from repass.experiments.inputs import dense_rows
from repass.plans.seeds import seed_for
from repass.plans.theorems import Theorem3
from repass.solvers.losses import PowerDistance
from repass.solvers.mirror_descent import MirrorDescent
from repass.solvers.sampling import Order


def measure(plan: Theorem3, seed: int, repeat: int) -> dict[str, NDArray]:
    """`peak` is (schedule × checkpoint): the maximum over the iterates after t steps."""
    x, y = cube_regression(plan.optimum, plan.noise)
    if plan.flat:  # without the middle targets, every w that predicts between the others is optimal
        x, y = (np.delete(each, np.s_[1::3], axis=0) for each in (x, y))
    step = plan.step_share * largest_step(self_bounding(x, y, p=2), p=2)
    order = Order(len(y), "iid", seed_for(seed, "theorem3", repeat))
    sgd = MirrorDescent(
        dense_rows(x, y), PowerDistance(1.0), order, decaying(step, plan.thetas, plan.betas)
    )
    times = checkpoints(1, plan.budget, plan.checkpoints_per_doubling)
    peak = np.empty((sgd.models, len(times)))
    for checkpoint, t in enumerate(times):
        sgd.run(t)
        peak[:, checkpoint] = sgd.peak_square_norm()
    return {"t": times, "step": np.array(step), "peak": peak}
