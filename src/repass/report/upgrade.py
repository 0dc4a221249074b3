"""Folders of earlier formats. Nothing else knows how they differ from today's."""

import json
from fnmatch import fnmatch
from math import nan
from typing import Any

import pandas as pd

from repass.claims.verdicts import combined_verdict

# The files that each format was the first to have, as patterns, and the first to lack.
ADDED = {
    2: ["beyond/*"],
    3: ["supplement.*", "beyond/*reuse*", "beyond/*comparisons.*", "wang2016/best_lambda.*"],
    4: ["beyond/table_verdicts.*", "beyond/ladder*", "beyond/prediction*"],
}
REMOVED = {4: ["beyond/rows_needed.pdf", "beyond/rows_needed.png"]}
UNEQUAL = (
    "In this run, recycling with the last iterate had only Wang et al.'s solvers, which favours the"
    " single pass."
)
FRESH = ["solver", "lambda", "step", "error"]


def files_of_format(today: list[str], version: int) -> list[str]:
    """The files that a run of this format wrote, given those that it would write today."""
    added = [pattern for since in ADDED if since > version for pattern in ADDED[since]]
    removed = [name for since in REMOVED if since > version for name in REMOVED[since]]
    return [name for name in today + removed if not any(fnmatch(name, new) for new in added)]


def upgrade(name: str, frame: pd.DataFrame, version: int) -> pd.DataFrame:
    """A summary as today's format would hold it. `name` is its path in its folder."""
    if version == 1:  # an apostrophe guarded many more cells
        frame = frame.replace("^'", "", regex=True)
    for since, file, step in STEPS:
        if since > version and file == name:
            frame = frame.assign(**step) if isinstance(step, dict) else step(frame)
    return frame


def _without_retired_keys(provenance: pd.DataFrame) -> pd.DataFrame:
    return provenance[~provenance["key"].str.fullmatch(r"beyond\.named_streams|[^.]+\.estimator")]


def _with_the_gain_of_its_errors(advice: pd.DataFrame) -> pd.DataFrame:
    """`gain` was the sweep's. The interval of the errors' difference was not recorded."""
    of_sweep = {f"sweep_{key}": advice[key] for key in ("gain", "gain_low", "gain_high")}
    gain = advice["fresh_error"] - advice["error"]
    limit = gain.mask(advice["helps"].astype(bool) | advice["gain_low"].isna())
    return advice.assign(**of_sweep, gain=gain, gain_low=limit, gain_high=limit)


def _with_w11_reworded(claims: pd.DataFrame) -> pd.DataFrame:
    from repass.claims.epochs import W11  # here, since SciPy is slow to load

    statements = claims["statement"].mask(claims["claim"] == "W11", W11.statement)
    return claims.assign(statement=statements)


def _judged_again(tests: pd.DataFrame) -> pd.DataFrame:
    """A claim that failed a test and passed none could be inconclusive."""
    for _, own in tests.groupby([key for key in ("variant", "claim") if key in tests]):
        first = own[own["added_later"].astype(str) != "True"]
        first = first if len(first) else own
        tests.loc[own.index, "claim_verdict"] = combined_verdict(first["verdict"])
        tests.loc[own.index, "overall_verdict"] = combined_verdict(own["verdict"])
    return tests


def _with_solvers_and_no_variants(provenance: pd.DataFrame) -> pd.DataFrame:
    from repass.solvers.finding import built_in, load_solver  # here, since Numba is slow to load

    rows = [("settings", key, "[]") for key in ("robustness.variants", "beyond.more_solvers")]
    for solver, reference in built_in().items():
        facts = load_solver(reference).facts._asdict()
        rows += [("solvers", f"{solver}.{key}", json.dumps(facts[key])) for key in facts]
    return pd.concat([provenance, pd.DataFrame(rows, columns=provenance.columns)])


def _with_the_advised_setting(advice: pd.DataFrame) -> pd.DataFrame:
    """A row held the best recycling even where it did not help, and nothing was averaged."""
    fresh = {key: advice[f"fresh_{key}"] for key in FRESH}
    fresh |= {"sampling": "permutation", "c": 1.0, "rows": advice["budget"]}
    fresh |= {"error_low": nan, "error_high": nan}
    advised = {key: advice[key].where(advice["helps"], value) for key, value in fresh.items()}
    unmeasured = dict.fromkeys(["rows_needed", "precision", "recall", "auc"], nan)
    return advice.assign(**advised, **unmeasured, output="last", fresh_output="last")


# The format that changed a file, and its new columns or the function that makes the change.
STEPS: list[tuple[int, str, Any]] = [
    (2, "provenance.csv", _with_solvers_and_no_variants),
    (2, "datasets.csv", {"preparation": "{}"}),
    (2, "claims.csv", {"added_later": False, "overall_verdict": ""}),
    (2, "wang2016/figure6.csv", {"repeats": lambda steps: steps.get("repeats", nan)}),
    (2, "advice.csv", _with_the_advised_setting),
    (3, "claims.csv", _with_w11_reworded),
    (3, "claims.csv", _judged_again),
    (3, "beyond/controls.csv", _judged_again),
    (3, "beyond/variants.csv", _judged_again),
    (3, "beyond/variants.csv", {"whole": False}),
    (3, "beyond/strategies.csv", {"note": UNEQUAL}),
    (4, "provenance.csv", _without_retired_keys),
    (4, "advice.csv", _with_the_gain_of_its_errors),
    (4, "beyond/reuse.csv", {"metric": "test error"}),
    (4, "beyond/reuse_learners.csv", {"resampled": "repeats", "datasets": nan}),
]
