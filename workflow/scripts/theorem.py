from repass_job import run

import importlib
from pathlib import Path

from repass.pipeline.archive import save
from repass.plans.theorems import plan_of


def main(measured: Path, name: str, plan: dict, seed: int, repeats: list[int]) -> None:
    experiment = importlib.import_module(f"repass.experiments.{name}")
    runs = [experiment.measure(plan_of(name, plan), seed, repeat) for repeat in repeats]
    save(measured, {field: [each[field] for each in runs] for field in runs[0]})


run(main)
