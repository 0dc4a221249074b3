"""Theorem 8: the last iterate's distance and the linear average's excess, on an elastic net."""

import numpy as np
from numpy.typing import NDArray

from repass.data.problems import cube_elastic_net
from repass.experiments.checkpoints import checkpoints
from repass.experiments.conditions import self_bounding, strongly_convex
from repass.experiments.inputs import dense_rows
from repass.plans.seeds import seed_for
from repass.plans.theorems import Theorem8
from repass.solvers.losses import PowerDistance
from repass.solvers.mirror_descent import MirrorDescent
from repass.solvers.sampling import Order
from repass.solvers.schedules import StronglyConvex
from repass.solvers.scoring import mean_loss


def measure(plan: Theorem8, seed: int, repeat: int) -> dict[str, NDArray]:
    """`distance`, which is ‖w − w*‖_p², and `excess` are (p × checkpoint). `t0` is for each p."""
    loss, best = PowerDistance(2.0), np.array(plan.optimum, float)[:, None]
    l1, l2 = plan.l1, plan.l2
    times = checkpoints(1, plan.budget, plan.checkpoints_per_doubling)
    t0, (distance, excess) = np.empty(len(plan.ps)), np.empty((2, len(plan.ps), len(times)))
    for index, p in enumerate(plan.ps):
        x, y = cube_elastic_net(plan.optimum, plan.noise, p, l1, l2)
        sigma_f = 2 / len(plan.optimum) if p == 2 else 0.0  # no quadratic bounds D_Ψ for p < 2
        schedule = strongly_convex(self_bounding(x, y, p, l2), p, l2, sigma_f, plan.budget)
        schedule = StronglyConvex(l2 / plan.step_share, sigma_f / plan.step_share, schedule.t0)
        rows, order = dense_rows(x, y), Order(len(y), "iid", seed_for(seed, "theorem8", repeat))
        solver = MirrorDescent(rows, loss, order, [schedule], p=p, l1=l1, l2=l2, average="linear")
        iterates, outputs = [], []
        for t in times:
            solver.run(t)
            iterates.append(solver.iterate())
            outputs.append(solver.weights())
        w = np.hstack([*outputs, best])
        penalty = l1 * abs(w).sum(axis=0) + l2 / 2 * np.linalg.norm(w, p, axis=0) ** 2
        objective = mean_loss(rows, loss, w) + penalty
        t0[index], excess[index] = schedule.t0, objective[:-1] - objective[-1]
        distance[index] = np.linalg.norm(np.hstack(iterates) - best, p, axis=0) ** 2
    return {"t": times, "t0": t0, "distance": distance, "excess": excess}
