"""What `worth` returns."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.pipeline import Pipeline

from repass.analysis.worth import SinglePass, Tuned, own_worths
from repass.errors import InputError
from repass.estimators.arguments import check_choice
from repass.learning.criteria import CRITERIA
from repass.learning.trainer import Trainer
from repass.valuation.words import answer, shown_rows

BOUNDS = ["censored", "at_most"]
COLUMNS = ["rows", "passes", "error", "worth", "low", "high", *BOUNDS]


@dataclass(frozen=True, repr=False)
class Valued:
    """Print it for the answer in words. It holds none of the rows."""

    table: pd.DataFrame  # COLUMNS, and then the grid's best values
    single_pass: pd.DataFrame  # rows, error, fitted, and the grid's best values
    metric: str
    name: str  # of the estimator's class
    diverged: int  # fits

    def plot(self, axes: Any = None, label: str | None = None, rows: int | None = None) -> Any:
        """A Matplotlib figure of the worth against the passes, by default at the printed rows.

        Results that are given the same `axes` are drawn together.
        """
        from repass.valuation.plot import draw  # here, since Matplotlib is slow to load

        rows = rows or shown_rows(self.table)
        check_choice("rows", rows, self.table["rows"].unique().tolist())
        line = self.table[self.table["rows"] == rows]
        return draw(line, f"{label or self.name}, N = {rows:,}", axes)

    def __repr__(self) -> str:
        lost = f" {self.diverged:,} of the fits diverged, and were left out of the tuning."
        return answer(self.table, CRITERIA[self.metric].label) + lost * (self.diverged > 0)


def valued(
    trainer: Trainer, keys: list[str], metric: str, cells: NDArray, losses: NDArray, seed: int
) -> Valued:
    """From losses[repeat, cell, setting]. `keys` are the grid's."""
    rows, passes = cells.T
    learner = Tuned(rows, passes, losses, seed)
    single = SinglePass(learner)
    worths = {cell: found._asdict() for cell, found in own_worths(learner, single)}
    if not any(passes[cell] > 1 for cell in worths):
        cure = "Lower the step, or scale the columns."
        raise InputError(f"the fits diverged at every setting. {cure}")
    every = pd.DataFrame({"rows": rows, "passes": passes, "error": learner.means[0]})
    table = every.join(pd.DataFrame.from_dict(worths, "index"))[COLUMNS]
    table[BOUNDS] = table[BOUNDS].eq(True)  # they are missing where every setting diverged
    curve = every.loc[single.cells, ["rows", "error"]].assign(fitted=single.fitted[0])
    best = pd.DataFrame([trainer.settings[at] for at in learner.best], columns=keys)
    table, curve = (
        pd.concat([each, best], axis=1, join="inner").reset_index(drop=True)
        for each in (table[np.isin(rows, rows[passes > 1])], curve)
    )
    last = trainer.estimator[-1] if isinstance(trainer.estimator, Pipeline) else trainer.estimator
    return Valued(table, curve, metric, type(last).__name__, int(np.isinf(losses).sum()))
