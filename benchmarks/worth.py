"""What `repass.worth` adds to its fits, and what a second core gains, in seconds on the clock.

SGDClassifier has the call's defaults, and the slower MLPClassifier has 8 splits of N = 1,024. The
fits' time is what passes inside `fit`, `predict` and `predict_proba`. The first call on two cores
also starts its workers.
"""

import time
from collections.abc import Callable
from typing import Any
from unittest.mock import patch

from joblib.externals.loky import get_reusable_executor
from sklearn.linear_model import SGDClassifier
from sklearn.neural_network import MLPClassifier

from benchmarks.measuring import print_table
from benchmarks.protocol import load
from repass import worth

CALLS: list[tuple[Any, str, dict]] = [
    (SGDClassifier(), "predict", {}),
    (MLPClassifier(), "predict_proba", {"rows": [1024], "repeats": 8}),
]


def clocked(function: Callable, seconds: list[float]) -> Callable:
    def timed(*arguments: Any, **options: Any) -> Any:
        start, result = time.perf_counter(), function(*arguments, **options)
        seconds.append(time.perf_counter() - start)
        return result

    return timed


def measure(name: str, estimator: Any, scoring: str, options: dict) -> tuple:
    data, kind = load(name), type(estimator)
    fits: list[float] = []
    calls: list[float] = []
    call, given = clocked(worth, calls), (estimator, data.matrix, data.rows.y)
    timed = {method: clocked(getattr(kind, method), fits) for method in ("fit", scoring)}
    with patch.multiple(kind, **timed):
        table = call(*given, n_jobs=1, **options).table
    same = all(call(*given, n_jobs=2, **options).table.equals(table) for _ in range(2))
    get_reusable_executor().shutdown()
    return name, kind.__name__, sum(fits), *calls, same


def main(*names: str) -> None:
    header = ["dataset", "estimator", "fits", "1 core", "2 cores", "2 again", "same numbers"]
    print_table(header, (measure(name, *call) for name in names or ["a9a"] for call in CALLS))
