from pathlib import Path

import pandas as pd

from repass.analysis.means import summarise_epochs, summarise_passes, summarise_tuning
from repass.analysis.theorems import summarise_geometry, summarise_theorem
from repass.pipeline.evidence import Evidence, read
from repass.summaries import write_summary

MEANS: dict = {"passes": summarise_passes, "epochs": summarise_epochs, "tuning": summarise_tuning}


def main(summary: Path, evidence: list[Evidence]) -> None:
    frames: list[pd.DataFrame] = []
    for each in evidence:
        if each.experiment in MEANS:
            frames.append(MEANS[each.experiment](each.dataset, read(each)))
        elif each.experiment == "geometry":
            frames.append(summarise_geometry(read(each)))
        else:  # a theorem, and then its control
            frames.append(summarise_theorem(read(each), control=bool(frames)))
    write_summary(pd.concat(frames), summary)
