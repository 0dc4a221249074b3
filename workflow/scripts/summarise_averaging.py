from pathlib import Path

from repass.advice.sweep.table import advice_table
from repass.advice.sweep.trials import measure_trials
from repass.analysis.strategies import Costs, averaging_curves, compare
from repass.data.dataset import Dataset
from repass.pipeline.archive import load, load_sweeps
from repass.plans.wang2016 import SweepPlan
from repass.summaries import write_summary


def main(
    data: Path,
    blocks: list[Path],
    plans: dict[str, SweepPlan],
    solvers: list[str],
    repeats: int,
    trials: int,
    seed: int,
    papers: list[str],
    costs: Costs,
    **to: Path,
) -> None:
    dataset, sweeps = Dataset(**load(data)), load_sweeps(blocks, solvers, repeats)
    write_summary(averaging_curves(dataset.name, sweeps), to["curves"])
    write_summary(compare(dataset.name, sweeps, papers, costs), to["strategies"])
    advice = advice_table(
        dataset.name, sweeps, lambda runs: measure_trials(dataset, plans, runs, seed, range(trials))
    )
    write_summary(advice, to["advice"])
