from repass_job import run

from pathlib import Path

import pandas as pd

from repass.analysis.reuse import CELLS, worths
from repass.analysis.typical_worth import typical_worths
from repass.pipeline.evidence import read
from repass.plans.robustness import Evidence
from repass.summaries import write_summary


def main(cells: Path, single: Path, learners: Path, evidence: list[Evidence], seed: int) -> None:
    found = [worths(each.dataset, read(each), seed) for each in evidence]
    every = pd.concat([own.cells for own in found]).infer_objects()
    write_summary(every[CELLS], cells)
    write_summary(pd.concat([own.single_pass for own in found]), single)
    write_summary(typical_worths(every), learners)


run(main)
