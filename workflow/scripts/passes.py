from pathlib import Path

from repass.data.dataset import Dataset
from repass.experiments.passes import measure_passes
from repass.pipeline.archive import load, save
from repass.plans.lei2018 import Lei2018


def main(data: Path, measured: Path, plan: Lei2018, seed: int, repeats: list[int]) -> None:
    save(measured, measure_passes(Dataset(**load(data)), plan, seed, repeats)._asdict())
