"""The one measurement: held-out error by rows and passes, for every setting of the solver."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.sparse import csr_array

from repass.advice.metrics import outranked, row_losses, row_weights
from repass.advice.solver import Model, Run

# The penalties to try with each step. Only a weak one needs a long step to converge.
GRID = {0.2: [30, 3, 0.3, 0.01], 1: [10, 1, 0.3, 0.1, 0.03, 0.003], 8: [0.03, 0.01, 0.003, 0.001, 1e-4], 60: [1e-5]}
SETTINGS = np.array([(penalty, step) for step, penalties in GRID.items() for penalty in penalties])
MOST_PASSES = 256
STILL = 0.002  # a doubling of the passes that gains less than this share has not moved the error
RANKED = 2000  # held-out rows of a split, at most, that give the AUC beside another metric


class Measured(NamedTuple):
    losses: NDArray  # [size, passes, loss or loss to tune by, block, setting]
    tallies: NDArray  # [size, passes, positives found or predicted or the AUC, setting]
    training: NDArray  # [loss or loss to tune by, setting], on the first size's own rows
    square_norm: float  # their mean ‖x‖²


def measure_errors(
    train: tuple[csr_array, NDArray],
    test: tuple[csr_array, NDArray],
    to_blocks: csr_array,
    sizes: Sequence[int],
    model: Model,
    metric: str,
    rng: Generator,
    passes: int | None = None,
    done: Callable[[int], object] = lambda rows: None,
) -> Measured:
    """Train on each size's first rows, and score `test` after 1, 2, 4, … passes.

    to_blocks[block, test row] weighs the rows' losses. With `passes=None`, the first size runs
    until its error stops moving, and the others make as many passes.
    """
    (X, y), (held_out, truth) = train, test
    losses, tallies = [], []
    for size in sizes:
        run = Run(X[:size], y[:size], model, SETTINGS, rng)
        features, least = run.features(held_out), []
        while run.passes != passes:
            scores = run.scores(features, weights := run.double())
            losses.append([to_blocks @ each for each in row_losses(metric, scores, truth)])
            tallies.append(_tallies(scores[:, 0], truth == 1) if model.classes == 2 else np.full((3, len(SETTINGS)), np.nan))
            least.append(losses[-1][1].sum(axis=0).min())
            if not passes and _is_still(least, run.passes, size):
                passes = run.passes
        if len(losses) == len(least):
            own = row_losses(metric, run.scores(run.features(X[:size]), weights), y[:size])
            first = row_weights(metric, y[:size]) @ own, run.length**2
        done(size)
    by_size = (np.array(np.split(np.array(each), len(sizes))) for each in (losses, tallies))
    return Measured(*by_size, *first)


def _is_still(least: list[float], passes: int, rows: int) -> bool:
    # On a small table the test of this is noisy, and passes cost little.
    tried = passes >= np.clip(10_000 / rows, 8, 32)
    return passes == MOST_PASSES or (tried and least[-1] >= (1 - STILL) * least[-2])


def _tallies(scores: NDArray, positive: NDArray) -> NDArray:
    head, own = scores[:RANKED], positive[:RANKED]
    auc = 1 - outranked(head[own], head[~own]).mean(axis=0) if own.any() else np.full(len(SETTINGS), 0.5)
    return np.array([(scores[positive] > 0).sum(axis=0), (scores > 0).sum(axis=0), auc])
