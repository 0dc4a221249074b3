from pathlib import Path

import pandas as pd

from repass.analysis.across_datasets import by_dataset, over_datasets, prediction_scores
from repass.analysis.reuse import CELLS, LEARNER, RUNGS, SINGLE_PASS, Study
from repass.experiments.measurements import Reused
from repass.pipeline.archive import load_measured
from repass.pipeline.evidence import Evidence
from repass.summaries import write_summary

OWN, AGAINST = [*LEARNER, "passes"], [*LEARNER, "target"]


def main(folder: Path, evidence: list[Evidence], solvers: list[str], seed: int) -> None:
    own: list[dict] = []
    curves: list[dict] = []
    against: list[dict] = []
    for each in evidence:
        parts = load_measured(file for files in each.files.values() for file in files)
        runs = {key: part for key, part in parts.items() if isinstance(part, Reused)}
        spectra = {key[1]: part for key, part in parts.items() if key not in runs}
        study = Study(each.dataset, runs, solvers, seed)
        own += study.own_passes()
        curves += study.single_passes()
        against += study.ladder(spectra)
    cells = pd.DataFrame(own, columns=[*CELLS, "draws", "bound"])
    rungs = pd.DataFrame(against, columns=[*RUNGS, "draws", "bound"])
    medians = by_dataset(rungs, AGAINST, beside=["predicted", "condition"])
    write_summary(cells[CELLS], folder / "reuse.csv")
    write_summary(pd.DataFrame(curves, columns=SINGLE_PASS), folder / "reuse_single_pass.csv")
    write_summary(over_datasets(by_dataset(cells, OWN), OWN, seed), folder / "reuse_learners.csv")
    write_summary(rungs[RUNGS], folder / "ladder.csv")
    write_summary(medians.drop(columns="unbounded"), folder / "ladder_datasets.csv")
    write_summary(over_datasets(medians, AGAINST, seed), folder / "ladder_learners.csv")
    write_summary(prediction_scores(medians, seed), folder / "prediction_scores.csv")
