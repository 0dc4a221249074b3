from pathlib import Path

from repass.data.dataset import Dataset
from repass.experiments.recycling import measure_sweep
from repass.pipeline.archive import load, save
from repass.plans.wang2016 import SweepPlan


def main(data: Path, measured: Path, plan: SweepPlan, seed: int, repeats: list[int]) -> None:
    save(measured, measure_sweep(Dataset(**load(data)), plan, seed, repeats)._asdict())
