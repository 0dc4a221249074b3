from repass_job import run

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from repass.analysis import theorems
from repass.analysis.epochs import summarise_epochs
from repass.analysis.passes import summarise_passes
from repass.analysis.tuning import summarise_tuning
from repass.pipeline.evidence import read
from repass.plans.robustness import Evidence
from repass.summaries import write_summary

BY_DATASET: dict[str, Callable[..., pd.DataFrame]] = {
    "passes": summarise_passes,
    "epochs": summarise_epochs,
    "tuning": summarise_tuning,
}


def main(summary: Path, evidence: list[Evidence]) -> None:
    frames = []
    for each in evidence:
        if summarise := BY_DATASET.get(each.experiment):
            frames.append(summarise(each.dataset, read(each)))
        else:  # a theorem, and then its control
            runs, plan = read(each)
            frames.append(theorems.summarise(each.experiment, runs, plan, control=bool(frames)))
    write_summary(pd.concat(frames), summary)


run(main)
