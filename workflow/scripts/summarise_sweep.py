from pathlib import Path

from repass.analysis.recycling import curves, optima, targets
from repass.claims.catalogue import Claims, findings
from repass.pipeline.archive import load_sweeps, save_json
from repass.summaries import write_summary


def main(
    blocks: list[Path],
    name: str,
    solvers: list[str],
    repeats: int,
    figure2_budget: int,
    claims: Claims,
    seed: int,
    **to: Path,
) -> None:
    sweeps = load_sweeps(blocks, solvers, repeats)
    write_summary(curves(name, sweeps), to["curves"])
    write_summary(optima(name, sweeps, figure2_budget), to["optima"])
    write_summary(targets(name, sweeps, seed), to["targets"])
    save_json(to["found"], findings(claims, "sweep", name, sweeps, seed))
