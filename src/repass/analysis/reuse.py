"""The study's tables for one dataset: each learner's own passes, and the ladder."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from repass.analysis.intervals import mean, stderr
from repass.analysis.prediction import condition_number, predicted_worth
from repass.analysis.selection import edge
from repass.analysis.worth import SinglePass, Tuned, own_worths, tuned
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


class Learner(NamedTuple):
    name: dict  # the columns that all its records share
    scores: NDArray
    settings: list[dict]  # by configuration
    cells: Tuned
    single: SinglePass


class Study:
    """Its records of worths also have their `draws`, and the `bound` at which those stop."""

    def __init__(self, dataset: str, runs: Reuses, solvers: list[str], seed: int) -> None:
        self.dataset, self.seed = dataset, seed_for(seed, "worth", dataset)
        optima = OPTIMUM, WHITENED_OPTIMUM
        self.targets = {name: own for (name, _), own in runs.items() if name in optima}
        alone = {learner: [own] for learner, own in runs.items() if learner[0] not in self.targets}
        best = {(BEST, BEST): [own for (name, _), own in runs.items() if name in solvers]}
        self.learners = [self._learner(*key, own) for key, own in (alone | best).items() if own]

    def _learner(self, solver: str, output: str, runs: list[Reused]) -> Learner:
        """It chooses among the configurations of all these runs."""
        scores = np.concatenate([own.scores for own in runs], axis=2)
        name = {"dataset": self.dataset, "solver": solver, "output": output, "repeats": len(scores)}
        cells = tuned(runs[0].rows, runs[0].passes, scores[..., LOSS], self.seed)
        settings = [each for own in runs for each in _configurations(own)]
        return Learner(name, scores, settings, cells, SinglePass(cells))

    def own_passes(self) -> Iterator[dict]:
        for name, scores, settings, cells, single in self.learners:
            for at, worth in own_worths(cells, single):
                cell = {"rows": cells.rows[at], "passes": cells.passes[at]}
                errors = {"error": cells.means[0, at], "metric": "test loss"}
                errors["error_rate"] = mean(scores[:, at, cells.best[at], ERROR_RATE])
                yield name | cell | errors | worth._asdict() | settings[cells.best[at]]

    def single_passes(self) -> Iterator[dict]:
        for name, _, settings, cells, single in self.learners:
            for at, fitted in zip(single.cells, single.fitted[0], strict=True):
                point = {"rows": cells.rows[at], "error": cells.means[0, at], "fitted": fitted}
                spread = {"stderr": float(stderr(cells.losses[:, at]))}
                yield name | point | spread | settings[cells.best[at]]

    def ladder(self, spectra: dict[str, Spectrum]) -> Iterator[dict]:
        """Each single pass against the optimum, on the splits that both have."""
        for target, run in self.targets.items():
            for name, scores, _, _, single in self.learners:
                if target == WHITENED_OPTIMUM and name["solver"] != WHITENED_SGD:
                    continue
                optima = tuned(
                    run.rows, run.passes, run.scores[: len(scores), ..., LOSS], self.seed
                )
                for at in np.flatnonzero(np.isin(run.rows, single.rows)):
                    rows, errors = run.rows[at], optima.means[:, at]
                    rung = {"target": target, "rows": rows, "target_error": errors[0]}
                    rung["target_edge"] = edge(run.lambdas, run.lambdas[optima.best[at]])
                    if (name["solver"], name["output"], target) in PREDICTED:
                        rung["predicted"] = predicted_worth(spectra[target], rows)
                        rung["condition"] = condition_number(spectra[target])
                    yield name | rung | single.worth(errors, rows)._asdict()


def _configurations(own: Reused) -> list[dict]:
    settings = np.broadcast_to(own.settings, own.lambdas.shape)
    return [
        {"lambda": strength, "step": step, "setting": setting}
        | {"lambda_edge": edge(own.lambdas, strength), "step_edge": edge(own.steps, step)}
        for strength, step, setting in zip(own.lambdas, own.steps, settings, strict=True)
    ]
