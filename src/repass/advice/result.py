"""What `advise` returns."""

from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

import pandas as pd
from sklearn.pipeline import Pipeline, make_pipeline

from repass.advice.budgets import spend
from repass.advice.calls import Call, imports_for
from repass.advice.error_map import Choice, ErrorMap
from repass.advice.measurement import SETTINGS
from repass.learning.damped_saga import LinearLoss


class Recipe(NamedTuple):
    """The pipeline for any choice on the map."""

    steps: list[Call]
    model: LinearLoss
    seed: int

    def calls(self, choice: Choice, sample: bool) -> list[Call]:
        penalty, step = SETTINGS[choice.setting].tolist()
        arguments = {"penalty": penalty, "step": step, "passes": choice.passes}
        arguments |= {"max_samples": choice.rows} if sample else {}
        arguments |= {"balanced": True} if self.model.balanced else {}
        arguments |= {} if self.model.intercept else {"fit_intercept": False}
        name = "LogisticSAGA" if self.model.classes else "RidgeSAGA"
        return [*self.steps, Call(name, arguments | {"random_state": self.seed})]

    def pipeline(self, choice: Choice, sample: bool = False) -> Pipeline:
        return make_pipeline(*(call.make() for call in self.calls(choice, sample)))

    def code(self, choice: Choice) -> str:
        calls = self.calls(choice, sample=False)
        return f"{imports_for(calls)}\nmodel = make_pipeline({', '.join(map(Call.code, calls))})"


@dataclass(frozen=True, repr=False)
class Advised:
    """Print it for the advice in words. It holds none of the rows."""

    error: float  # of `estimator()` on new rows, with its 95% interval
    error_low: float
    error_high: float
    curve: pd.DataFrame  # rows, passes, error, low, high
    forecast: pd.DataFrame  # rows, gain, low, high
    table: pd.DataFrame  # a row for each budget, with the columns of advice.csv
    warnings: list[str]
    _text: str
    _errors: ErrorMap
    _recipe: Recipe

    def estimator(self, budget: int | None = None, fewest_rows: bool = False) -> Pipeline:
        """A new, seeded pipeline to fit to raw rows: for all of them, or for a budget."""
        if budget is None:
            return self._recipe.pipeline(self._errors.largest())
        ways = spend(self._errors, budget)
        return self._recipe.pipeline(ways.fewest_rows if fewest_rows else ways.least_error, True)

    def plot(self) -> Any:
        """A Matplotlib figure of the error against the rows, with the forecast."""
        from repass.advice.plot import draw  # here, since Matplotlib is slow to load

        error = self.error, self.error_low, self.error_high
        return draw(self.curve, self.forecast, error, self._errors.blocks.metric)

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return f'<pre style="white-space: pre-wrap">{escape(repr(self))}</pre>'
