from functools import partial
from pathlib import Path

from repass.analysis import recycling
from repass.analysis.best_settings import best_settings
from repass.analysis.strategies import Costs, against_fresh, contests_of, like_for_like
from repass.data.dataset import Dataset
from repass.experiments.trials import measure_trials
from repass.pipeline.evidence import Evidence, read
from repass.plans.wang2016 import SweepPlan
from repass.summaries import write_summary


def main(
    data: Dataset,
    curves: Path,
    strategies: Path,
    comparisons: Path,
    advice: Path,
    evidence: Evidence,  # in the solvers' order, which settles ties
    plans: dict[str, SweepPlan],
    papers_solvers: list[str],
    costs: Costs,
    trials: int,
    seed: int,
) -> None:
    sweeps = read(evidence)
    write_summary(recycling.curves(data.name, sweeps), curves)
    contests = contests_of(sweeps, costs)
    write_summary(against_fresh(data.name, contests), strategies)
    write_summary(like_for_like(data.name, contests, list(sweeps), papers_solvers), comparisons)
    try_out = partial(measure_trials, data, plans, seed=seed, repeats=range(trials))
    write_summary(best_settings(data.name, sweeps, try_out), advice)
