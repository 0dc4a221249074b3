"""Many passes over few rows, and the single passes over more rows that they are weighed against."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from repass.data.dataset import Dataset, mean_square_norm
from repass.data.prepare import prepare
from repass.data.split import pool_size, split
from repass.experiments.cells import Cells, Runs
from repass.experiments.inputs import matrix_of, rows_of
from repass.experiments.measurements import Reused, Reuses
from repass.plans.reuse import ReusePlan, Reusing
from repass.plans.seeds import seed_for
from repass.plans.worth import POOL_OVER_ROWS, cells_of
from repass.solvers.metrics import Metric
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order

FEW_FEATURES = 500  # up to here, dense rows and d × d matrices are cheap
LONGEST = 32  # times the largest N: the most rows that a single pass gets
SURE = 50  # a margin beyond which the loss is linear or 0, and its exponential would be slow


class Repeat(NamedTuple):
    """One split, which every learner gets. A sample is the head of the pool."""

    pool: Rows
    test: Rows
    rows: NDArray  # cell, ascending
    passes: NDArray  # cell
    square_norm: float  # R, of the whole dataset
    seed: int


def repeats_of(data: Dataset, plan: ReusePlan, seed: int, repeats: list[int]) -> Iterator[Repeat]:
    """There are none if the dataset is too small."""
    matrix = matrix_of(rows_of(data))
    distinct = pool_size(len(np.unique(data.twins)), plan.test_share)
    steps: dict = {
        "scale": plan.scale,
        "intercept": (matrix[:, -1].toarray() != 1).any(),  # unless it has one
        "drop_twins": distinct >= POOL_OVER_ROWS * min(plan.rows),
    }
    every = rows_of(prepare(matrix, data.labels, name=data.name, **steps))
    square_norm = mean_square_norm(every.values, every.size)
    share = min(plan.test_share, plan.most_test_rows / every.size)
    pool = min(pool_size(every.size, share), LONGEST * max(plan.rows))
    if reused := [size for size in plan.rows if POOL_OVER_ROWS * size <= pool]:
        rows, passes = cells_of(reused, plan.passes, pool).T
        for repeat in repeats:
            own = seed_for(seed, "reuse", data.name, repeat)
            train, test = split(every.size, share, own)
            sides = every.take(train[: rows[-1]]), every.take(test)
            yield Repeat(*sides, rows, passes, square_norm, own)


class _IidLater(Order):
    def between(self, start: int, stop: int) -> NDArray[np.uint32]:
        turn = min(max(start, self.size), stop)
        later = replace(self, sampling="iid", seed=seed_for(self.seed, "later"))
        return np.concatenate([super().between(start, turn), Order.between(later, turn, stop)])


def measure_solver(repeat: Repeat, name: str, plan: Reusing) -> Reuses:
    cells = Cells(plan, repeat.square_norm, Metric("logistic loss", scored, by_sign=False))
    outputs = ["last", "tail"][: 1 + cells.averaged]
    scores = np.empty((len(outputs), len(repeat.rows), len(cells.lambdas), 2), np.float32)
    ordered = _IidLater if plan.iid_later else Order
    runs: Runs = {}
    for at, size in enumerate(repeat.rows.tolist()):
        order = ordered(size, "permutation", seed_for(repeat.seed, size))
        runs.setdefault(order, []).append((size * int(repeat.passes[at]), scores[:, at]))
    cells.measure(repeat.pool, repeat.test, runs)
    return {
        (name, output): Reused(repeat.rows, repeat.passes, cells.lambdas, cells.steps, own[None])
        for output, own in zip(outputs, scores, strict=True)
    }


def scored(test: Rows, groups: Iterable[NDArray]) -> NDArray:
    """By model: its logistic loss and misclassification rate, or inf if it diverged.

    A group is (features × models), and may leave out trailing zero weights.
    """
    signed = csr_matrix(matrix_of(test).multiply(test.y[:, None])).T
    signed = signed.toarray() if test.features <= FEW_FEATURES else signed.tocsr()
    scores = []
    for weights in groups:
        margins = (weights.T @ signed[: len(weights)]).astype(np.float32, order="C")
        losses = np.maximum(-margins, 0) + np.log1p(np.exp(-np.minimum(abs(margins), SURE)))
        scores.append(np.column_stack([losses.mean(axis=1), (margins <= 0).mean(axis=1)]))
    every = np.concatenate(scores)
    return np.where(np.isfinite(every[:, :1]), every, np.inf)
