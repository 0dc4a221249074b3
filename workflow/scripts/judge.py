from repass_job import run

from pathlib import Path

from repass.claims.catalogue import Claims, claims_table, findings
from repass.pipeline.evidence import read
from repass.plans.robustness import Evidence
from repass.summaries import write_summary


def main(verdicts: Path, evidence: list[Evidence], claims: Claims, seed: int) -> None:
    found = [findings(claims, each.experiment, each.dataset, read(each), seed) for each in evidence]
    write_summary(claims_table(claims, found), verdicts)


run(main)
