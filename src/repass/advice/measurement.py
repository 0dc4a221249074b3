"""The one measurement: held-out error by rows and passes, for every setting of the solver."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.sparse import csr_array

from repass.learning.criteria import outranked, row_losses, row_weights
from repass.learning.damped_saga import DampedSaga, LinearLoss
from repass.learning.preconditioner import Preconditioner, as_matrix

# The penalties to try with each step. Only a weak one needs a long step to converge.
GRID = {
    0.2: [30, 3, 0.3, 0.01],
    1: [10, 1, 0.3, 0.1, 0.03, 0.003],
    8: [0.03, 0.01, 0.003, 0.001, 1e-4],
    60: [1e-5],
}
SETTINGS = np.array([(penalty, step) for step, penalties in GRID.items() for penalty in penalties])
NO_TALLIES = np.full((3, len(SETTINGS)), np.nan)
WITHIN = 0.01
MOST_PASSES = 256
STILL = 0.005  # if four times the passes gain less than this share, the error has stopped moving
RANKED = 1000  # held-out rows of a split, at most, that give the AUC beside another metric


class Measured(NamedTuple):
    losses: NDArray  # [size, passes, loss or loss to tune by, block, setting]
    tallies: NDArray  # [size, passes, positives found or predicted or the AUC, setting]
    training: NDArray  # each setting's error on the first size's own rows
    square_norm: float  # their mean ‖x‖²


def measure_errors(
    train: tuple[Any, NDArray],
    test: tuple[Any, NDArray],
    to_blocks: csr_array,
    sizes: Sequence[int],
    model: LinearLoss,
    metric: str,
    rng: Generator,
    passes: int | None,
) -> Measured:
    """Train on each size's first rows, and score `test` after 1, 2, 4, … passes.

    to_blocks[block, test row] weighs the rows' losses. With `passes=None`, the first size runs
    until its error stops moving, and the others make as many passes.
    """
    basis = Preconditioner(as_matrix(train[0]), model.intercept)
    (X, y), (held_out, truth) = ((basis.features(as_matrix(X)), y) for X, y in (train, test))
    losses, tallies, training = [], [], None
    for size in sizes:
        run = DampedSaga(X[:size], y[:size], basis.penalties, model, SETTINGS, rng)
        features, least = held_out[:, run.used], []
        while run.passes != passes:
            scores = run.scores(features, weights := run.double())
            losses.append([to_blocks @ each for each in row_losses(metric, scores, truth)])
            tallies.append(_tallies(scores[:, 0], truth == 1) if model.classes == 2 else NO_TALLIES)
            least.append(losses[-1][1].sum(axis=0).min())
            if not passes and _is_still(least, run.passes):
                passes = run.passes
        if training is None:
            own = row_losses(metric, run.scores(X[:size, run.used], weights), y[:size])
            training = row_weights(metric, y[:size]) @ own[0]
    shape = len(sizes), -1
    by_size = (np.reshape(each, shape + np.shape(each[0])) for each in (losses, tallies))
    return Measured(next(by_size), next(by_size), np.asarray(training), basis.square_norm)


def _is_still(least: list[float], passes: int) -> bool:
    return passes == MOST_PASSES or (passes >= 8 and least[-1] >= (1 - STILL) * least[-3])


def _tallies(scores: NDArray, positive: NDArray) -> NDArray:
    head, own = scores[:RANKED], positive[:RANKED]
    ordered = 1 - outranked(head[own], head[~own])
    auc = ordered.mean(axis=0) if own.any() else np.full(len(SETTINGS), 0.5)
    predicted = (scores > 0).astype(float)
    return np.array([positive @ predicted, predicted.sum(axis=0), auc])
