"""The study's tables for one dataset: what passes are worth to each learner."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from repass.analysis.intervals import stderr
from repass.analysis.selection import edge
from repass.analysis.worth import SinglePass, own_worths, tuned
from repass.experiments.measurements import Reused
from repass.plans.seeds import seed_for

BEST = "best"  # as a solver and an output: the best of them all in each cell
LEARNER = ["solver", "output"]
CELLS = [
    "dataset", *LEARNER, "rows", "passes", "error", "worth", "low", "high", "censored", "repeats",
    "lambda", "step", "lambda_edge", "step_edge",
]  # fmt: skip
SINGLE_PASS = ["dataset", *LEARNER, "rows", "error", "stderr", "fitted", "repeats"]


class Worths(NamedTuple):
    cells: pd.DataFrame  # also has each worth's `draws`, and the `bound` at which they stop
    single_pass: pd.DataFrame


def worths(dataset: str, runs: dict[str, Reused], seed: int) -> Worths:
    """Of every learner on one dataset. All of them get the same resamples of its repeats."""
    rows, passes, *_ = next(iter(runs.values()))
    cells, curves = [], []
    for solver, output, errors, settings in _learners(runs):
        learner = tuned(rows, passes, errors, seed_for(seed, "worth", dataset))
        single = SinglePass(learner)
        named = {"dataset": dataset, "solver": solver, "output": output, "repeats": len(errors)}
        spread = stderr(learner.losses[:, single.cells])
        curve = single.rows, single.means[0], spread, single.fitted[0]
        curves.append(pd.DataFrame(named | dict(zip(SINGLE_PASS[3:7], curve, strict=True))))
        for at, worth in own_worths(learner, single):
            cell = {"rows": rows[at], "passes": passes[at], "error": learner.means[0, at]}
            cells.append(named | cell | worth._asdict() | settings[learner.best[at]])
    single_pass = pd.concat(curves).reindex(columns=SINGLE_PASS)
    return Worths(pd.DataFrame(cells, columns=[*CELLS, "draws", "bound"]), single_pass)


def _learners(runs: dict[str, Reused]) -> Iterator[tuple[str, str, NDArray, list[dict]]]:
    """Each one's errors by repeat, cell and configuration, and what each configuration is."""
    learners = [
        (solver, output, errors, _configurations(own))
        for solver, own in runs.items()
        for output, errors in (("last", own.error), ("tail", own.tail_error))
        if errors.ndim > 1
    ]
    yield from learners
    every = np.concatenate([errors for _, _, errors, _ in learners], axis=-1)
    yield BEST, BEST, every, [each for *_, own in learners for each in own]


def _configurations(own: Reused) -> list[dict]:
    return [
        {"lambda": strength, "step": step}
        | {"lambda_edge": edge(own.lambdas, strength), "step_edge": edge(own.steps, step)}
        for strength, step in zip(own.lambdas, own.steps, strict=True)
    ]
