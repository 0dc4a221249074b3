from pathlib import Path

from repass.experiments.passes import measure_passes
from repass.pipeline.archive import load_prepared, load_splits, save
from repass.plans.lei2018 import Lei2018


def main(
    data: Path, splits: Path, measured: Path, plan: Lei2018, seed: int, repeats: list[int]
) -> None:
    passes = measure_passes(load_prepared(data), plan, seed, load_splits([splits], repeats))
    save(measured, passes._asdict())
