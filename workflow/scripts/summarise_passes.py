from repass_job import run

from pathlib import Path

import pandas as pd

from repass.analysis.passes import summarise_passes
from repass.pipeline.evidence import read
from repass.plans.robustness import Evidence
from repass.summaries import write_summary


def main(summary: Path, evidence: list[Evidence]) -> None:
    frames = [summarise_passes(each.dataset, read(each)) for each in evidence]
    write_summary(pd.concat(frames), summary)


run(main)
