"""One pass for the logistic loss that keeps a Gaussian belief N(w, P), at O(d²) a row."""

import math

import numpy as np
from numpy.typing import NDArray

from repass.solvers.compiling import kernel
from repass.solvers.rows import Rows, nonzeros


def second_order_pass(rows: Rows, prior: float, stops: NDArray) -> NDArray:
    """w after each ascending number of rows, as (features × stops). P starts at prior·I."""
    w, covariance = np.zeros(rows.features), prior * np.eye(rows.features)
    weights = np.empty((rows.features, len(stops)))
    for at, (start, stop) in enumerate(zip([0, *stops[:-1]], stops, strict=True)):
        _steps(rows, int(start), int(stop), w, covariance, np.empty_like(w))
        weights[:, at] = w
    return weights


@kernel
def _steps(rows: Rows, start: int, stop: int, w: NDArray, covariance: NDArray, v: NDArray) -> None:
    features = len(w)
    for i in range(np.uint64(start), np.uint64(stop)):
        v[:] = 0.0  # P·x
        for k in nonzeros(rows, i):
            of_feature, x = covariance[rows.indices[k]], rows.values[k]
            for j in range(features):
                v[j] += of_feature[j] * x
        score, variance = 0.0, 0.0
        for k in nonzeros(rows, i):
            score += w[rows.indices[k]] * rows.values[k]
            variance += v[rows.indices[k]] * rows.values[k]
        # MacKay's approximation of the sigmoid's mean under the belief, and its slope.
        damping = 1.0 / math.sqrt(1.0 + math.pi * variance / 8.0)
        wrong = 1.0 / (1.0 + math.exp(damping * rows.y[i] * score))
        bend = damping * wrong * (1.0 - wrong)
        gain = 1.0 / (1.0 + bend * variance)
        for j in range(features):
            w[j] += rows.y[i] * wrong * gain * v[j]
            of_feature, shrink = covariance[j], bend * gain * v[j]
            for other in range(features):
                of_feature[other] -= shrink * v[other]
