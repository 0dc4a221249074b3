import importlib
from pathlib import Path

from repass.pipeline.archive import save
from repass.plans.theorems import plan_of


def main(measured: Path, name: str, plan: dict, seed: int, repeats: list[int]) -> None:
    measure, typed = (
        importlib.import_module(f"repass.experiments.{name}").measure,
        plan_of(name, plan),
    )
    runs = [measure(typed, seed, repeat) for repeat in repeats]
    save(measured, {field: [run[field] for run in runs] for field in runs[0]})
