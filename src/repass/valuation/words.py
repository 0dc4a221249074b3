"""A table of worths in a sentence or two. A bound is never worded as a value."""

from math import inf, isnan
from typing import Any

import pandas as pd

from repass.wording import rough

FEW = 4  # passes


def shown_rows(table: pd.DataFrame) -> int:
    """The most rows at which the most passes have a value; else a bound; else no worth at all."""
    finite = table[table["error"] < inf]
    cells = finite[finite["passes"] == finite["passes"].max()].sort_values("rows")
    known = cells.dropna(subset="worth")
    values = known[~(known["censored"] | known["at_most"])]
    if values.empty and known["censored"].any():  # the fewest rows give the highest bound
        return int(known.loc[known["censored"], "rows"].iloc[0])
    return int(next(own for own in (values, known, cells) if len(own))["rows"].iloc[-1])


def answer(table: pd.DataFrame, metric: str) -> str:
    """Of the most passes, and then of the best number if that is lower, or else of a few."""
    rows = shown_rows(table)
    cells = table.query("rows == @rows and passes > 1").dropna(subset="worth")
    if cells.empty:
        return (
            f"The worth of the passes is not determined, because the {metric} of a single pass"
            " falls too little with more rows, beside its noise."
        )
    *fewer, most = cells.sort_values("passes").itertuples(index=False)
    fresh = f"{most.worth * rows:,.0f} fresh rows"
    if most.censored:
        meaning = f"one pass over {fresh}, the longest measured, has no lower {metric}"
    elif most.at_most:
        meaning = f"one pass over {fresh} already has a lower {metric}"
    else:
        needed = float(rough(float(rough(most.worth)) * rows))  # so that the two numbers agree
        meaning = f"one pass needs about {needed:,.0f} fresh rows for the same {metric}"
    text = f"{most.passes:,} passes over {rows:,} rows are worth {_times(most)}: {meaning}."
    if better := [cell for cell in fewer if cell.worth > most.high]:
        best = min(better, key=lambda cell: cell.error)
        return f"{text} {best.passes:,} passes do better, and are worth {_times(best)}."
    if fewer:
        few = min(fewer, key=lambda cell: abs(cell.passes - FEW))
        return f"{text} {few.passes:,} passes are worth {_times(few)}."
    return text


def _times(cell: Any) -> str:
    bound = "at least " if cell.censored else "at most " if cell.at_most else ""
    if isnan(cell.low):
        limits = "too few repeats for an interval"
    elif cell.high == inf:
        limits = f"95% interval: {rough(cell.low)} or more"
    elif cell.low == 0:
        limits = f"95% interval: {rough(cell.high)} or less"
    else:
        limits = f"95% interval: {rough(cell.low)} to {rough(cell.high)}"
    return f"{bound}{rough(cell.worth)} times the rows ({limits})"
