"""Theorem 4 and Corollary 5: the excess absolute error of the step-weighted average."""

import numpy as np
from numpy.typing import NDArray

from repass.data.problems import cube_regression
from repass.experiments.checkpoints import checkpoints
from repass.experiments.conditions import decaying, largest_step, self_bounding
from repass.experiments.inputs import dense_rows
from repass.plans.seeds import seed_for
from repass.plans.theorems import Theorem4
from repass.solvers.losses import PowerDistance
from repass.solvers.mirror_descent import MirrorDescent
from repass.solvers.sampling import Order
from repass.solvers.scoring import mean_loss


def measure(plan: Theorem4, seed: int, repeat: int) -> dict[str, NDArray]:
    """`excess` is (p × schedule × checkpoint), and `step` is η₁ for each p."""
    x, y = cube_regression(plan.optimum, plan.noise)
    rows, loss = dense_rows(x, y), PowerDistance(1.0)
    least = mean_loss(rows, loss, np.array(plan.optimum, float)[:, None])
    order = Order(len(y), "iid", seed_for(seed, "theorem4", repeat))
    steps = [plan.step_share * largest_step(self_bounding(x, y, p), p) for p in plan.ps]
    times = checkpoints(1, plan.budget, plan.checkpoints_per_doubling)
    excess = np.empty((len(plan.ps), len(plan.thetas) + len(plan.betas), len(times)))
    for p, step, curves in zip(plan.ps, steps, excess, strict=True):
        solver = MirrorDescent(
            rows, loss, order, decaying(step, plan.thetas, plan.betas), p=p, average="step"
        )
        for checkpoint, t in enumerate(times):
            solver.run(t)
            curves[:, checkpoint] = mean_loss(rows, loss, solver.weights()) - least
    return {"t": times, "step": np.array(steps), "excess": excess}
