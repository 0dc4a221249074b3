"""lei2018's theorems, measured beside their bounds, which are known up to a constant factor.

The steps are the largest that each theorem allows, for targets with |y| ≤ 1.
"""

import itertools
import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from repass.data.problems import bumps, cube_elastic_net, cube_regression, sparse_regression
from repass.errors import InputError
from repass.experiments.checkpoints import checkpoints, stopped_at
from repass.experiments.inputs import dense_rows
from repass.experiments.measurements import Curve, MirrorMaps
from repass.plans.lei2018 import DELTA, Decaying, Geometry, Theorem3, Theorem4, Theorem8, Theorem10
from repass.plans.seeds import seed_for
from repass.solvers.kernel_sgd import Gaussian, KernelSGD
from repass.solvers.losses import PowerDistance
from repass.solvers.mirror_descent import MirrorDescent
from repass.solvers.sampling import Order
from repass.solvers.schedules import Logarithmic, Power, StronglyConvex
from repass.solvers.scoring import mean_loss

ABSOLUTE, SQUARED = PowerDistance(1.0), PowerDistance(2.0)
BY_SCHEDULE = 2, 0, 1  # puts that axis before the repeat and the checkpoint


def theorem3(plan: Theorem3, seed: int, repeats: list[int]) -> Iterator[Curve]:
    """The largest ‖w_t‖² so far, for SGD on the absolute error."""
    x, y = cube_regression(plan.optimum, plan.noise)
    if plan.flat:  # without the middle targets, every w that predicts between the others is optimal
        x, y = (np.delete(each, np.s_[1::3], axis=0) for each in (x, y))
    t = checkpoints(1, plan.budget, plan.checkpoints_per_doubling)
    schedules, peaks = decaying(plan, self_bounding(x, y, p=2), p=2), []
    for order in _orders(len(y), seed, "theorem3", repeats):
        sgd = MirrorDescent(dense_rows(x, y), ABSOLUTE, order, schedules)
        peaks.append([now.peak_square_norm() for now in stopped_at(sgd, t)])
    bound, optimum = np.log(t / DELTA), np.square(plan.optimum).sum()
    for schedule, runs in zip(schedules, np.transpose(peaks, BY_SCHEDULE), strict=True):
        fit = t >= plan.fit_from, _covered(schedule, plan)
        yield Curve("largest square norm", _name(schedule), t, runs, bound, *fit, optimum)


def theorem4(plan: Theorem4, seed: int, repeats: list[int]) -> Iterator[Curve]:
    """With Corollary 5: the excess absolute error of the step-weighted average."""
    x, y = cube_regression(plan.optimum, plan.noise)
    rows, t = dense_rows(x, y), checkpoints(1, plan.budget, plan.checkpoints_per_doubling)
    least = mean_loss(rows, ABSOLUTE, np.array(plan.optimum, float)[:, None])
    for p in plan.ps:
        schedules, errors = decaying(plan, self_bounding(x, y, p), p), []
        for order in _orders(len(y), seed, "theorem4", repeats):
            sgd = MirrorDescent(rows, ABSOLUTE, order, schedules, p=p, average="step")
            errors.append([mean_loss(rows, ABSOLUTE, now.weights()) for now in stopped_at(sgd, t)])
        excesses = np.transpose(errors, BY_SCHEDULE) - least
        for schedule, runs in zip(schedules, excesses, strict=True):
            bound = np.log(2 * t / DELTA) ** 1.5 / _step_sums(schedule, t)
            fit = t >= plan.fit_from, _covered(schedule, plan)
            yield Curve("excess objective", f"p = {p:g}, {_name(schedule)}", t, runs, bound, *fit)


def theorem8(plan: Theorem8, seed: int, repeats: list[int]) -> Iterator[Curve]:
    """On an elastic net: the last iterate's ‖w − w*‖_p², and the linear average's excess.

    The log factors are in T, which is fixed, so they do not bend these bounds.
    """
    best, l1, l2 = np.array(plan.optimum, float)[:, None], plan.l1, plan.l2
    t = checkpoints(1, plan.budget, plan.checkpoints_per_doubling)
    for p in plan.ps:
        x, y = cube_elastic_net(plan.optimum, plan.noise, p, l1, l2)
        schedule = strongly_convex(plan, self_bounding(x, y, p, l2), p)
        rows, distances, excesses = dense_rows(x, y), [], []
        for order in _orders(len(y), seed, "theorem8", repeats):
            sgd = MirrorDescent(
                rows, SQUARED, order, [schedule], p=p, l1=l1, l2=l2, average="linear"
            )
            states = [(now.iterate(), now.weights()) for now in stopped_at(sgd, t)]
            iterates, averages = np.concatenate(states, axis=-1)
            w = np.hstack([averages, best])
            penalty = l1 * abs(w).sum(axis=0) + l2 / 2 * np.linalg.norm(w, p, axis=0) ** 2
            objective = mean_loss(rows, SQUARED, w) + penalty
            excesses.append(objective[:-1] - objective[-1])
            distances.append(np.linalg.norm(iterates - best, p, axis=0) ** 2)
        case, shifted = f"p = {p:g}, t₀ = {schedule.t0:,}", t + schedule.t0
        fit = t >= plan.fit_from, plan.step_share == 1
        # t steps lead to the iterate w_{t+1}.
        yield Curve("square distance", case, shifted, np.array(distances), 1 / (shifted + 2), *fit)
        yield Curve("excess objective", case, shifted, np.array(excesses), 1 / t, *fit)


def theorem10(plan: Theorem10, seed: int, repeats: list[int]) -> Iterator[Curve]:
    """With Corollary 11: the excess risk of Gaussian-kernel SGD on the squared error."""
    kernel, rows, sizes = Gaussian(plan.gamma), plan.rows, np.array(plan.sizes)
    grid = np.linspace(-1, 1, 2 * plan.test_points + 1)[1::2, None]  # the midpoint rule
    target = bumps(grid, plan.gamma, plan.centres, plan.heights)
    # ‖K(x, ·)‖ = 1 everywhere.
    schedules = decaying(plan, self_bounding(np.ones((1, 1)), abs(target) + plan.noise, p=2), p=2)

    def excess_risks(size: int, times: NDArray, repeat: int) -> NDArray:
        """On a fresh sample, as (schedule × time)."""
        random = np.random.default_rng(seed_for(seed, "theorem10", "sample", size, repeat))
        x = random.uniform(-1, 1, (size, 1))
        noise = random.uniform(-plan.noise, plan.noise, size)
        y = bumps(x, plan.gamma, plan.centres, plan.heights) + noise
        order = Order(size, "iid", seed_for(seed, "theorem10", "order", size, repeat))
        sgd = KernelSGD(kernel, x, y, SQUARED, order, schedules, average="step")
        alphas = np.empty((len(schedules), len(times), size))
        for index in np.argsort(times):
            sgd.run(times[index])
            alphas[:, index] = sgd.weights().T
        scores = np.einsum("sti,gi->stg", alphas, kernel(grid, x))
        return np.square(scores - target).mean(axis=2)

    t = rows * checkpoints(1, plan.passes, plan.checkpoints_per_doubling)
    by_passes = np.stack([excess_risks(rows, t, repeat) for repeat in repeats], axis=1)
    for schedule, runs in zip(schedules, by_passes, strict=True):
        sums, case = _step_sums(schedule, t), f"n = {rows:,}, {_name(schedule)}"
        bound = np.maximum(1 / sums, rows**-0.5) * np.log(8 * t / DELTA) ** 1.5
        fit = (t >= rows * plan.fit_from_passes) & (sums >= 1), _covered(schedule, plan)
        yield Curve("risk by passes", case, t / rows, runs, bound, *fit)

    stops = {n: np.array([stopping_time(each, n) for each in schedules]) for n in plan.sizes}
    by_size = [[excess_risks(n, stops[n], repeat).diagonal() for n in stops] for repeat in repeats]
    for index, schedule in enumerate(schedules):
        sums = _step_sums(schedule, np.array([own[index] for own in stops.values()]))
        power = (3 + schedule.beta) / 2 if isinstance(schedule, Logarithmic) else 1.5
        bound = sizes**-0.5 * np.log(sizes / DELTA) ** power
        case, runs = f"T = T*, {_name(schedule)}", np.array(by_size)[..., index]
        fit = (sizes >= plan.fit_from_size) & (sums >= 1), _covered(schedule, plan)
        yield Curve("risk by rows", case, sizes, runs, bound, *fit)


@np.errstate(over="ignore", invalid="ignore")  # the largest steps diverge
def geometry(plan: Geometry, seed: int, repeats: list[int]) -> MirrorMaps:
    """Why the mirror map matters: least squares with few relevant features, in one pass."""
    steps, l1s = plan.largest_step / 2.0 ** np.arange(plan.halvings + 1), np.array([0.0, *plan.l1s])
    schedules = [Power(step, 0.0) for step in steps]
    t = checkpoints(plan.first_checkpoint, plan.budget, plan.checkpoints_per_doubling)
    order, risks = Order(plan.budget, "cyclic", 0), []
    for role, repeat, width in itertools.product(("tuning", "shown"), repeats, plan.features):
        stream = seed_for(seed, "geometry", role, width, repeat)
        rows = dense_rows(*sparse_regression(plan.optimum, width, plan.budget, plan.noise, stream))
        best = np.pad(plan.optimum, (0, width - len(plan.optimum)))[:, None]
        for p, l1 in itertools.product(plan.ps, l1s):
            solver = MirrorDescent(rows, SQUARED, order, schedules, p=p, l1=l1, average="suffix")
            path = [np.square(now.weights() - best).sum(axis=0) for now in stopped_at(solver, t)]
            risks.append(np.where(np.isnan(path), np.inf, path).T)
    axes = np.array(plan.features), np.array(plan.ps), l1s, steps, t
    return MirrorMaps(*axes, *np.reshape(risks, (2, len(repeats), *map(len, axes))))


def self_bounding(x: NDArray, y: NDArray, p: float, l2: float = 0.0) -> float:
    """Assumption 1's A = 4·max(X², l2), where X = max ‖x‖_q."""
    if abs(y).max() > 1:
        raise InputError("theorems: the constants need |y| ≤ 1; lower the target or the noise")
    largest = abs(x).max()  # q is huge for p near 1, and |x|^q would underflow
    radius = largest * np.linalg.norm(x / largest, p / (p - 1), axis=1).max()
    return 4 * max(float(radius) ** 2, l2)


def decaying(plan: Decaying, a: float, p: float) -> list[Power | Logarithmic]:
    step = plan.step_share * ((p - 1) / (2 * a))
    powers = [Power(step, theta) for theta in plan.thetas]
    return powers + [Logarithmic(step, beta) for beta in plan.betas]


def strongly_convex(plan: Theorem8, a: float, p: float) -> StronglyConvex:
    """With the least t₀ that Theorem 8 allows."""
    sigma_f = 2 / len(plan.optimum) if p == 2 else 0.0  # no quadratic bounds D_Ψ for p < 2
    t0 = 16 * a * math.log(plan.budget / DELTA) / ((sigma_f + plan.l2) * (p - 1))
    return StronglyConvex(plan.l2 / plan.step_share, sigma_f / plan.step_share, math.ceil(t0))


def stopping_time(schedule: Power | Logarithmic, size: int) -> int:
    """Corollary 11's T* for α = 1."""
    if isinstance(schedule, Logarithmic):
        return size
    return math.ceil(round(size ** (0.5 / (1 - schedule.decay)), 6))


def _orders(size: int, seed: int, theorem: str, repeats: list[int]) -> Iterator[Order]:
    return (Order(size, "iid", seed_for(seed, theorem, repeat)) for repeat in repeats)


def _name(schedule: Power | Logarithmic) -> str:
    return f"θ = {schedule.decay:g}" if isinstance(schedule, Power) else f"β = {schedule.beta:g}"


def _covered(schedule: Power | Logarithmic, plan: Decaying) -> bool:
    square_summable = schedule.decay > 0.5 if isinstance(schedule, Power) else schedule.beta > 1
    return square_summable and plan.step_share <= 1


def _step_sums(schedule: Power | Logarithmic, t: NDArray) -> NDArray:
    return schedule(np.arange(1.0, t.max() + 1)).cumsum()[t - 1]
