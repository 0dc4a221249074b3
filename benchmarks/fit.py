"""How many times faster SDCAClassifier fits than LinearSVC's dual solver, at equal passes.

Both minimise the squared hinge with alpha = 0.0001 and no intercept, on up to 100,000 rows. Both
skip rows that have settled. LinearSVC's tolerance is too small to stop it early.
"""

from functools import partial
from typing import Any

from numpy.typing import NDArray
from sklearn.svm import LinearSVC

from benchmarks.measuring import best_seconds, print_table
from benchmarks.protocol import EVERY_DATASET, load
from repass import SDCAClassifier

ALPHA = 1e-4
PASSES = (5, 20, 80)
ROUNDS = 3


def speedup(X: Any, y: NDArray, passes: int) -> float:
    shared: dict = {"loss": "squared_hinge", "fit_intercept": False, "random_state": 0}
    ours = SDCAClassifier(alpha=ALPHA, passes=passes, **shared)
    peer = LinearSVC(C=1 / (ALPHA * len(y)), dual=True, max_iter=passes, tol=1e-300, **shared)
    seconds = best_seconds({model: partial(model.fit, X, y) for model in (ours, peer)}, ROUNDS)
    return seconds[peer] / seconds[ours]


def main(*names: str) -> None:
    rows = (
        (data.name, *(speedup(*data.training_rows(), passes) for passes in PASSES))
        for data in map(load, names or EVERY_DATASET)
    )
    print_table(["dataset", *(f"{passes} passes" for passes in PASSES)], rows)
