"""Milliseconds for one `fit` to reach the objective at which LinearSVC stops by default.

Both minimise the squared hinge with an intercept on up to 100,000 training rows, with λ = R/10,000
and with LinearSVC's own C = 1. With more rows than features, LinearSVC uses Newton's method.
SDCAClassifier gets the fewest passes, among powers of √2, with which its last iterate or its tail
average gets there. They are found beforehand, so its time includes no test for stopping.
"""

import itertools
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.svm import LinearSVC

from benchmarks.measuring import best_seconds, print_table
from benchmarks.protocol import EVERY_DATASET, load
from repass import SDCAClassifier

ROUNDS = 3
PASSES = np.sqrt(2) ** np.arange(2, 21)


def objective(model: Any, X: Any, y: NDArray, lam: float) -> float:
    shortfall = np.maximum(1 - y * model.fit(X, y).decision_function(X), 0)
    return (
        np.mean(shortfall**2) + lam / 2 * np.square(np.append(model.coef_, model.intercept_)).sum()
    )


def race(X: Any, y: NDArray, lam: float) -> tuple:
    peer = LinearSVC(C=1 / (lam * len(y)), random_state=0)
    goal = objective(peer, X, y, lam)
    for passes, average in itertools.product(PASSES, (None, "tail")):
        model = SDCAClassifier(
            loss="squared_hinge", alpha=lam, passes=passes, average=average, random_state=0
        )
        if reached := objective(model, X, y, lam) <= goal:
            break
    seconds = best_seconds({each: partial(each.fit, X, y) for each in (model, peer)}, ROUNDS)
    ours, theirs = 1e3 * seconds[model], 1e3 * seconds[peer]
    return round(passes), average or "last", ours, theirs, theirs / ours if reached else "never"


def _rows(names: Sequence[str]) -> Iterator[tuple]:
    for data in map(load, names):
        X, y = data.training_rows()
        yield data.name, "λ = R/10,000", *race(X, y, 1e-4 * data.mean_square_norm)
        yield data.name, "C = 1", *race(X, y, 1 / len(y))


def main(*names: str) -> None:
    header = ["dataset", "problem", "passes", "output", "repass", "LinearSVC", "ratio"]
    print_table(header, _rows(names or EVERY_DATASET))
