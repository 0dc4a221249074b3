"""From the files of an experiment to its measurements."""

from typing import Any

import numpy as np

from repass.experiments.measurements import Sweep
from repass.pipeline.archive import load_measured
from repass.plans.kinds import Section
from repass.plans.wang2016 import Figure6


class Evidence(Section):
    """What a summary or a claim reads of one experiment on one dataset."""

    experiment: str
    dataset: str
    files: dict[str, list[str]]  # its blocks in order, by solver, or under "" if it has none
    repeats: int
    options: dict[str, Any]  # what `read` must be told of this experiment

    def only(self, solvers: list[str]) -> "Evidence":
        return self.model_copy(update={"files": {solver: self.files[solver] for solver in solvers}})


def read(evidence: Evidence) -> Any:
    """As the summaries and `Claim.test` take them."""
    how, files = evidence.options, evidence.files
    measured = {solver: load_measured(files[solver], evidence.repeats) for solver in files}
    match evidence.experiment:
        case "example":
            from repass.experiments.epochs import measure_example  # no other case needs Numba

            return measure_example(Figure6(**how["plan"]), how["seed"])
        case "averaging":
            return measured
        case "sweep":
            sweeps = {solver: _part_of(sweep, **how) for solver, sweep in measured.items()}
            return {solver: sweep for solver, sweep in sweeps.items() if sweep}
        case "passes":
            passes = measured[""]
            return passes._replace(hinge_risk=getattr(passes, how.get("test_error", "hinge_risk")))
        case "epochs" | "tuning" | "geometry":
            return measured[""]
    return list(measured[""].values())  # a theorem's curves


def _part_of(whole: Sweep, output: str = "last", c: list[float] | None = None) -> Sweep | None:
    """No cell depends on the others, so thinning c afterwards is as if it had been run thin."""
    sweep = whole.by_output().get(output)
    if sweep is None or not c:
        return sweep
    kept = np.isin(sweep.c, c)
    sizes, error = sweep.sizes[:, kept], sweep.error[..., kept, :]
    return sweep._replace(c=sweep.c[kept], sizes=sizes, error=error)
