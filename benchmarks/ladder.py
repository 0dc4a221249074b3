"""Nanoseconds a row for one model, in a pass of averaged SGD and in the second-order pass."""

from collections.abc import Iterator

import numpy as np

from benchmarks.measuring import best_seconds, print_table
from benchmarks.protocol import SETTINGS, load
from repass.experiments.reuse import Repeat, repeats_of
from repass.solvers.constant_sgd import ConstantSGD
from repass.solvers.losses import Logistic
from repass.solvers.sampling import Order
from repass.solvers.second_order import second_order_pass


def _times(repeat: Repeat) -> tuple[float, ...]:
    rows, unit = repeat.pool, repeat.square_norm
    sgd = rows, Logistic(), Order(rows.size, "cyclic", 0), [1e-8 * unit], [1 / unit]
    tasks = {
        "sgd": lambda: ConstantSGD(*sgd).run_with_tail(rows.size),
        "second": lambda: second_order_pass(rows, 100 / unit, np.array([rows.size])),
    }
    first, second = (1e9 * seconds / rows.size for seconds in best_seconds(tasks, 3).values())
    return first, second, second / first


def _rows(names: list[str]) -> Iterator[tuple]:
    for name in names:
        plan = next(iter(SETTINGS.reusing(name).values()))
        for repeat in repeats_of(load(name).dataset, plan, SETTINGS.seed, [0]):
            yield name, repeat.pool.features, *_times(repeat)


def main(*names: str) -> None:
    header = ["dataset", "features", "averaged SGD", "second order", "ratio"]
    print_table(header, _rows([*names] or SETTINGS.reused_datasets))
