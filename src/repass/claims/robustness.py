"""How far each verdict holds, given those of the variants and of its control."""

import pandas as pd

from repass.claims.verdicts import INCONCLUSIVE, MIXED, NOT_REPRODUCED, NOT_TESTED, REPRODUCED
from repass.plans.robustness import BASELINE

ROBUST, DEPENDS, UNINFORMATIVE = "robust", "depends", "uninformative"
OPEN = "open"  # an inconclusive claim has no verdict to overturn
UNCONFIRMED = "unconfirmed"  # every variant is inconclusive
NOT_VARIED = "not varied"
HOLDS = {REPRODUCED: True, MIXED: False, NOT_REPRODUCED: False}
RULES = {"all": "overall_verdict", "first": "claim_verdict"}
COLUMNS = [
    "claim", "rules", "verdict", "baseline", "control", "robustness", "variants", "reversed_by",
    "opened_by", "passed_by", "failed_by",
]  # fmt: skip


def robustness(
    claims: pd.DataFrame, variants: pd.DataFrame, controls: pd.DataFrame
) -> pd.DataFrame:
    """A row for each claim, and one more by the first rules alone if it has gained rows since.

    The last five columns hold the names of variants, with spaces between them.
    """
    records = []
    for claim, rows in claims.groupby("claim", sort=False):
        varied, control = (frame[frame["claim"] == claim] for frame in (variants, controls))
        for rules, column in list(RULES.items())[: rows["added_later"].nunique()]:
            said = dict(zip(varied["variant"], varied[column], strict=True))
            verdicts = rows[column].iloc[0], next(iter(control[column]), NOT_TESTED)
            records.append({"claim": claim, "rules": rules, **_standing(*verdicts, said)})
    return pd.DataFrame(records, columns=COLUMNS)


def _standing(verdict: str, control: str, said: dict[str, str]) -> dict[str, str]:
    """A variant is compared with the baseline, which has its repeats, unless that is open."""
    baseline = said.pop(BASELINE, NOT_TESTED)
    said = {name: each for name, each in said.items() if each != NOT_TESTED}
    passed, failed = ([n for n in said if HOLDS.get(said[n]) is side] for side in (True, False))
    reference = HOLDS.get(baseline, HOLDS.get(verdict))
    reversing = {True: failed, False: passed, None: []}[reference]
    if verdict in HOLDS and reference != HOLDS[verdict]:
        reversing = [BASELINE, *reversing]
    if verdict not in HOLDS and passed and failed:
        reversing = passed + failed

    if verdict == NOT_TESTED:
        standing = NOT_TESTED
    elif control == REPRODUCED:
        standing = UNINFORMATIVE
    elif reversing:
        standing = DEPENDS
    elif not said:
        standing = NOT_VARIED
    elif verdict == INCONCLUSIVE:
        standing = OPEN
    else:
        standing = ROBUST if passed or failed else UNCONFIRMED
    opened = [name for name in said if said[name] == INCONCLUSIVE]
    names = map(" ".join, (said, reversing, opened, passed, failed))
    return dict(zip(COLUMNS[2:], (verdict, baseline, control, standing, *names), strict=True))
