from pathlib import Path

from repass.experiments.optima import measure_tuning
from repass.pipeline.archive import load_prepared, load_splits, save
from repass.plans.wang2016 import BestLambda


def main(data: Path, splits: Path, measured: Path, plan: BestLambda, repeats: list[int]) -> None:
    tuning = measure_tuning(load_prepared(data), plan, list(load_splits([splits], repeats)))
    save(measured, tuning._asdict())
