"""Synthetic problems whose optimum is known exactly, for measuring lei2018's theorems."""

import itertools
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray


def cube_regression(slopes: ArrayLike, noise: float) -> tuple[NDArray, NDArray]:
    """Every x in {±1/√d}^d three times, with targets x·slopes − noise, x·slopes and + noise.

    `slopes` is the only minimiser of both the mean absolute and the mean squared error, and the
    mean of x·xᵀ is I/d.
    """
    features = np.size(slopes)
    corners = np.array(list(itertools.product((-1.0, 1.0), repeat=features))) / np.sqrt(features)
    x = np.repeat(corners, 3, axis=0)
    return x, (x * slopes).sum(axis=1) + np.tile((-noise, 0.0, noise), len(corners))


def cube_elastic_net(
    optimum: ArrayLike, noise: float, p: float, l1: float, l2: float
) -> tuple[NDArray, NDArray]:
    """Rows on which `optimum` minimises the mean squared error + l1·‖w‖₁ + (l2/2)·‖w‖_p².

    The error's gradient is (2/d)·(w − slopes), so the slopes are set to cancel the penalty's.
    """
    w = np.asarray(optimum, float)
    pull = np.sign(w) * (l1 + l2 * abs(w) ** (p - 1) * np.linalg.norm(w, p) ** (2 - p))
    return cube_regression(w + len(w) / 2 * pull, noise)


def bumps(x: NDArray, gamma: float, centres: Sequence[float], heights: Sequence[float]) -> NDArray:
    """Σ height·exp(−γ(x − centre)²) on a column x: a function in the Gaussian kernel's space."""
    return (np.exp(-gamma * (x - np.asarray(centres)) ** 2) * heights).sum(axis=1)


def sparse_regression(
    optimum: Sequence[float], features: int, rows: int, noise: float, seed: int
) -> tuple[NDArray, NDArray]:
    """Random signs, of which only the first len(optimum) bear on y, with uniform noise.

    The expected squared error of w exceeds the least by exactly ‖w − optimum‖².
    """
    random = np.random.default_rng(seed)
    x = 2.0 * random.integers(2, size=(rows, features), dtype=bool) - 1.0
    return x, (x[:, : len(optimum)] * optimum).sum(axis=1) + random.uniform(-noise, noise, rows)
