"""Nanoseconds per model-step in the steady state: a long run less a short one, on 16,000 rows.

repass trains the protocol's grid at once. Its peer in scikit-learn fits each of the grid's values
of λ in turn, with the same sampling and the loss nearest to the smoothed hinge. It gets sparse or
dense rows, whichever is faster.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge, SGDClassifier
from sklearn.svm import LinearSVC

from benchmarks.measuring import best_seconds, print_table
from benchmarks.protocol import SOLVERS, Data, load
from repass.solvers.losses import SmoothedHinge
from repass.solvers.sampling import Order

DATASETS = ("a9a", "ijcnn1", "covtype")
SAMPLING = {"pegasos": "permutation", "sdca": "permutation", "sag": "iid"}
ROWS = 16_000
ROUNDS = 4
PEERS: list[tuple[str, Callable[[float], Any]]] = [  # each is made from λ
    ("pegasos", lambda lam: SGDClassifier("modified_huber", alpha=lam, tol=None)),
    ("sdca", lambda lam: LinearSVC(dual=True, C=0.5 / (lam * ROWS), tol=1e-300)),
    ("sag", lambda lam: LogisticRegression(solver="sag", C=1 / (lam * ROWS), tol=0)),
    ("sag", lambda lam: Ridge(solver="sag", alpha=lam * ROWS, tol=0, copy_X=False)),
]


def step_time(train: Callable[[int], None], models: int, short: int, long: int) -> float:
    """`train` takes a number of epochs."""
    seconds = best_seconds({epochs: partial(train, epochs) for epochs in (short, long)}, ROUNDS)
    return 1e9 * (seconds[long] - seconds[short]) / ((long - short) * ROWS * models)


def our_time(data: Data, solver: str) -> float:
    sample, order, grid = data.sample(ROWS), Order(ROWS, SAMPLING[solver], 0), data.grid(solver)

    def train(epochs: int) -> None:
        SOLVERS[solver](sample, SmoothedHinge(), order, *grid).run(epochs * ROWS)

    return step_time(train, len(grid[0]), short=4, long=16)


def peer_time(peers: list, sparse: Any, y: np.ndarray) -> float:
    def train(X: Any, epochs: int) -> None:
        for peer in peers:
            peer.set_params(max_iter=epochs, fit_intercept=False, random_state=1).fit(X, y)
            assert peer.n_iter_ == epochs, f"{peer} stopped early"

    if isinstance(peers[0], LinearSVC):  # it makes dense rows sparse, and skips some from epoch 3
        return step_time(partial(train, sparse), len(peers), short=1, long=2)
    forms = sparse, sparse.toarray()
    return min(step_time(partial(train, X), len(peers), short=1, long=11) for X in forms)


def _rows(names: Sequence[str]) -> Iterator[tuple]:
    for data in map(load, names):
        X, y = data.training_rows(ROWS)
        for solver, make in PEERS:
            peers = [make(lam) for lam in np.unique(data.grid(solver)[0])]
            peer = type(peers[0]).__name__
            yield data.name, solver, our_time(data, solver), peer, peer_time(peers, X, y)


def main(*names: str) -> None:
    print_table(["dataset", "solver", "repass", "peer", "its time"], _rows(names or DATASETS))
