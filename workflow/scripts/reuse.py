from collections import defaultdict

from repass.data.dataset import Dataset
from repass.experiments.ladder import measure_ladder, spectra_of
from repass.experiments.measurements import Reuses, joined
from repass.experiments.reuse import measure_solver, repeats_of
from repass.plans.reuse import ReusePlan


def main(data: Dataset, plan: ReusePlan, seed: int, repeats: list[int]) -> dict:
    by_learner = defaultdict(list)
    spectra: dict = {}
    for repeat in repeats_of(data, plan, seed, repeats):
        runs: Reuses = {}
        if plan.ladder:
            runs, spectra = measure_ladder(repeat, plan.ladder), spectra or spectra_of(repeat)
        for name, solver in plan.solvers.items():
            runs |= measure_solver(repeat, name, solver)
        for name, estimator in plan.estimators.items():
            from repass.experiments.learners import measure_learner  # scikit-learn is slow to load

            runs |= measure_learner(repeat, name, estimator)
        for learner, run in runs.items():
            by_learner[learner].append(run)
    parts: dict = {learner: joined(own) for learner, own in by_learner.items()}
    return parts | {("spectrum", name): own for name, own in spectra.items()}
