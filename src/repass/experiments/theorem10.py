"""Theorem 10 and Corollary 11: the excess risk of Gaussian-kernel SGD on the squared error."""

import numpy as np
from numpy.typing import NDArray

from repass.data.problems import bumps
from repass.experiments.checkpoints import checkpoints
from repass.experiments.conditions import decaying, largest_step, self_bounding, stopping_time
from repass.plans.seeds import seed_for
from repass.plans.theorems import Theorem10
from repass.solvers.kernel_sgd import Gaussian, KernelSGD
from repass.solvers.losses import PowerDistance
from repass.solvers.sampling import Order


def measure(plan: Theorem10, seed: int, repeat: int) -> dict[str, NDArray]:
    """`by_passes` is (schedule × checkpoint). `by_size` is (schedule × size), each at its T*."""
    kernel, loss = Gaussian(plan.gamma), PowerDistance(2.0)
    grid = np.linspace(-1, 1, 2 * plan.test_points + 1)[1::2, None]  # the midpoint rule
    target = bumps(grid, plan.gamma, plan.centres, plan.heights)
    # ‖K(x, ·)‖ = 1 everywhere.
    step = largest_step(self_bounding(np.ones((1, 1)), abs(target) + plan.noise, p=2), p=2)
    step *= plan.step_share
    schedules = decaying(step, plan.thetas, plan.betas)

    def excess_risks(size: int, times: NDArray) -> NDArray:
        """On a fresh sample, as (schedule × time)."""
        random = np.random.default_rng(seed_for(seed, "theorem10", "sample", size, repeat))
        x = random.uniform(-1, 1, (size, 1))
        noise = random.uniform(-plan.noise, plan.noise, size)
        y = bumps(x, plan.gamma, plan.centres, plan.heights) + noise
        order = Order(size, "iid", seed_for(seed, "theorem10", "order", size, repeat))
        sgd = KernelSGD(kernel, x, y, loss, order, schedules, average="step")
        alphas = np.empty((len(schedules), len(times), size))
        for index in np.argsort(times):
            sgd.run(times[index])
            alphas[:, index] = sgd.weights().T
        scores = np.einsum("sti,gi->stg", alphas, kernel(grid, x))
        return np.square(scores - target).mean(axis=2)

    times = plan.rows * checkpoints(1, plan.passes, plan.checkpoints_per_doubling)
    by_size = [
        excess_risks(size, np.array([stopping_time(each, size) for each in schedules])).diagonal()
        for size in plan.sizes
    ]
    return {
        "t": times,
        "step": np.array(step),
        "by_passes": excess_risks(plan.rows, times),
        "by_size": np.transpose(by_size),
    }
