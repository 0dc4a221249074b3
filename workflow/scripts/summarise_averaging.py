from repass_job import run

from functools import partial
from pathlib import Path

from repass.analysis import recycling
from repass.analysis.best_settings import best_settings
from repass.analysis.strategies import Costs, against_fresh, contests_of, like_for_like
from repass.experiments.trials import measure_trials
from repass.pipeline.archive import load_prepared, load_sweeps
from repass.plans.wang2016 import SweepPlan
from repass.summaries import write_summary


def main(
    data: Path,
    blocks: list[Path],
    curves: Path,
    strategies: Path,
    comparisons: Path,
    advice: Path,
    plans: list[tuple[str, SweepPlan]],  # in the solvers' order, which settles ties
    papers_solvers: list[str],
    costs: Costs,
    counts: dict[str, int],
    seed: int,
) -> None:
    dataset = load_prepared(data)
    sweeps = load_sweeps(blocks, [solver for solver, _ in plans], counts["repeats"])
    write_summary(recycling.curves(dataset.name, sweeps), curves)
    contests = contests_of(sweeps, costs)
    write_summary(against_fresh(dataset.name, contests), strategies)
    write_summary(like_for_like(dataset.name, contests, list(sweeps), papers_solvers), comparisons)
    try_out = partial(
        measure_trials, dataset, dict(plans), seed=seed, repeats=range(counts["trials"])
    )
    write_summary(best_settings(dataset.name, sweeps, try_out), advice)


run(main)
