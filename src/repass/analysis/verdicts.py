"""From intervals to verdicts, and from verdicts to claims.csv."""

from collections.abc import Iterable
from math import inf, isnan, nan
from typing import NamedTuple

import pandas as pd

from repass.analysis.statements import statements

REPRODUCED = "reproduced"
NOT_REPRODUCED = "not reproduced"
INCONCLUSIVE = "inconclusive"
MIXED = "mixed"
NOT_TESTED = "not tested"

MIN_REPEATS = 8  # with fewer, no interval is given and so no verdict is reached


class Row(NamedTuple):
    """One test of a claim. `case` is the rest of its identity: solver, sampling, θ ..."""

    claim: str
    dataset: str
    case: str
    estimate: float
    low: float
    high: float
    verdict: str
    note: str = ""


def verdict(low: float, high: float, *, above: float = -inf, below: float = inf) -> str:
    """Judge an interval against the rule `above < value < below`. NaN limits decide nothing."""
    if isnan(low) or isnan(high):
        return INCONCLUSIVE
    if (above == -inf or low > above) and (below == inf or high < below):
        return REPRODUCED
    if (above > -inf and high <= above) or (below < inf and low >= below):
        return NOT_REPRODUCED
    return INCONCLUSIVE


def judge(
    claim: str,
    dataset: str,
    case: str,
    interval: tuple[float, float, float],
    *,
    above: float = -inf,
    below: float = inf,
    note: str = "",
) -> Row:
    """The row for an (estimate, low, high) under the rule `above < value < below`."""
    estimate, low, high = map(float, interval)
    outcome = verdict(low, high, above=above, below=below)
    if isnan(low) or isnan(high):
        note += f" An interval needs at least {MIN_REPEATS} repeats."
    elif (low, high) == (-inf, inf):
        low = high = nan
        note += " There is no interval: the measure is undefined in too many resamples."
    return Row(claim, dataset, case, estimate, low, high, outcome, note.strip())


def claim_verdict(verdicts: Iterable[str]) -> str:
    """One verdict for a claim's rows. Only a unanimous claim is reproduced or not reproduced."""
    seen = set(verdicts)
    if {REPRODUCED, NOT_REPRODUCED} <= seen:
        return MIXED
    return seen.pop() if len(seen) == 1 else INCONCLUSIVE


def claims_table(rows: Iterable[Row], margins: dict) -> pd.DataFrame:
    """claims.csv, in the claims' order. `margins` is the `claims` section of the settings."""
    rows = list(rows)
    records = []
    for claim, text in statements(margins).items():
        own = [row for row in rows if row.claim == claim] or [
            Row(claim, "", "", nan, nan, nan, NOT_TESTED, f"The test needs {text.needs}.")
        ]
        overall = claim_verdict(row.verdict for row in own)
        records += [
            (*row[:-1], overall, text.statement, text.rule, text.measure, row.note) for row in own
        ]
    columns = [*Row._fields[:-1], "claim_verdict", "statement", "rule", "measure", "note"]
    return pd.DataFrame(records, columns=columns)
