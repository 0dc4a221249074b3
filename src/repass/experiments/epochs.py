"""wang2016's Figures 5 and 6: SDCA's primal and dual values inside its epochs."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from repass.data.dataset import Dataset
from repass.errors import InputError
from repass.experiments.checkpoints import stopped_at
from repass.experiments.inputs import dense_rows, rows_of
from repass.experiments.measurements import Epochs, Example
from repass.plans.seeds import seed_for
from repass.plans.wang2016 import Figure5, Figure6
from repass.solvers.losses import SmoothedHinge
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order
from repass.solvers.scoring import mean_loss
from repass.solvers.sdca import SDCA

CERTIFIED_GAP = 1e-12
MAX_EPOCHS = 100_000
EXAMPLE_ROWS = 10


def solve(rows: Rows, lambdas: Sequence[float]) -> SDCA:
    """SDCA at the optimum, certified by its duality gap."""
    sdca = SDCA(rows, SmoothedHinge(), Order(rows.size, "permutation", 0), lambdas)
    epochs = 1
    while (sdca.primal() - sdca.dual()).max() >= CERTIFIED_GAP:
        if epochs > MAX_EPOCHS:
            raise InputError(
                f"SDCA did not reach the optimum for λ = {min(lambdas):g} in {MAX_EPOCHS:,} epochs."
                " Scale the features (--scale, or `scale: true`), or raise"
                " wang2016.figure5.lambdas."
            )
        epochs *= 2
        sdca.run(epochs * rows.size)
    sdca.run(2 * sdca.spent)  # as far again, so that the last errors are rounding alone
    return sdca


def measure_epochs(data: Dataset, plan: Figure5, seed: int, repeats: Sequence[int]) -> Epochs:
    """One run for each repeat and sampling, all on one subset of the rows."""
    shuffled = Order(len(data.labels), "permutation", seed_for(seed, "subset", data.name))
    rows = rows_of(data).take(shuffled.between(0, min(plan.rows, shuffled.size)))
    seeds = [seed_for(seed, "epochs", data.name, repeat) for repeat in repeats]
    lambdas, points = plan.lambdas, plan.points_per_epoch
    used, indices = np.unique(rows.indices, return_inverse=True)
    rows = rows._replace(indices=indices.astype(np.uint32), features=len(used))
    optimum = solve(rows, lambdas)
    best = optimum.dual()[:, np.newaxis]
    samplings = ["iid", "permutation"]
    t = np.unique(np.arange(plan.epochs * points + 1) * rows.size // points)
    primal, dual = np.empty((2, len(seeds), len(samplings), len(lambdas), len(t)))
    for repeat, stream in enumerate(seeds):
        for which, sampling in enumerate(samplings):
            order = Order(rows.size, sampling, seed_for(stream, sampling))
            sdca = SDCA(rows, SmoothedHinge(), order, lambdas)
            primal[repeat, which], dual[repeat, which] = _trace(sdca, t)
    certificate = abs(optimum.primal() - optimum.dual())
    axes = np.array(samplings), np.array(lambdas), t, t / rows.size
    return Epochs(*axes, certificate, primal - best, best - dual)


def _trace(sdca: SDCA, t: NDArray) -> tuple[NDArray, NDArray]:
    """P and D after each t steps, as (λ × t). All the iterates are scored in one go."""
    states = [(now.weights(), now.penalty(), now.dual()) for now in stopped_at(sdca, t.tolist())]
    weights, penalty, dual = zip(*states, strict=True)
    loss = mean_loss(sdca.rows, sdca.loss, np.hstack(weights)).reshape(len(t), -1)
    return np.transpose(loss + penalty), np.transpose(dual)


def measure_example(plan: Figure6, seed: int) -> Example:
    """One run with each sampling, on rows where the primal value rises late in each epoch."""
    samplings, steps = ["permutation", "cyclic"], plan.epochs * EXAMPLE_ROWS + 1
    primal, norm, dual = np.empty((3, len(samplings), steps))
    alpha = np.empty((len(samplings), steps, EXAMPLE_ROWS))
    for which, sampling in enumerate(samplings):
        for t, sdca in enumerate(_example_run(plan, seed, sampling, sampling)):
            primal[which, t], norm[which, t] = sdca.primal()[0], sdca.penalty()[0]
            dual[which, t], alpha[which, t] = sdca.dual()[0], sdca.alpha[:, 0]
    optimum = solve(sdca.rows, [plan.regularisation])
    certified = optimum.dual()[0], optimum.alpha[:, 0]
    return Example(np.array(samplings), *certified, primal - norm, norm, dual, alpha)


def measure_orders(plan: Figure6, seed: int) -> tuple[NDArray, NDArray]:
    """P and D of many runs of the example with `permutation`, each as (repeat × step)."""
    runs = (_example_run(plan, seed, "permutation", "orders", k) for k in range(plan.orders))
    values = np.array([[(now.primal()[0], now.dual()[0]) for now in run] for run in runs])
    return values[..., 0], values[..., 1]


def _example_run(plan: Figure6, seed: int, sampling: str, *stream: str | int) -> Iterator[SDCA]:
    """Row i has 1 in coordinate i and a random sign in the last. Its label is that sign."""
    size, seed = EXAMPLE_ROWS, seed_for(seed, "example")
    signs = np.random.default_rng(seed_for(seed, "signs")).choice([-1.0, 1.0], size)
    rows = dense_rows(np.column_stack([np.eye(size), signs]), signs)
    order = Order(size, sampling, seed_for(seed, *stream))
    sdca = SDCA(rows, SmoothedHinge(), order, [plan.regularisation])
    return stopped_at(sdca, range(plan.epochs * size + 1))
