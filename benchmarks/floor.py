"""Nanoseconds per model-step that the level 1 cache's load and store rates allow.

Loads and stores overlap, so the floor is the slower of the two. Only a model's own numbers are
counted: the row, the arithmetic and every cache miss are taken as free.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from benchmarks.measuring import best_seconds, print_table
from benchmarks.protocol import DATASETS, load
from benchmarks.training import our_runs, step_times
from repass.solvers import lanes
from repass.solvers.compiling import kernel
from repass.solvers.lanes import Lanes
from repass.solvers.simd import zero

WIDTH = 64  # enough independent sums that no load waits for an addition
LENGTH = 32  # 16 kB in all


def traffic(z: float) -> dict[str, tuple[float, float]]:
    """The loads and stores of a step on z non-zeros. A dot loads z; an update also stores z."""
    return {
        "pegasos": (2 * z, z),
        "sdca": (2 * z + 1, z + 1),  # and α
        "sag": (4 * z + 1, 2 * z + 1),  # on both u and G, and the row's slope
        # Two steps (two dots, an update, the slope) to each row of a snapshot.
        "svrg": ((2 * (3 * z + 1) + 2 * z) / 3, (2 * z + z + 1) / 3),
    }


@kernel
def _loads(order: NDArray[np.uint32], w: Lanes) -> None:
    total = zero(w)
    for k in range(len(order)):
        total += w[order[k]]
    w[0] = total


@kernel
def _stores(order: NDArray[np.uint32], w: Lanes) -> None:
    value = w[0]
    for k in range(len(order)):
        w[order[k]] = value


def _rows(load_time: float, store_time: float) -> Iterator[tuple]:
    for data in map(load, DATASETS):
        for solver, (loads, stores) in traffic(data.matrix.nnz / data.rows.size).items():
            floor = max(loads * load_time, stores * store_time)
            ours = step_times(our_runs(data, solver))["repass"]
            yield data.name, solver, loads, stores, floor, ours, f"{ours / floor:.2f}×"


def main() -> None:
    order, w = np.arange(1 << 18, dtype=np.uint32) % LENGTH, lanes.zeros(LENGTH, WIDTH)
    seconds = best_seconds({loop: partial(loop, order, w) for loop in (_loads, _stores)}, 100)
    times = [1e9 * time / (len(order) * WIDTH) for time in seconds.values()]
    print_table(["ns to load a float64", "ns to store one"], [times])
    header = ["dataset", "solver", "loads", "stores", "floor", "repass", "over the floor"]
    print_table(header, _rows(*times))
