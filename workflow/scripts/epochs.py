from pathlib import Path

from repass.experiments.epochs import measure_epochs
from repass.pipeline.archive import load_prepared, save
from repass.plans.wang2016 import Figure5


def main(data: Path, measured: Path, plan: Figure5, seed: int, repeats: list[int]) -> None:
    save(measured, measure_epochs(load_prepared(data), plan, seed, repeats)._asdict())
