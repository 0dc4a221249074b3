"""What `repass.worth` adds to its fits, and what a second core gains, in seconds on the clock.

SGDClassifier has the call's defaults, and the slower MLPClassifier has 8 splits of N = 1,024.
A plain loop makes and scores the same fits, and `fit` is its time inside that method alone. The
first call on two cores also starts its workers.
"""

import sys
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd
from joblib.externals.loky import get_reusable_executor
from sklearn.base import clone
from sklearn.linear_model import SGDClassifier
from sklearn.neural_network import MLPClassifier

from repass import load_dataset, load_settings, worth
from repass.experiments.inputs import matrix_of, rows_of
from repass.learning.passes import ENDLESS_PATIENCE
from repass.valuation.api import MOST_TESTED

CALLS = [(SGDClassifier(), None, 20), (MLPClassifier(), [1024], 8)]  # with its rows and repeats


def plain_loop(estimator: Any, X: Any, y: Any, cells: list, repeats: int) -> tuple[float, float]:
    fitting, begun = 0.0, perf_counter()
    for repeat in range(repeats):
        order = np.random.default_rng(repeat).permutation(len(y))
        test = order[-min(len(y) // 5, MOST_TESTED) :]
        held_out = X[test], y[test]
        for rows, passes in cells:
            model = clone(estimator).set_params(max_iter=passes, n_iter_no_change=ENDLESS_PATIENCE)
            sample, start = (X[order[:rows]], y[order[:rows]]), perf_counter()
            model.fit(*sample)
            fitting += perf_counter() - start
            model.score(*held_out)
    return fitting, perf_counter() - begun


def measure(name: str, estimator: Any, rows: list[int] | None, repeats: int) -> tuple:
    data = load_dataset(name, load_settings().datasets[name])
    X, y, seconds, results = matrix_of(rows_of(data)), data.labels, [], []
    for n_jobs in (1, 2, 2):
        start = perf_counter()
        results.append(worth(estimator, X, y, rows=rows, repeats=repeats, n_jobs=n_jobs))
        seconds.append(perf_counter() - start)
    get_reusable_executor().shutdown()
    table, sizes = results[0].table, results[0].single_pass["rows"]
    cells = {*zip(table["rows"], table["passes"], strict=True), *((size, 1) for size in sizes)}
    plain = plain_loop(estimator, X, y, sorted(cells), repeats)
    same = all(each.table.equals(table) for each in results)
    return name, type(estimator).__name__, *plain, *seconds, same


header = ["dataset", "estimator", "fit", "plain loop", "1 core", "2 cores", "again", "equal"]
measured = [measure(name, *call) for name in sys.argv[1:] or ["a9a"] for call in CALLS]
print(__doc__, pd.DataFrame(measured, columns=header).round(1).to_string(), sep="\n")
