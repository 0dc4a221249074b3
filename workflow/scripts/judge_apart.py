from pathlib import Path

import pandas as pd

from repass.claims.catalogue import KINDS, Claims, judged
from repass.claims.claim import Trial
from repass.claims.verdicts import NOT_APPLICABLE
from repass.pipeline.evidence import read
from repass.plans.robustness import Evidence
from repass.summaries import write_summary

COLUMNS = [
    "claim", "dataset", "case", "estimate", "low", "high", "verdict", "claim_verdict", "repeats",
    "added_later", "overall_verdict",
]  # fmt: skip


def main(
    verdicts: Path,
    evidence: dict[str, list[Evidence]],
    claims: Claims,
    seed: int,
    variant: str = "",
    simultaneous: bool = False,
) -> None:
    """One variant's rows or, if none is named, those of the controls."""
    frames = []
    for name in filter(evidence.__contains__, KINDS):  # in the claims' own order
        own = evidence[name]
        trials = [Trial(each.dataset, read(each), seed, claims) for each in own]
        rows = judged(claims, name, trials, control=not variant, together=simultaneous)
        repeats = min((each.repeats for each in own), default=0)
        frames.append(rows.assign(repeats=repeats, control=KINDS[name].control))
    nothing = {key: [NOT_APPLICABLE] for key in COLUMNS if key.endswith("verdict")}
    table = pd.concat(frames or [pd.DataFrame(nothing)]).assign(variant=variant)
    columns = ["variant", *COLUMNS] if variant else ["claim", "control", *COLUMNS[1:]]
    write_summary(table.reindex(columns=columns), verdicts)
