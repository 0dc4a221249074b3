"""From intervals to verdicts."""

from collections.abc import Iterable
from math import inf, isnan, nan
from typing import NamedTuple

from repass.analysis.intervals import MIN_REPEATS, Interval

REPRODUCED = "reproduced"
NOT_REPRODUCED = "not reproduced"
INCONCLUSIVE = "inconclusive"
MIXED = "mixed"
NOT_TESTED = "not tested"
NOT_APPLICABLE = "not applicable"  # of a variant that changes nothing that any claim reads


class Row(NamedTuple):
    """One test of a claim on a dataset. `case` tells which: solver, sampling, θ ..."""

    case: str
    estimate: float
    low: float
    high: float
    verdict: str
    note: str = ""
    later: bool = False  # added after the first full run


def judge(
    case: str, interval: Interval, *, above: float = -inf, below: float = inf, note: str = ""
) -> Row:
    """The row for an interval under the rule `above < value < below`."""
    estimate, low, high = map(float, interval)
    passes = (above == -inf or low > above) and (below == inf or high < below)
    fails = (above > -inf and high <= above) or (below < inf and low >= below)
    outcome = REPRODUCED if passes else NOT_REPRODUCED if fails else INCONCLUSIVE
    if isnan(low) or isnan(high):
        outcome = INCONCLUSIVE
        note += f" An interval needs at least {MIN_REPEATS} repeats."
    elif (low, high) == (-inf, inf):
        low = high = nan
        note += " There is no interval: the measure is undefined in too many resamples."
    return Row(case, estimate, low, high, outcome, note.strip())


def combined_verdict(verdicts: Iterable[str]) -> str:
    """One verdict for a claim's rows. It is reproduced only if all of them pass."""
    seen = set(verdicts)
    if NOT_REPRODUCED in seen:
        return MIXED if REPRODUCED in seen else NOT_REPRODUCED
    return seen.pop() if len(seen) == 1 else INCONCLUSIVE
