from pathlib import Path
from typing import Any

from repass.analysis.decomposition import cells_to_split, error_parts, lambdas_for
from repass.experiments.optima import measure_optima
from repass.pipeline.evidence import Evidence, read
from repass.summaries import write_summary


def main(data: Any, splits: Any, parts: Path, evidence: Evidence, budget: int, goal: dict) -> None:
    sweeps = read(evidence)
    cells = cells_to_split(sweeps, budget)
    optima = measure_optima(data, lambdas_for(cells, sweeps), splits, **goal)
    write_summary(error_parts(data.name, cells, optima), parts)
