from pathlib import Path

import pandas as pd

from repass.analysis import recycling
from repass.pipeline.evidence import Evidence, read
from repass.summaries import write_summary


def main(curves: Path, optima: Path, targets: Path, evidence: list[Evidence], plan: dict) -> None:
    frames: dict[Path, list] = {curves: [], optima: [], targets: []}
    for each in evidence:
        sweeps = read(each)
        frames[curves].append(recycling.curves(each.dataset, sweeps).drop(columns="output"))
        frames[optima].append(recycling.optima(each.dataset, sweeps, plan["figure2_budget"]))
        frames[targets].append(recycling.targets(each.dataset, sweeps, plan["seed"]))
    for path, own in frames.items():
        write_summary(pd.concat(own), path)
