"""From the files of an experiment to its measurements."""

from typing import Any

import numpy as np

from repass.experiments.measurements import Epochs, MirrorMaps, Passes, Sweep, Tuning, joined
from repass.pipeline.archive import curves_in, load
from repass.plans.kinds import Section
from repass.plans.wang2016 import Figure6


class Evidence(Section):
    """What a summary or a claim reads of one experiment on one dataset."""

    experiment: str
    dataset: str
    files: dict[str, list[str]]  # its blocks in order, by solver, or under "" if it has none
    repeats: int
    options: dict[str, Any]  # what `read` must be told of this experiment


def read(evidence: Evidence) -> Any:
    """As the summaries and `Claim.test` take them."""
    how, repeats = evidence.options, evidence.repeats
    blocks = {solver: list(map(load, files)) for solver, files in evidence.files.items()}
    match evidence.experiment:
        case "example":
            from repass.experiments.epochs import measure_example  # no other case needs Numba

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
        case "geometry":
            return joined([MirrorMaps(**block) for block in blocks[""]], repeats)
    return [joined(curve, repeats) for curve in zip(*map(curves_in, blocks[""]), strict=True)]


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
