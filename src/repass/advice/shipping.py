"""The pipeline to ship, for all the rows or for a budget, and the code that makes it."""

from typing import Any, NamedTuple

import numpy as np
from sklearn.pipeline import make_pipeline

from repass.advice.budgets import spend
from repass.advice.error_map import ErrorMap, Pick
from repass.advice.models import SelectedRows
from repass.advice.recipe import Call, Recipe
from repass.learning.linear import LinearTrainer


class Shipping(NamedTuple):
    errors: ErrorMap
    pick: Pick
    budgeted: ErrorMap  # the linear model's, even if the trees are shipped
    task: str
    as_given: bool  # the labels needed no tidying, and every row has one
    by_time: bool
    time: Any  # as SelectedRows takes it

    def pipeline(self) -> Any:
        return self._made(self.errors, self.pick)

    def for_budget(self, budget: int, fewest_rows: bool) -> Any:
        ways = spend(self.budgeted, budget)
        pick = ways.fewest_rows if fewest_rows else ways.least_error
        return self._made(self.budgeted, pick, max_samples=pick.rows)

    def code(self) -> list[str]:
        """The imports, and then the lines that make `model`."""
        recipe, selection = _set_to(self.errors.recipe, self.pick), self._selection(self.pick)
        calls = [*recipe.steps, recipe.model]
        makers = [make_pipeline, *(call.maker for call in calls if not call.printed)]
        lines = ["model = make_pipeline(", *(f"    {call.code()}," for call in calls), ")"]
        if selection:
            shown = {
                key: "time" if np.ndim(each) else repr(each) for key, each in selection.items()
            }
            lines += [f"model = SelectedRows(model, {', '.join(map('='.join, shown.items()))})"]
            makers += [SelectedRows]
        imports = (
            f"from {each.__module__.split('._')[0]} import {each.__name__}" for each in makers
        )
        return ["\n".join(["import repass", *sorted(imports)]), "\n".join(lines)]

    def _made(self, errors: ErrorMap, pick: Pick, **more: Any) -> Any:
        model, selection = _set_to(errors.recipe, pick, **more).pipeline(), self._selection(pick)
        return SelectedRows(model, **selection) if selection else model

    def _selection(self, pick: Pick) -> dict[str, Any]:
        if self.by_time and pick.rows < self.errors.sizes[0]:
            return {"task": self.task, "latest": pick.rows, "time": self.time}
        return {} if self.as_given else {"task": self.task}


def _set_to(recipe: Recipe, pick: Pick, **more: Any) -> Recipe:
    if not recipe.linear:
        return recipe
    setting = LinearTrainer.settings[pick.setting] | {"passes": pick.passes} | more
    return recipe._replace(model=Call(recipe.model.maker, setting | recipe.model.arguments))
