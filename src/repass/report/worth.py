"""What the article says of the worth of a pass."""

from typing import NamedTuple

import pandas as pd

from repass.analysis.reuse import BEST
from repass.analysis.typical_worth import LANGUAGE_MODELS, levelling
from repass.report.folder import LEARNERS, REUSE
from repass.report.layout import where
from repass.report.results import Results
from repass.solvers.pegasos import Pegasos

FEW = 4  # passes, which language models can repeat at almost no loss
NEARLY = 0.9  # of the worth of the most passes


class Worth(NamedTuple):
    """A Series is a row of reuse_learners.csv, and is the best learner's unless it says not."""

    few: pd.Series
    most: pd.Series
    enough: int  # the fewest passes that are worth nearly as much as the most
    plain_sgd: pd.Series | None  # with the last iterate, and few passes
    language_models: float  # with few passes
    by_dataset: pd.Series  # the medians with the most passes, ascending
    growing: int  # the learners for which that worth clearly grows with the rows
    learners: int
    cells: pd.DataFrame  # reuse.csv


def worth_in(run: Results) -> Worth | None:
    if not run.has("beyond/reuse") or (learners := run.read(LEARNERS).query("passes > 1")).empty:
        return None
    best, cells = where(learners, output=BEST), run.read(REUSE)
    few, most = best.loc[(best["passes"] - FEW).abs().idxmin()], best.iloc[-1]
    sgd = where(learners, solver=Pegasos.name, output="last", passes=few["passes"])
    own = where(cells, output=BEST, passes=most["passes"])
    every = where(learners, passes=most["passes"])
    return Worth(
        few,
        most,
        best["passes"][best["worth"] >= NEARLY * most["worth"]].min(),
        sgd.iloc[0] if len(sgd) else None,
        float(levelling(few["passes"], LANGUAGE_MODELS)),
        own.groupby("dataset")["worth"].median().sort_values(),
        sum(every["growth_low"] > 1),
        len(every),
        cells,
    )
