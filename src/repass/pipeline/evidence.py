"""From the files that a variant or a control is judged on, to measurements."""

from pathlib import Path
from typing import Any

import numpy as np

from repass.experiments.example import measure_example
from repass.experiments.measurements import Epochs, Passes, Sweep, Tuning, joined
from repass.pipeline.archive import load, stacked
from repass.plans.robustness import Evidence
from repass.plans.theorems import plan_of
from repass.plans.wang2016 import Figure6


def read(evidence: Evidence) -> Any:
    """As `Claim.test` takes them."""
    how, repeats = evidence.reading, evidence.repeats
    parts = {
        solver: [load(Path(folder, f"{block}.npz")) for block in range(count)]
        for solver, (folder, count) in evidence.folders.items()
    }
    match evidence.experiment:
        case "example":
            return measure_example(Figure6(**how["plan"]), how["seed"])
        case "sweep":
            sweeps = {name: _sweep(own, repeats, **how) for name, own in parts.items()}
            return {name: sweep for name, sweep in sweeps.items() if sweep}
        case "passes":
            passes = joined([Passes(**block) for block in parts[""]], repeats)
            return passes._replace(hinge_risk=getattr(passes, how["test_error"]))
        case "epochs":
            return joined([Epochs(**block) for block in parts[""]], repeats)
        case "tuning":
            return Tuning(**parts[""][0])
    return stacked(parts[""], repeats), plan_of(evidence.experiment, how["plan"])


def _sweep(blocks: list[dict], repeats: int, output: str, c: list[float]) -> Sweep | None:
    """No cell depends on the others, so thinning c afterwards is as if it had been run thin."""
    sweep = joined([Sweep(**block) for block in blocks], repeats).by_output().get(output)
    if sweep is None or not c:
        return sweep
    kept = np.isin(sweep.c, c)
    return sweep._replace(
        c=sweep.c[kept], sizes=sweep.sizes[:, kept], error=sweep.error[..., kept, :]
    )
