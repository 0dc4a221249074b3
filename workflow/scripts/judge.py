import json
from pathlib import Path

from repass.claims.catalogue import Claims, claims_table, findings
from repass.experiments.measurements import Tuning
from repass.pipeline.archive import load
from repass.summaries import write_summary


def main(
    found: list[Path],
    tuned: list[Path],
    verdicts: Path,
    claims: Claims,
    seed: int,
    names: list[str],
    order: list[str],
) -> None:
    parts = [json.loads(path.read_bytes()) for path in found]
    for name, path in zip(names, tuned, strict=True):
        parts.append(findings(claims, "tuning", name, Tuning(**load(path)), seed))
    write_summary(claims_table(claims, parts), verdicts)
