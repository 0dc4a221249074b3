"""The study's tables for one dataset: each learner's own passes, and the ladder."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from repass.analysis.intervals import mean, stderr
from repass.analysis.prediction import condition_number, predicted_worth
from repass.analysis.selection import edge
from repass.analysis.worth import SinglePass, Tuned, own_worths
from repass.experiments.measurements import Reused, Reuses, Spectrum
from repass.plans.reuse import OPTIMUM, SGD, WHITENED_OPTIMUM, WHITENED_SGD
from repass.plans.seeds import seed_for

BEST = "best"  # as a solver and an output: the best of the settings' solvers in each cell
LOSS, ERROR_RATE = 0, 1  # the last axis of the scores
LEARNER = ["solver", "output"]
WORTH = ["worth", "low", "high", "censored", "at_most", "repeats"]
CHOSEN = ["lambda", "step", "lambda_edge", "step_edge", "setting"]
CELLS = ["dataset", *LEARNER, "rows", "passes", "error", *WORTH, *CHOSEN, "error_rate", "metric"]
SINGLE_PASS = ["dataset", *LEARNER, "rows", "error", "stderr", "fitted", "repeats", *CHOSEN]
RUNGS = [
    "dataset", *LEARNER, "target", "rows", "target_error", "target_edge", *WORTH, "predicted",
    "condition",
]  # fmt: skip
PREDICTED = {(SGD, "tail", OPTIMUM), (WHITENED_SGD, "tail", WHITENED_OPTIMUM)}


class Learner:
    """It chooses among the configurations of all its runs."""

    def __init__(self, name: dict, runs: list[Reused], seed: int) -> None:
        self.scores = np.concatenate([run.scores for run in runs], axis=2)
        self.name = name | {"repeats": len(self.scores)}  # the columns that all its records share
        self.settings = [each for run in runs for each in _configurations(run)]
        self.cells = Tuned(runs[0].rows, runs[0].passes, self.scores[..., LOSS], seed)
        self.single = SinglePass(self.cells)

    def record(self, at: int) -> dict:
        cells = self.cells
        cell = {"rows": cells.rows[at], "passes": cells.passes[at], "error": cells.means[0, at]}
        return self.name | cell | self.settings[cells.best[at]]


class Study:
    """Its records of worths also have their `draws`, and the `bound` at which those stop."""

    def __init__(self, dataset: str, runs: Reuses, solvers: list[str], seed: int) -> None:
        self.seed = seed_for(seed, "worth", dataset)
        optima = OPTIMUM, WHITENED_OPTIMUM
        self.targets = {name: own for (name, _), own in runs.items() if name in optima}
        alone = {learner: [own] for learner, own in runs.items() if learner[0] not in self.targets}
        best = {(BEST, BEST): [own for (name, _), own in runs.items() if name in solvers]}
        self.learners = [
            Learner({"dataset": dataset, "solver": solver, "output": output}, own, self.seed)
            for (solver, output), own in (alone | best).items()
            if own
        ]

    def own_passes(self) -> Iterator[dict]:
        for own in self.learners:
            for at, worth in own_worths(own.cells, own.single):
                rate = mean(own.scores[:, at, own.cells.best[at], ERROR_RATE])
                yield own.record(at) | worth._asdict() | {"error_rate": rate, "metric": "test loss"}

    def single_passes(self) -> Iterator[dict]:
        for own in self.learners:
            for at, fitted in zip(own.single.cells.tolist(), own.single.fitted[0], strict=True):
                spread = float(stderr(own.cells.losses[:, at]))
                yield own.record(at) | {"fitted": fitted, "stderr": spread}

    def ladder(self, spectra: dict[str, Spectrum]) -> Iterator[dict]:
        """Each single pass against the optimum, on the splits that both have."""
        for (target, run), own in product(self.targets.items(), self.learners):
            if target == WHITENED_OPTIMUM and own.name["solver"] != WHITENED_SGD:
                continue
            losses = run.scores[: own.cells.repeats, ..., LOSS]
            optima = Tuned(run.rows, run.passes, losses, self.seed)
            for at in np.flatnonzero(np.isin(run.rows, own.single.rows)):
                rows, errors = run.rows[at], optima.means[:, at]
                rung = {"target": target, "rows": rows, "target_error": errors[0]}
                rung["target_edge"] = edge(run.lambdas, run.lambdas[optima.best[at]])
                if (own.name["solver"], own.name["output"], target) in PREDICTED:
                    rung["predicted"] = predicted_worth(spectra[target], rows)
                    rung["condition"] = condition_number(spectra[target])
                yield own.name | rung | own.single.worth(errors, rows)._asdict()


def _configurations(own: Reused) -> list[dict]:
    settings = np.broadcast_to(own.settings, own.lambdas.shape)
    return [
        {"lambda": strength, "step": step, "setting": setting}
        | {"lambda_edge": edge(own.lambdas, strength), "step_edge": edge(own.steps, step)}
        for strength, step, setting in zip(own.lambdas, own.steps, settings, strict=True)
    ]
