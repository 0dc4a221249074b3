from pathlib import Path

import pandas as pd

from repass.claims.catalogue import KINDS, Claims, judged
from repass.claims.claim import Trial
from repass.claims.robustness import robustness
from repass.claims.verdicts import NOT_APPLICABLE
from repass.pipeline.evidence import Evidence, read
from repass.plans.kinds import Section
from repass.summaries import read_summary, write_summary

COLUMNS = [
    "claim", "dataset", "case", "estimate", "low", "high", "verdict", "claim_verdict", "repeats",
    "added_later", "overall_verdict",
]  # fmt: skip


class Variant(Section):
    name: str = ""  # the controls have none
    evidence: dict[str, list[Evidence]]  # by claim
    on_whole_run: tuple[str, ...] = ()  # the claims that it judges on all of the run's repeats
    claims: Claims
    seed: int
    simultaneous: bool = False


def main(
    verdicts: Path,
    variants_file: Path,
    controls_file: Path,
    summary: Path,
    variants: list[Variant],
    controls: Variant,
) -> None:
    varied, controlled = pd.concat(map(verdicts_of, variants)), verdicts_of(controls)
    write_summary(varied.reindex(columns=["variant", *COLUMNS, "whole"]), variants_file)
    write_summary(controlled.reindex(columns=["claim", "control", *COLUMNS[1:]]), controls_file)
    write_summary(robustness(*map(read_summary, (verdicts, variants_file, controls_file))), summary)


def verdicts_of(variant: Variant) -> pd.DataFrame:
    frames, claims, control = [], variant.claims, not variant.name
    for name in filter(variant.evidence.__contains__, KINDS):  # in the claims' own order
        own = variant.evidence[name]
        trials = [Trial(each.dataset, read(each), variant.seed, claims) for each in own]
        rows = judged(claims, {name: trials}, control=control, together=variant.simultaneous)
        repeats = min((each.repeats for each in own), default=0)
        frames.append(rows.assign(repeats=repeats, control=KINDS[name].control))
    nothing = {key: [NOT_APPLICABLE] for key in COLUMNS if key.endswith("verdict")}
    rows = pd.concat(frames or [pd.DataFrame(nothing).assign(claim="")])
    return rows.assign(variant=variant.name, whole=rows["claim"].isin(variant.on_whole_run))
