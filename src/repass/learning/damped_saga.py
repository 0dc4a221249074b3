"""SAGA for softmax and least squares, with the tail average, on many settings at once.

It minimises the mean loss + (λ/2)‖w‖², with no penalty on the intercept. A step touches only the
row's non-zeros, as in sparse SAGA (arXiv:1606.04809). It is damped by the row's length, much as a
proximal step would be, so that a long step or an outlier does not make a run diverge.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.linalg import norm
from scipy.sparse import csr_array
from sklearn.base import clone
from sklearn.utils.class_weight import compute_sample_weight

from repass.learning.examples import Examples
from repass.learning.folds import Fold
from repass.learning.preconditioner import Preconditioner, as_matrix
from repass.learning.trainer import Scorer
from repass.solvers.compiling import inlined, kernel
from repass.solvers.lanes import Lanes, Vector, maximum, zeros
from repass.solvers.rows import Rows, entry, look_ahead, nonzeros
from repass.solvers.simd import prefetch, zero

# The penalties to try with each step. Only a weak one needs a long step to converge.
PENALTIES = {
    0.2: [30.0, 3.0, 0.3, 0.01],
    1.0: [10.0, 1.0, 0.3, 0.1, 0.03, 0.003],
    8.0: [0.03, 0.01, 0.003, 0.001, 1e-4],
    60.0: [1e-5],
}
PAIRS = [(penalty, step) for step, penalties in PENALTIES.items() for penalty in penalties]


class LinearLoss(NamedTuple):
    classes: int  # 0 for a regression
    balanced: bool = False  # give each class the same weight in all
    intercept: bool = True

    @property
    def outputs(self) -> int:
        """Of two classes, the first has the score 0."""
        return self.classes if self.classes > 2 else 1


class DampedSaga:
    """`X` and `penalties` are a preconditioner's, and `y` holds targets or the classes' numbers.

    `settings` has a (penalty, step) for each lane, in the units that LogisticSAGA describes.
    """

    def __init__(
        self,
        X: csr_array,
        y: NDArray,
        penalties: NDArray,
        loss: LinearLoss,
        settings: NDArray,
        rng: Generator,
    ) -> None:
        self.loss, self.rng, self.passes = loss, rng, 0
        counts = np.bincount(X.indices, minlength=X.shape[1])
        self.used = np.flatnonzero(counts)  # the features that get a weight
        self.centre = y.mean() if loss.intercept and not loss.classes else 0.0
        self.spread = 1.0 if loss.classes else norm(y - self.centre) / np.sqrt(len(y)) or 1.0
        self.rows = Rows.from_csr(X[:, self.used], (y - self.centre) / self.spread)
        self.row_weights = compute_sample_weight("balanced" if loss.balanced else None, y)
        # The loss of many classes can curve twice as much as that of two.
        self.stiffness = self.rows.square_norms() * self.row_weights * min(loss.outputs, 2)

        width, outputs = len(self.used), loss.outputs
        lengths = 1, width, width, 3 * width * outputs, len(y) * outputs, outputs
        self.lanes = [zeros(length, len(settings), np.float32) for length in lengths]
        step, decay, rate, state, *_ = (each.array for each in self.lanes)
        step[:] = settings[:, 1]
        decay[:] = np.outer(penalties[self.used] / counts[self.used], settings[:, 0])
        rate[:] = step / ((0.25 if loss.classes else 1.0) + step * decay)  # the loss's curvature
        self.state, self.met = state.reshape(width, outputs, 3, len(settings)), np.zeros(width)

    def double(self) -> NDArray:
        """Make one pass, or else double the passes. Return weights[feature, output, lane]."""
        size, start, end = self.rows.size, self.passes, 2 * self.passes or 1
        problem = self.rows, self.row_weights, self.stiffness, self.loss.classes, self.met
        self.state[:, :, 2] = 0
        for done in range(start, end):
            order = self.rng.permutation(size).astype(np.uint32)
            _pass(*problem, order, done, end, *self.lanes)
        self.passes = end
        return self.state[:, :, 0] - self.state[:, :, 2]

    def scores(self, X: csr_array, weights: NDArray) -> NDArray:
        """scores[row, output, lane], where X has only the used features."""
        width, outputs, lanes = weights.shape
        scores = (X @ weights.reshape(width, outputs * lanes)).reshape(-1, outputs, lanes)
        return scores if self.loss.classes else self.centre + self.spread * scores.astype(float)


@kernel
def _pass(
    rows: Rows,
    row_weights: NDArray,
    stiffness: NDArray,
    classes: int,
    met: NDArray,  # for each feature, the rows so far that have it
    order: NDArray,
    done: int,
    passes: int,
    step: Lanes,
    decay: Lanes,
    rate: Lanes,
    state: Lanes,  # each weight, its stored gradients' sum, and its lead over the average
    slopes: Lanes,
    change: Lanes,
) -> None:
    outputs = classes if classes > 2 else 1
    for t in range(len(order)):
        i, soon = order[t], look_ahead(rows, order, t)
        prefetch(slopes, soon * outputs)
        prefetch(row_weights, soon)
        prefetch(stiffness, soon)
        for c in range(outputs):
            score = zero(state)
            for k in nonzeros(rows, i):
                j, x = entry(rows, k)
                score += state[3 * (j * outputs + c)] * x
            change[c] = score
        if classes:
            _softmax(change, outputs)
        damping = 1.0 / (1.0 + step[0] * stiffness[i])
        for c in range(outputs):
            target = rows.y[i] if outputs == 1 else 1.0 * (rows.y[i] == c)
            slope = row_weights[i] * (change[c] - target)
            change[c] = damping * (slope - slopes[i * outputs + c])
            slopes[i * outputs + c] += change[c]
        # The share of the tail's iterates that this step comes too late for.
        late = max(2 * (done + t / len(order)) / passes - 1, 0.0)
        for k in nonzeros(rows, i):
            j, x = entry(rows, k)
            met[j] += done == 0
            per_row, own_rate, own_decay = 1.0 / met[j], rate[j], decay[j]
            for c in range(outputs):
                at = 3 * (j * outputs + c)
                weight, stored, fresh = state[at], state[at + 1], change[c] * x
                move = own_rate * (fresh + stored * per_row + own_decay * weight)
                state[at], state[at + 1] = weight - move, stored + fresh
                state[at + 2] -= move * late


@inlined
def _softmax(scores: Lanes, outputs: int) -> None:
    top = zero(scores) if outputs == 1 else scores[0]
    for c in range(outputs):
        top = maximum(top, scores[c])
    total = _exp(-top) if outputs == 1 else zero(scores)
    for c in range(outputs):
        scores[c] = _exp(scores[c] - top)
        total += scores[c]
    for c in range(outputs):
        scores[c] /= total


@inlined
def _exp(a: Vector) -> Vector:
    """For a ≤ 0, to within 1e-5. The C library's would take the lanes one at a time."""
    small = maximum(a, -30.0) * (1 / 64)
    power = 1.0 + small * (1.0 + small * (0.5 + small * (1 / 6)))
    for _ in range(6):
        power *= power
    return power


@dataclass(frozen=True)
class LinearTrainer:
    """One run gives all of PAIRS, and each power of two of passes. Each fold is prepared anew."""

    preparation: Any
    intercept: bool = True

    def scorer(self, examples: Examples, fold: Fold, seed: int) -> Scorer:
        train, preparation = examples.take(fold.train), clone(self.preparation)
        prepared = as_matrix(preparation.fit_transform(train.X))
        basis = Preconditioner(prepared, self.intercept)
        X = basis.features(prepared)
        held_out = basis.features(as_matrix(preparation.transform(examples.take(fold.test).X)))
        balanced = examples.metric == "balanced_error"
        loss = LinearLoss(len(examples.classes), balanced, self.intercept)
        rng = np.random.default_rng(seed)
        run: Any = None
        features: Any = None

        def scores(rows: int, passes: int) -> NDArray:
            nonlocal run, features
            if run is None or run.rows.size != rows or run.passes >= passes:
                head = X[:rows], train.y[:rows]
                run = DampedSaga(*head, basis.penalties, loss, np.array(PAIRS), rng)
                features = held_out[:, run.used]
            while run.passes < passes:
                weights = run.double()
            return run.scores(features, weights)

        return scores
