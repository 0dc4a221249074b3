from pathlib import Path

import pandas as pd

from repass.analysis.theorems import summarise
from repass.claims.catalogue import Claims, findings
from repass.pipeline.archive import load, save_json, stacked
from repass.pipeline.evidence import read
from repass.plans.robustness import Evidence
from repass.plans.theorems import plan_of
from repass.summaries import write_summary


def main(
    blocks: list[Path],
    name: str,
    plan: dict,
    repeats: int,
    claims: Claims,
    seed: int,
    control: list[Evidence],
    **to: Path,
) -> None:
    measured, typed = stacked(list(map(load, blocks)), repeats), plan_of(name, plan)
    shown = [summarise(name, runs, own, control=True) for runs, own in map(read, control)]
    write_summary(pd.concat([summarise(name, measured, typed), *shown]), to["curves"])
    save_json(to["found"], findings(claims, name, "synthetic", (measured, typed), seed))
