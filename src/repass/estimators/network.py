"""The study's small network. It joins the pipeline as a user's learner would."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from repass.solvers import lanes
from repass.solvers.compiling import inlined, kernel
from repass.solvers.lanes import Lanes, maximum, where
from repass.solvers.rows import Rows, add, dot, nonzeros
from repass.solvers.sampling import Order

UNITS, BATCH = 64, 32
SNAPSHOTS = 32  # at most, in the tail average
MOMENTUM, MEMORY, EPSILON = 0.9, 0.999, 1e-8  # Adam's usual constants


@dataclass
class Network:
    """One hidden layer of ReLUs, whose biases come from a constant column of the CSR matrix X.

    Adam trains it on the labels 0 and 1, and steps only the weights of a batch's own features.
    The fitted weights are the mean over the second half of the run.
    """

    passes: int = 1
    step: float = 0.01
    random_state: Any = None  # the pipeline gives it a seed

    def fit(self, X: Any, y: NDArray) -> Self:
        self.used_ = np.flatnonzero(X.getnnz(axis=0))
        rows = Rows.from_csr(X[:, self.used_], np.where(y, 1.0, -1.0))
        # A unit is a lane. The row after the features' rows holds the output weights.
        w, *adam = (lanes.zeros(rows.features + 1, UNITS) for _ in range(4))
        w[:] = np.random.default_rng(self.random_state).normal(size=w.array.shape)
        w[:-1] /= np.sqrt(rows.square_norms().mean())
        w[-1] /= UNITS
        order = Order(rows.size, "permutation", self.random_state).between(0, self.passes * len(y))
        batches, terms = -(-len(order) // BATCH), lanes.zeros(1, UNITS)
        stops = np.unique(np.linspace(batches // 2 + 1, batches, SNAPSHOTS).astype(int)).tolist()
        state = w, *adam, np.zeros(rows.features, int), terms, terms[0]
        self.weights_ = np.zeros_like(w.array)
        for start, stop in zip([0, *stops], stops, strict=False):
            _train(rows, order, start, stop, float(self.step), *state)
            self.weights_ += w.array / len(stops)
        return self

    def predict_proba(self, X: Any) -> NDArray:
        hidden = X[:, self.used_] @ self.weights_[:-1]
        scores = np.maximum(hidden, 0, out=hidden) @ self.weights_[-1]
        return (1 + np.tanh(np.column_stack([-scores, scores]) / 2)) / 2

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import InputTags, Tags, TargetTags  # slow, and every run loads this file

        return Tags("classifier", TargetTags(required=True), input_tags=InputTags(sparse=True))


@kernel
def _train(
    rows: Rows,
    order: NDArray[np.uint32],
    start: int,
    stop: int,
    step: float,
    w: Lanes,
    gradient: Lanes,
    mean: Lanes,
    square: Lanes,
    stepped_at: NDArray,
    terms: Lanes,
    terms_as_array: NDArray,  # the same memory, since lanes cannot be summed
) -> None:
    output = rows.features
    for t in range(start + 1, stop + 1):
        batch = order[(t - 1) * BATCH : t * BATCH]
        for i in batch:
            hidden = maximum(dot(rows, i, w), 0.0)
            terms[0] = hidden * w[output]
            slope = -rows.y[i] / (1.0 + np.exp(rows.y[i] * terms_as_array.sum())) / BATCH
            gradient[output] += slope * hidden
            add(rows, i, gradient, where(hidden > 0.0, slope * w[output], 0.0))
        unbiased = step * np.sqrt(1.0 - MEMORY**t) / (1.0 - MOMENTUM**t)
        _adam(output, unbiased, w, gradient, mean, square)
        for i in batch:
            for k in nonzeros(rows, i):
                j = rows.indices[k]
                if stepped_at[j] < t:
                    stepped_at[j] = t
                    _adam(j, unbiased, w, gradient, mean, square)


@inlined
def _adam(j: int, step: float, w: Lanes, gradient: Lanes, mean: Lanes, square: Lanes) -> None:
    mean[j] = MOMENTUM * mean[j] + (1.0 - MOMENTUM) * gradient[j]
    square[j] = MEMORY * square[j] + (1.0 - MEMORY) * gradient[j] * gradient[j]
    w[j] -= step * mean[j] / (np.sqrt(square[j]) + EPSILON)
    gradient[j] *= 0.0
