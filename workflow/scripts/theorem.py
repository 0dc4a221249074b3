from pathlib import Path

from repass.experiments import theorems
from repass.experiments.geometry import measure_geometry
from repass.pipeline.archive import save, save_parts
from repass.plans.lei2018 import plan_of


def main(measured: Path, dataset: str, plan: dict, seed: int, repeats: list[int]) -> None:
    if dataset == "geometry":
        save(measured, measure_geometry(plan_of(dataset, plan), seed, repeats)._asdict())
    else:
        curves = getattr(theorems, dataset)(plan_of(dataset, plan), seed, repeats)
        save_parts(measured, {(str(at),): curve for at, curve in enumerate(curves)})
