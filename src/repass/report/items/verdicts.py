"""The table of verdicts."""

import pandas as pd

from repass.claims.catalogue import kind_of
from repass.claims.verdicts import NOT_REPRODUCED, NOT_TESTED, REPRODUCED
from repass.report.claims import in_our_names, worded_verdict
from repass.report.folder import CLAIMS, Folder
from repass.report.item import TABLE, Item, Table
from repass.wording import rough

SHOWN = ["claim", "statement", "verdict"]


def _table(folder: Folder) -> tuple[pd.DataFrame, Table]:
    """The empirical claims come first. A study has only the claims that its data can test."""
    claims = folder.read(CLAIMS).groupby("claim", sort=False)
    frame = pd.DataFrame(_summary(folder, name, own) for name, own in claims)
    frame = frame.sort_values("empirical", ascending=False, kind="stable")
    frame = frame[frame["verdict"] != NOT_TESTED] if folder.is_study else frame
    rows = [[*row[SHOWN], *_results(row)] for _, row in frame.iterrows()]
    header = ["Claim", "Statement", "Verdict", "Tests", "Median effect"]
    return frame, Table(header, rows, "lpppp")


def _summary(folder: Folder, name: str, tests: pd.DataFrame) -> dict:
    kind, results = kind_of(name), tests["verdict"]
    effects = tests["estimate"][tests["case"].str.startswith(kind.effect_of)].dropna()
    return {
        "claim": name,
        "statement": in_our_names(folder, tests["statement"].iloc[0]),
        "empirical": kind.empirical,
        "verdict": worded_verdict(name, tests["overall_verdict"].iloc[0]),
        "tests": sum(results != NOT_TESTED),
        "passed": sum(results == REPRODUCED),
        "failed": sum(results == NOT_REPRODUCED),
        "effect": kind.effect,
        "median": effects.median(),
        "least": effects.min(),
        "greatest": effects.max(),
    }


def _results(row: pd.Series) -> tuple[str, str]:
    """Its score and its effect, in words."""
    failed = f", {row['failed']} failed" if row["failed"] else ""
    score = f"{row['passed']} of {row['tests']} passed{failed}" if row["tests"] else ""
    median, least, greatest = (rough(row[key]) for key in ("median", "least", "greatest"))
    span = "" if least == greatest else f" ({least} to {greatest})"
    return score, "" if pd.isna(row["median"]) else f"{row['effect'] or 'Estimate'}: {median}{span}"


CAPTION = """L marks a claim of Lei and Tang, and W one of Wang et al. SDCA's primal is the training
objective, and its dual is a lower bound that it raises."""
NAME, TITLE = "beyond/table_verdicts", "The papers' claims"
ITEMS = [Item(NAME, TITLE, 400, (CLAIMS,), lambda _: True, _table, TABLE, caption=CAPTION)]
