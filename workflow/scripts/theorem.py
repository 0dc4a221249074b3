from repass_job import run

from pathlib import Path

from repass.experiments import theorems
from repass.experiments.geometry import measure_geometry
from repass.pipeline.archive import save, save_curves
from repass.plans.lei2018 import plan_of


def main(measured: Path, name: str, plan: dict, seed: int, repeats: list[int]) -> None:
    if name == "geometry":
        save(measured, measure_geometry(plan_of(name, plan), seed, repeats)._asdict())
    else:
        save_curves(measured, getattr(theorems, name)(plan_of(name, plan), seed, repeats))


run(main)
