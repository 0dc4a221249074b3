"""Nanoseconds per model-step in the steady state: a long run less a short one, on 16,000 rows.

repass trains the protocol's grid at once. A peer fits each of the grid's values of λ in turn,
with the same sampling.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from benchmarks.measuring import best_seconds, print_table
from benchmarks.peers import PEERS
from benchmarks.protocol import SOLVERS, Data, load
from repass.solvers.losses import SmoothedHinge
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order

DATASETS = ("a9a", "ijcnn1", "covtype")
SAMPLING = {"pegasos": "permutation", "sdca": "permutation", "sag": "iid", "svrg": "iid"}
SAMPLE = 16_000
ROUNDS = 4
SHORT_AND_LONG = (4, 16)  # epochs; they differ by four whole stages of SVRG

# By contestant, then λ, then epochs: a run, and the model-steps that it takes.
Runs = dict[tuple[str, float, int], tuple[Callable[[], object], int]]


def train(data: Data, solver: str, sample: Rows, budget: int) -> np.ndarray:
    order = Order(sample.size, SAMPLING[solver], seed=0)
    models = SOLVERS[solver](sample, SmoothedHinge(), order, *data.grid(solver))
    models.run(budget)
    return models.weights()


def our_runs(data: Data, solver: str) -> Runs:
    sample, models = data.sample(SAMPLE), len(data.grid(solver)[0])
    return {
        ("repass", 0, epochs): (partial(train, data, solver, sample, budget), budget * models)
        for epochs in SHORT_AND_LONG
        for budget in [epochs * SAMPLE]
    }


def peer_runs(data: Data, solver: str) -> Runs:
    matrix, y = data.training_rows(SAMPLE)
    X = {"sparse": matrix, "dense": matrix.toarray()}
    return {
        (f"{peer.name}, {layout}", lam, epochs): (partial(peer.fit, *run), peer.steps(*run))
        for peer in PEERS[solver]
        for layout in peer.layouts
        for lam in np.unique(data.grid(solver)[0])
        for epochs in peer.short_and_long
        for run in [(X[layout], y, lam, epochs)]
    }


def step_times(runs: Runs) -> dict[str, float]:
    """Each contestant's extra nanoseconds in its long runs, over its extra steps."""
    seconds = best_seconds({key: run for key, (run, _) in runs.items()}, ROUNDS)
    times = {}
    for name in dict.fromkeys(key[0] for key in runs):
        costs = np.array([(seconds[key], runs[key][1]) for key in runs if key[0] == name])
        extra_seconds, extra_steps = (costs[1::2] - costs[::2]).sum(axis=0)
        times[name] = 1e9 * extra_seconds / extra_steps
    return times


def _rows(names: Sequence[str]) -> Iterator[tuple]:
    for data in map(load, names):
        for solver in PEERS:
            times = step_times(our_runs(data, solver) | peer_runs(data, solver))
            ours, fastest = times.pop("repass"), min(times, key=times.__getitem__)
            yield data.name, solver, ours, fastest, times[fastest], times[fastest] / ours


def main(*names: str) -> None:
    header = ["dataset", "solver", "repass", "fastest peer", "its time", "ratio"]
    print_table(header, _rows(names or DATASETS))
