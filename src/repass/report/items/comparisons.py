"""Recycling against a single pass, with the same solvers on both sides."""

import pandas as pd

from repass.analysis.strategies import OUTPUTS
from repass.report.folder import COMPARISONS, Folder
from repass.report.item import TABLE, Item, Table, swept
from repass.report.layout import where
from repass.wording import MISSING, number


def _table(folder: Folder) -> tuple[pd.DataFrame, Table]:
    frame, keys = folder.read(COMPARISONS), ["equal", "solvers", "recycled", "single"]
    counts = frame.assign(wins=frame["gain_low"] > 0, losses=frame["gain_high"] < 0)
    counts["gain"] = counts["gain"].astype(float)
    tallies = counts.groupby(keys, sort=False, as_index=False).agg(
        cases=("gain", "size"),
        wins=("wins", "sum"),
        losses=("losses", "sum"),
        with_intervals=("gain_low", "count"),
        median_gain=("gain", "median"),
    )
    widest = max(tallies["solvers"], key=len, default="")
    rows = []
    for (equal, solvers), own in tallies.groupby(["equal", "solvers"], sort=False):
        if equal == "evaluations" or solvers == widest:
            label = _group(folder, solvers.split(), solvers == widest)
            scores = [_score(where(own, recycled=one, single=other)) for one, other in OUTPUTS]
            label += ", equal time" * (equal == "time")
            rows.append([label, str(own["cases"].max()), *scores])
    pairs = [" vs ".join(pair).capitalize() for pair in OUTPUTS]
    return tallies, Table(["Solvers on both sides", "Cases", *pairs], rows, "lrrrr")


def _group(folder: Folder, solvers: list[str], every: bool) -> str:
    if len(solvers) == 1:
        return folder.facts(solvers[0]).label
    return f"Best of {'all' if every else 'the first'} {len(solvers)}"


def _score(tally: pd.DataFrame) -> str:
    if tally.empty:
        return MISSING
    row = tally.iloc[0]
    score = f"{row['wins']}–{row['losses']} " if row["with_intervals"] else ""
    return f"{score}({number(100 * row['median_gain'], '.2f')})"


TITLE = "Recycling against a single pass, like for like"
ITEMS = [Item("beyond/table_comparisons", TITLE, 305, (COMPARISONS,), swept(), _table, TABLE)]
