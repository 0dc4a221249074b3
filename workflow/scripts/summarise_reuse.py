from pathlib import Path

import pandas as pd

from repass.analysis.prediction_scores import prediction_scores
from repass.analysis.reuse import CELLS, LEARNER, RUNGS, SINGLE_PASS, Study
from repass.analysis.typical_worth import by_dataset, over_datasets
from repass.experiments.measurements import Reused
from repass.pipeline.archive import load_measured
from repass.pipeline.evidence import Evidence
from repass.summaries import write_summary

OWN, AGAINST = [*LEARNER, "passes"], [*LEARNER, "target"]


def main(
    reuse: Path,
    single_pass: Path,
    learners: Path,
    ladder: Path,
    ladder_datasets: Path,
    ladder_learners: Path,
    prediction: Path,
    evidence: list[Evidence],
    solvers: list[str],
    seed: int,
) -> None:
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
    write_summary(cells[CELLS], reuse)
    write_summary(pd.DataFrame(curves, columns=SINGLE_PASS), single_pass)
    write_summary(over_datasets(by_dataset(cells, OWN), OWN, seed), learners)
    write_summary(rungs[RUNGS], ladder)
    write_summary(medians.drop(columns="unbounded"), ladder_datasets)
    write_summary(over_datasets(medians, AGAINST, seed), ladder_learners)
    write_summary(prediction_scores(medians, seed), prediction)
