from repass_job import run

from pathlib import Path

from repass.experiments.reuse import measure_reuse
from repass.pipeline.archive import load_prepared, load_splits, save
from repass.plans.reuse import ReusePlan


def main(
    data: Path, splits: Path, measured: Path, plan: ReusePlan, seed: int, repeats: list[int]
) -> None:
    reused = measure_reuse(load_prepared(data), plan, seed, load_splits([splits], repeats))
    save(measured, reused._asdict())


run(main)
