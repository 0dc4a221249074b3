from repass_job import run

from pathlib import Path

import pandas as pd

from repass.analysis.theorems import summarise
from repass.pipeline.evidence import read
from repass.plans.robustness import Evidence
from repass.summaries import write_summary


def main(summary: Path, evidence: list[Evidence]) -> None:
    frames = []
    for each in evidence:
        runs, plan = read(each)
        frames.append(summarise(each.experiment, runs, plan, control=each is not evidence[0]))
    write_summary(pd.concat(frames), summary)


run(main)
