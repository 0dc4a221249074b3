"""The sweep's best settings, measured on splits that had no part in choosing them."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from repass.data.dataset import Dataset
from repass.data.split import splits_of
from repass.experiments.inputs import matrix_of, number_features_as_met, rows_of
from repass.learning.criteria import outranked
from repass.plans.seeds import seed_for
from repass.plans.wang2016 import SweepPlan
from repass.solvers.finding import load_solver
from repass.solvers.losses import CLASSIFYING
from repass.solvers.metrics import METRICS
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order


def measure_trials(
    data: Dataset, plans: Mapping[str, SweepPlan], cells: pd.DataFrame, seed: int, repeats: range
) -> pd.DataFrame:
    """A row for each repeat of each of the sweep's `cells`, under that cell's index."""
    rows, shared, measured = rows_of(data), next(iter(plans.values())), []
    data = data._replace(name="")  # so that a file's name changes no split
    for repeat, pool, test in splits_of(data, "trials", shared.test_share, seed, repeats):
        head = rows.take(pool[: cells["rows"].max()])
        head, tested, _ = number_features_as_met(head, rows.take(test))
        stream = seed_for(seed, "trials", repeat)
        models = [_trained(head, plans[cell.solver], cell, stream) for _, cell in cells.iterrows()]
        errors = METRICS[shared.metric].score(tested, models).clip(max=1)  # inf if it diverged
        scores = matrix_of(tested) @ np.hstack(models)
        found = _rankings(scores[tested.y > 0], scores[tested.y < 0])
        measured.append(pd.DataFrame({"error": errors, **found}, cells.index))
    return pd.concat(measured)


@np.errstate(over="ignore", invalid="ignore")
def _trained(pool: Rows, plan: SweepPlan, cell: pd.Series, stream: int) -> NDArray:
    solver = load_solver(plan.solver).having(**plan.options)
    problem = METRICS[plan.metric].problem(pool.head(cell.rows), CLASSIFYING[plan.loss])
    order = Order(cell.rows, cell.sampling, seed_for(stream, cell.rows, cell.sampling))
    model = solver(*problem, order, cell["lambda"], cell.step)
    if cell.output == "tail":
        return model.run_with_tail(cell.budget)
    model.run(cell.budget)
    return model.directions()


def _rankings(positives: NDArray, negatives: NDArray) -> dict:
    """From the scores[row, model] of each class. The AUC needs a row of both."""
    found, false = (positives > 0).sum(axis=0), (negatives > 0).sum(axis=0)
    has_pairs = len(positives) and len(negatives)
    auc = 1 - outranked(positives, negatives).mean(axis=0) if has_pairs else np.nan
    return {"found": found, "predicted": found + false, "positives": len(positives), "auc": auc}
