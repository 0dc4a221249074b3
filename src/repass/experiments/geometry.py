"""Why the mirror map matters: least squares with few relevant features, in one pass."""

import itertools

import numpy as np

from repass.data.problems import sparse_regression
from repass.experiments.checkpoints import checkpoints, stopped_at
from repass.experiments.inputs import dense_rows
from repass.experiments.measurements import MirrorMaps
from repass.plans.lei2018 import Geometry
from repass.plans.seeds import seed_for
from repass.solvers.losses import PowerDistance
from repass.solvers.mirror_descent import MirrorDescent
from repass.solvers.sampling import Order
from repass.solvers.schedules import Power


@np.errstate(over="ignore", invalid="ignore")  # the largest steps diverge
def measure_geometry(plan: Geometry, seed: int, repeats: list[int]) -> MirrorMaps:
    steps, l1s = plan.largest_step / 2.0 ** np.arange(plan.halvings + 1), np.array([0.0, *plan.l1s])
    schedules, loss = [Power(step, 0.0) for step in steps], PowerDistance(2.0)
    t = checkpoints(plan.first_checkpoint, plan.budget, plan.checkpoints_per_doubling)
    order, risks = Order(plan.budget, "cyclic", 0), []
    for role, repeat, width in itertools.product(("tuning", "shown"), repeats, plan.features):
        stream = seed_for(seed, "geometry", role, width, repeat)
        rows = dense_rows(*sparse_regression(plan.optimum, width, plan.budget, plan.noise, stream))
        best = np.pad(plan.optimum, (0, width - len(plan.optimum)))[:, None]
        for p, l1 in itertools.product(plan.ps, l1s):
            solver = MirrorDescent(rows, loss, order, schedules, p=p, l1=l1, average="suffix")
            path = [np.square(now.weights() - best).sum(axis=0) for now in stopped_at(solver, t)]
            risks.append(np.where(np.isnan(path), np.inf, path).T)
    axes = np.array(plan.features), np.array(plan.ps), l1s, steps, t
    return MirrorMaps(*axes, *np.reshape(risks, (2, len(repeats), *map(len, axes))))
