"""lei2018's Figure 1: the test risk of SGD on the hinge loss, over many passes."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from repass.data.dataset import Dataset
from repass.data.split import Split, twin_share
from repass.experiments.checkpoints import checkpoints, stopped_at
from repass.experiments.inputs import rows_of
from repass.experiments.measurements import Passes, joined
from repass.plans.lei2018 import Lei2018
from repass.plans.seeds import seed_for
from repass.solvers.losses import Hinge, ZeroOne
from repass.solvers.mirror_descent import MirrorDescent
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order
from repass.solvers.schedules import Power
from repass.solvers.scoring import mean_loss


def measure_passes(data: Dataset, plan: Lei2018, seed: int, splits: Iterable[Split]) -> Passes:
    rows, measured = rows_of(data), []
    for repeat, *split in splits:
        train, test = map(rows.take, split)
        stream = seed_for(seed, "passes", data.name, repeat)
        t, risks, errors = passes_once(train, test, plan, stream)
        twins = np.array([twin_share(data.twins, *split)])
        measured.append(Passes(np.array(plan.thetas), t, t / train.size, risks, errors, twins))
    return joined(measured)


def passes_once(
    train: Rows, test: Rows, plan: Lei2018, stream: int
) -> tuple[NDArray, NDArray, NDArray]:
    """The checkpoints, with the risks and error rates there. Every θ sees the same rows."""
    last = max(round(plan.passes * train.size), 1)
    times = checkpoints(plan.first_checkpoint, last, plan.checkpoints_per_doubling)
    schedules = [Power(plan.step, theta) for theta in plan.thetas]
    order = Order(train.size, "iid", stream)
    sgd = MirrorDescent(train, Hinge(), order, schedules, average="suffix")
    averages = (now.weights() for now in stopped_at(sgd, times))
    scores = [(mean_loss(test, Hinge(), w), mean_loss(test, ZeroOne(), w)) for w in averages]
    risks, errors = np.stack(scores, axis=-1)
    return times, risks[None], errors[None]
