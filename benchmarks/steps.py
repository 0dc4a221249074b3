"""Nanoseconds for one model's step, from the least CPU time of several runs.

The first table is `beyond.nanoseconds`: each solver's grid with a budget of 16,000, in which SVRG's
snapshots count as steps. Its medians are over wang2016's datasets, with 16,000 and 4,000 rows.
The second table has a single pass over each pool of the study of worth.
"""

import sys
from collections.abc import Callable
from itertools import product
from time import process_time
from timeit import repeat

import numpy as np
import pandas as pd

from repass import load_dataset, load_settings
from repass.data.dataset import Dataset, mean_square_norm
from repass.experiments.cells import Cells
from repass.experiments.inputs import rows_of
from repass.experiments.reuse import repeats_of
from repass.solvers.constant_sgd import ConstantSGD
from repass.solvers.losses import Logistic, SmoothedHinge
from repass.solvers.rows import specialised
from repass.solvers.sampling import Order
from repass.solvers.second_order import second_order_pass

SETTINGS = load_settings()
BUDGET, SIZES = 16_000, (16_000, 4_000)


def nanoseconds(task: Callable, steps: int, rounds: int = 40) -> float:
    return 1e9 * min(repeat(task, timer=process_time, repeat=rounds, number=1)) / steps


def of_solver(data: Dataset, name: str, size: int) -> dict:
    rows = rows_of(data)
    sample = specialised(rows.take(Order(rows.size, "iid", 0).between(0, size)))
    cells = Cells(SETTINGS.averaging(name), mean_square_norm(rows.values, rows.size))
    start = sample, SmoothedHinge(), Order(size, "permutation", 0), cells.lambdas, cells.steps
    steps = BUDGET * len(cells.lambdas)
    last = nanoseconds(lambda: cells.solver(*start).run(BUDGET), steps)
    tail = nanoseconds(lambda: cells.solver(*start).run_with_tail(BUDGET), steps)
    return {"solver": name, "last": last, "tail": tail}


def of_single_passes(data: Dataset) -> dict:
    (split,) = repeats_of(data, SETTINGS.reusing(data.name)["built-in.ladder"], 0, [0])
    rows, size, unit = split.pool, split.pool.size, split.square_norm
    start = rows, Logistic(), Order(size, "cyclic", 0), [1e-8 * unit], [1 / unit]
    sgd = nanoseconds(lambda: ConstantSGD(*start).run_with_tail(size), size, 3)
    second = nanoseconds(lambda: second_order_pass(rows, 100 / unit, np.array([size])), size, 3)
    return {"dataset": data.name, "features": rows.features, "sgd": sgd, "ratio": second / sgd}


names = sys.argv[1:] or SETTINGS.reused_datasets
datasets = [load_dataset(name, SETTINGS.datasets[name]) for name in names]
swept = [data for data in datasets if data.name in (sys.argv[1:] or SETTINGS.wang2016.datasets)]
cases = product(swept, SETTINGS.averaged_solvers, SIZES)
solvers = pd.DataFrame(of_solver(*case) for case in cases)
print(__doc__, solvers.groupby("solver", sort=False).median().round(2), sep="\n")
print(pd.DataFrame(map(of_single_passes, datasets)).sort_values("ratio").round(1))
