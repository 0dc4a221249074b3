"""How far each verdict holds, given those of the variants and of its control."""

import pandas as pd

from repass.claims import catalogue  # which imports this module, in its search for claims
from repass.claims.verdicts import INCONCLUSIVE, NOT_TESTED, REPRODUCED
from repass.plans.beyond import BASELINE

ROBUST, DEPENDS, UNINFORMATIVE = "robust", "depends", "uninformative"
OPEN = "open"  # it is inconclusive, and no variant settles it
UNCONFIRMED = "unconfirmed"  # the baseline's fewer repeats do not reach its verdict
UNCHANGED = "unchanged"  # by any variant, but some tests of its control pass
CANNOT_FAIL = "cannot fail"  # a theorem, whose constants are unknown
NOT_VARIED = "not varied"
RULES = {"all": "overall_verdict", "first": "claim_verdict"}
COLUMNS = [
    "claim", "rules", "verdict", "baseline", "control", "robustness", "variants", "changed_by",
]  # fmt: skip


def robustness(
    claims: pd.DataFrame, variants: pd.DataFrame, controls: pd.DataFrame
) -> pd.DataFrame:
    """A row for each claim, and one more by the first rules alone if it has gained rows since.

    The last two columns hold the names of variants, with spaces between them.
    """
    records = []
    for claim, rows in claims.groupby("claim", sort=False):
        varied, controlled = (frame[frame["claim"] == claim] for frame in (variants, controls))
        for rules, column in list(RULES.items())[: rows["added_later"].nunique()]:
            verdict, control = rows[column].iloc[0], next(iter(controlled[column]), NOT_TESTED)
            said = before_and_after(verdict, varied, column)
            baseline = next(iter(varied[column][varied["variant"] == BASELINE]), NOT_TESTED)
            changing = [name for name, (before, after) in said.items() if before != after]
            word = _standing(verdict, control, {before for before, _ in said.values()}, changing)
            if word == ROBUST and REPRODUCED in set(controlled["verdict"]):
                word = UNCHANGED
            if verdict != NOT_TESTED and not catalogue.kind_of(claim).empirical:
                word = UNINFORMATIVE if control == REPRODUCED else CANNOT_FAIL
            names = " ".join(said), " ".join(changing)
            records.append((claim, rules, verdict, baseline, control, word, *names))
    return pd.DataFrame(records, columns=COLUMNS)


def before_and_after(
    verdict: str, varied: pd.DataFrame, column: str = RULES["all"]
) -> dict[str, tuple[str, str]]:
    """One claim's verdict without and with each variant that tests it, on the same repeats.

    A `whole` variant has all of the run's, and any other has those of the baseline.
    """
    said = dict(zip(varied["variant"], varied[column], strict=True))
    baseline, whole = said.pop(BASELINE, NOT_TESTED), set(varied["variant"][varied["whole"]])
    tested = {name: after for name, after in said.items() if after != NOT_TESTED}
    return {name: (verdict if name in whole else baseline, tested[name]) for name in tested}


def _standing(verdict: str, control: str, befores: set[str], changing: list[str]) -> str:
    if verdict == NOT_TESTED:
        return NOT_TESTED
    if control == REPRODUCED:
        return UNINFORMATIVE
    if changing:
        return DEPENDS
    if not befores:
        return NOT_VARIED
    if verdict == INCONCLUSIVE:
        return OPEN
    return ROBUST if befores == {verdict} else UNCONFIRMED
