"""The table of verdicts."""

import pandas as pd

from repass.claims.catalogue import kind_of
from repass.claims.verdicts import NOT_REPRODUCED, NOT_TESTED, REPRODUCED
from repass.report.claims import in_our_names, worded_verdict
from repass.report.folder import CLAIMS, Folder
from repass.report.item import TABLE, Item, Table
from repass.wording import rough


def _table(folder: Folder) -> tuple[pd.DataFrame, Table]:
    """The empirical claims come first. A study has only the claims that its data can test."""
    claims = folder.read(CLAIMS)
    if folder.is_study:
        claims = claims[claims["overall_verdict"] != NOT_TESTED]
    records = [_summary(folder, name, own) for name, own in claims.groupby("claim", sort=False)]
    records.sort(key=lambda record: not record["empirical"])
    rows = [[own["claim"], own["statement"], own["verdict"], *_results(own)] for own in records]
    header = ["Claim", "Statement", "Verdict", "Tests", "Median effect"]
    return pd.DataFrame(records), Table(header, rows, "lpppp")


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


def _results(row: dict) -> tuple[str, str]:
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
