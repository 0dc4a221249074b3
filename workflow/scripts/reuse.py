from repass_job import run

from pathlib import Path

from repass.experiments.ladder import measure_ladder, spectra_of
from repass.experiments.measurements import Reuses
from repass.experiments.reuse import measure_solver, repeats_of
from repass.pipeline.archive import load_prepared, save_reuse
from repass.plans.reuse import ReusePlan


def main(data: Path, measured: Path, plan: ReusePlan, seed: int, repeats: list[int]) -> None:
    by_repeat: list[Reuses] = []
    spectra: dict = {}
    for repeat in repeats_of(load_prepared(data), plan, seed, repeats):
        runs: Reuses = {}
        if plan.ladder:
            runs, spectra = measure_ladder(repeat, plan.ladder), spectra or spectra_of(repeat)
        for name, solver in plan.solvers.items():
            runs |= measure_solver(repeat, name, solver)
        for name, estimator in plan.estimators.items():
            from repass.experiments.learners import measure_learner  # scikit-learn is slow to load

            runs |= measure_learner(repeat, name, estimator)
        by_repeat.append(runs)
    save_reuse(measured, by_repeat, spectra)


run(main)
