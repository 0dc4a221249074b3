from pathlib import Path

from repass.analysis.parts import cells_to_split, error_parts, problems_for
from repass.data.dataset import Dataset
from repass.experiments.optima import measure_optima
from repass.pipeline.archive import load, load_sweeps
from repass.plans.beyond import Decomposition
from repass.plans.wang2016 import Cells
from repass.summaries import write_summary


def main(
    data: Path,
    blocks: list[Path],
    parts: Path,
    cells: Cells,
    plan: Decomposition,
    tuned_on: int,
    seed: int,
) -> None:
    dataset, sweeps = Dataset(**load(data)), load_sweeps(blocks, plan.solvers, tuned_on)
    tuned, repeats = cells_to_split(sweeps, plan.budget), min(plan.repeats, tuned_on)
    optima = measure_optima(dataset, cells, problems_for(tuned, sweeps), plan.work, seed, repeats)
    write_summary(error_parts(dataset.name, tuned, optima), parts)
