from pathlib import Path

from repass.analysis.parts import cells_to_split, error_parts, problems_for
from repass.experiments.optima import measure_optima
from repass.pipeline.archive import load_prepared, load_splits
from repass.pipeline.evidence import Evidence, read
from repass.plans.beyond import Decomposition
from repass.summaries import write_summary


def main(
    data: Path,
    splits: list[Path],
    parts: Path,
    evidence: Evidence,
    plan: Decomposition,
    objective: dict[str, str],
) -> None:
    dataset, sweeps = load_prepared(data), read(evidence)
    tuned, own = cells_to_split(sweeps, plan.budget), load_splits(splits, range(plan.repeats))
    optima = measure_optima(dataset, problems_for(tuned, sweeps), own, plan.work, **objective)
    write_summary(error_parts(dataset.name, tuned, optima), parts)
