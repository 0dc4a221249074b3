from pathlib import Path

from repass.experiments.recycling import sweep_splits
from repass.pipeline.archive import load_prepared, load_splits, save
from repass.plans.wang2016 import SweepPlan


def main(
    data: Path, splits: Path, measured: Path, plan: SweepPlan, seed: int, repeats: list[int]
) -> None:
    sweep = sweep_splits(load_prepared(data), plan, seed, load_splits([splits], repeats))
    save(measured, sweep._asdict())
