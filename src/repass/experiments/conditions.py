"""The largest steps that lei2018's theorems allow, for targets with |y| ≤ 1."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from repass.errors import InputError
from repass.solvers.schedules import Logarithmic, Power, StronglyConvex

DELTA = 0.01  # the bounds may fail this often, so they are bounds on the 99% quantile


def self_bounding(x: NDArray, y: NDArray, p: float, l2: float = 0.0) -> float:
    """Assumption 1's A = 4·max(X², l2), where X = max ‖x‖_q."""
    if abs(y).max() > 1:
        raise InputError("theorems: the constants need |y| ≤ 1; lower the target or the noise")
    largest = abs(x).max()  # q is huge for p near 1, and |x|^q would underflow
    radius = largest * np.linalg.norm(x / largest, p / (p - 1), axis=1).max()
    return 4 * max(float(radius) ** 2, l2)


def largest_step(a: float, p: float) -> float:
    return (p - 1) / (2 * a)


def decaying(
    step: float, thetas: Sequence[float], betas: Sequence[float]
) -> list[Power | Logarithmic]:
    """The schedules that start at `step`, in the order of the measurements' schedule axis."""
    return [Power(step, theta) for theta in thetas] + [Logarithmic(step, beta) for beta in betas]


def strongly_convex(a: float, p: float, l2: float, sigma_f: float, budget: int) -> StronglyConvex:
    """Theorem 8's schedule, with the least t₀ that it allows."""
    t0 = 16 * a * math.log(budget / DELTA) / ((sigma_f + l2) * (p - 1))
    return StronglyConvex(l2, sigma_f, math.ceil(t0))


def stopping_time(schedule: Power | Logarithmic, size: int) -> int:
    """Corollary 11's T* for α = 1."""
    if isinstance(schedule, Logarithmic):
        return size
    return math.ceil(round(size ** (0.5 / (1 - schedule.decay)), 6))
