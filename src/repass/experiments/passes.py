"""lei2018's Figure 1: the test risk of SGD on the hinge loss, over many passes."""

from collections.abc import Sequence

import numpy as np

from repass.experiments.checkpoints import checkpoints
from repass.experiments.measurements import Passes
from repass.solvers.losses import Hinge
from repass.solvers.mirror_descent import MirrorDescent
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order
from repass.solvers.schedules import Power
from repass.solvers.scoring import error_rate, mean_loss


def measure_passes(
    train: Rows,
    test: Rows,
    seed: int,
    *,
    passes: float,
    step: float,
    thetas: Sequence[float],
    first_checkpoint: int,
    checkpoints_per_doubling: int,
) -> Passes:
    """One repeat. Every θ sees the same rows in the same order."""
    last = max(round(passes * train.size), 1)
    times = checkpoints(first_checkpoint, last, checkpoints_per_doubling)
    schedules = [Power(step, theta) for theta in thetas]
    sgd = MirrorDescent(train, Hinge(), Order(train.size, "iid", seed), schedules, average="suffix")
    risks, errors = np.empty((2, 1, len(thetas), len(times)))
    for checkpoint, t in enumerate(times):
        sgd.run(t)
        weights = sgd.weights()
        risks[0, :, checkpoint] = mean_loss(test, Hinge(), weights)
        errors[0, :, checkpoint] = error_rate(test, weights)
    return Passes(np.array(thetas, float), times, times / train.size, risks, errors)
