from pathlib import Path

import pandas as pd

from repass.analysis import means, recycling, theorems
from repass.pipeline.evidence import Evidence, read
from repass.summaries import write_summary


def main(summary: Path, evidence: list[Evidence], seed: int, figure2_budget: int) -> None:
    def part(at: int, each: Evidence) -> pd.DataFrame:
        match summary.stem:
            case "figure1":
                return means.summarise_passes(each.dataset, read(each))
            case "figure5":
                return means.summarise_epochs(each.dataset, read(each))
            case "best_lambda":
                return means.summarise_tuning(each.dataset, read(each))
            case "curves":
                return recycling.curves(each.dataset, read(each)).drop(columns="output")
            case "optima":
                return recycling.optima(each.dataset, read(each), figure2_budget)
            case "targets":
                return recycling.targets(each.dataset, read(each), seed)
            case "geometry":
                return theorems.summarise_geometry(read(each))
        return theorems.summarise_theorem(read(each), control=at > 0)  # a theorem, then its control

    write_summary(pd.concat(part(*each) for each in enumerate(evidence)), summary)
