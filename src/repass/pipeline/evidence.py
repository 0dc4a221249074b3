"""From the files of an experiment to its measurements."""

from typing import Any

import numpy as np

from repass.experiments.measurements import Epochs, Passes, Sweep, Tuning, joined
from repass.pipeline.archive import load
from repass.plans.robustness import Evidence
from repass.plans.theorems import plan_of
from repass.plans.wang2016 import Figure6


def read(evidence: Evidence) -> Any:
    """As the summaries and `Claim.test` take them."""
    how, repeats = evidence.reading, evidence.repeats
    blocks = {solver: list(map(load, files)) for solver, files in evidence.files.items()}
    match evidence.experiment:
        case "example":
            from repass.experiments.example import measure_example  # no other case needs Numba

            return measure_example(Figure6(**how["plan"]), how["seed"])
        case "sweep":
            sweeps = {name: _sweep(own, repeats, **how) for name, own in blocks.items()}
            return {name: sweep for name, sweep in sweeps.items() if sweep}
        case "passes":
            passes = joined([Passes(**block) for block in blocks[""]], repeats)
            return passes._replace(hinge_risk=getattr(passes, how.get("test_error", "hinge_risk")))
        case "epochs":
            return joined([Epochs(**block) for block in blocks[""]], repeats)
        case "tuning":
            return joined([Tuning(**block) for block in blocks[""]], repeats)
    runs = {key: np.concatenate([b[key] for b in blocks[""]])[:repeats] for key in blocks[""][0]}
    return runs, plan_of(evidence.experiment, how["plan"])


def _sweep(
    blocks: list[dict], repeats: int, output: str = "last", c: list[float] | None = None
) -> Sweep | None:
    """No cell depends on the others, so thinning c afterwards is as if it had been run thin."""
    sweep = joined([Sweep(**block) for block in blocks], repeats).by_output().get(output)
    if sweep is None or not c:
        return sweep
    kept = np.isin(sweep.c, c)
    return sweep._replace(
        c=sweep.c[kept], sizes=sweep.sizes[:, kept], error=sweep.error[..., kept, :]
    )
