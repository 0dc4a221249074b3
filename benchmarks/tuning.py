"""Seconds to choose among 16 values of λ by 5-fold cross-validation and refit, on one core.

Each side gets the same unscaled matrix of up to 100,000 rows (dense if over half full), the same
loss, folds and grid, an intercept, and its own default tolerance. The peers are LinearSVC in a
GridSearchCV, and LogisticRegressionCV. Accuracy is on the held-out 30%.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from sklearn.linear_model import LogisticRegressionCV
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.svm import LinearSVC

from benchmarks.measuring import best_seconds, print_table
from benchmarks.protocol import EVERY_DATASET, load
from repass import SDCAClassifierCV


def _peer(loss: str, grid: Any, folds: list) -> Any:
    if loss == "squared_hinge":
        return GridSearchCV(LinearSVC(random_state=0), {"C": grid}, cv=folds)
    return LogisticRegressionCV(
        Cs=grid, cv=folds, l1_ratios=[0], scoring="accuracy", use_legacy_attributes=False
    )


def _rows(names: Sequence[str]) -> Iterator[tuple]:
    for data in map(load, names):
        (X, y), test = data.training_rows(), data.split()[1]
        X = X.toarray() if 2 * X.nnz > X.shape[0] * X.shape[1] else X
        folds = list(StratifiedKFold(5).split(X, y))
        for loss in ("squared_hinge", "logistic"):
            model = SDCAClassifierCV(loss=loss, cv=folds, standardize=False, random_state=0)
            grid = 1 / (model.fit(X, y).alphas_ * len(folds[0][0]))  # this fit also compiles
            tasks = {each: partial(each.fit, X, y) for each in (model, _peer(loss, grid, folds))}
            ours, theirs = best_seconds(tasks, 1).values()
            accuracies = (each.score(data.matrix[test], data.rows.y[test]) for each in tasks)
            yield data.name, loss, ours, theirs, theirs / ours, *accuracies


def main(*names: str) -> None:
    header = ["dataset", "loss", "repass", "peer", "ratio", "accuracy", "peer's accuracy"]
    print_table(header, _rows(names or EVERY_DATASET))
