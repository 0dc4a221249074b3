"""Why the mirror map matters: least squares with few relevant features, in one pass."""

import itertools

import numpy as np
from numpy.typing import NDArray

from repass.data.problems import sparse_regression
from repass.experiments.checkpoints import checkpoints
from repass.experiments.inputs import dense_rows
from repass.plans.seeds import seed_for
from repass.plans.theorems import Geometry
from repass.solvers.losses import PowerDistance
from repass.solvers.mirror_descent import MirrorDescent
from repass.solvers.sampling import Order
from repass.solvers.schedules import Power


@np.errstate(over="ignore", invalid="ignore")  # the largest steps diverge
def measure(plan: Geometry, seed: int, repeat: int) -> dict[str, NDArray]:
    """Excess risks on two independent samples, `tuning` and `shown`; inf where diverged.

    Each is (features × p × l1 × step × checkpoint), where the first l1 is 0.
    """
    steps = plan.largest_step / 2.0 ** np.arange(plan.halvings + 1)
    penalties = np.array([0.0, *plan.l1s])
    schedules, loss = [Power(step, 0.0) for step in steps], PowerDistance(2.0)
    times = checkpoints(plan.first_checkpoint, plan.budget, plan.checkpoints_per_doubling)
    order = Order(plan.budget, "cyclic", 0)
    measured = {"t": times, "steps": steps, "l1s": penalties}
    for role in ("tuning", "shown"):
        risks = np.empty((len(plan.features), len(plan.ps), len(penalties), len(steps), len(times)))
        for width, table in zip(plan.features, risks, strict=True):
            stream = seed_for(seed, "geometry", role, width, repeat)
            x, y = sparse_regression(plan.optimum, width, plan.budget, plan.noise, stream)
            rows = dense_rows(x, y)
            best = np.pad(plan.optimum, (0, width - len(plan.optimum)))[:, None]
            for (i, p), (j, l1) in itertools.product(enumerate(plan.ps), enumerate(penalties)):
                solver = MirrorDescent(rows, loss, order, schedules, p=p, l1=l1, average="suffix")
                for checkpoint, t in enumerate(times):
                    solver.run(t)
                    table[i, j, :, checkpoint] = np.square(solver.weights() - best).sum(axis=0)
        measured[role] = np.where(np.isnan(risks), np.inf, risks)
    return measured
