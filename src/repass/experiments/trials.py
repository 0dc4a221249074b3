"""The sweep's best settings, measured on splits that had no part in choosing them."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from repass.data.dataset import Dataset
from repass.data.split import split_of
from repass.experiments.inputs import matrix_of, number_features_as_met, rows_of
from repass.experiments.measurements import Setting, Trials
from repass.plans.seeds import seed_for
from repass.plans.wang2016 import SweepPlan
from repass.solvers.finding import load_solver
from repass.solvers.losses import CLASSIFYING
from repass.solvers.metrics import METRICS
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order


def measure_trials(
    data: Dataset,
    plans: Mapping[str, SweepPlan],
    settings: Sequence[Setting],
    seed: int,
    repeats: Iterable[int],
) -> Trials:
    """`plans` has each solver's, of which all but the grid and the cells apply."""
    rows, shared = rows_of(data), next(iter(plans.values()))
    data = data._replace(name="")  # so that a file's name changes no split
    largest = max((setting.rows for setting in settings), default=1)
    measured = []
    for repeat in repeats:
        pool, test = split_of(data, "trials", shared.test_share, seed, repeat)
        head, tested, _ = number_features_as_met(rows.take(pool[:largest]), rows.take(test))
        stream = seed_for(seed, "trials", repeat)
        with np.errstate(over="ignore", invalid="ignore"):
            models = [_trained(head, plans[each.solver], each, stream) for each in settings]
            measured.append(_scored(tested, models, shared.metric))
    return Trials(*map(np.array, zip(*measured, strict=True)))


def _trained(pool: Rows, plan: SweepPlan, setting: Setting, stream: int) -> NDArray:
    solver = load_solver(plan.solver).having(**plan.options)
    problem = METRICS[plan.metric].problem(pool.head(setting.rows), CLASSIFYING[plan.loss])
    order = Order(setting.rows, setting.sampling, seed_for(stream, setting.rows, setting.sampling))
    model = solver(*problem, order, setting.strength, setting.step or np.nan)
    if setting.output == "tail":
        return model.run_with_tail(setting.budget)
    model.run(setting.budget)
    return model.directions()


def _scored(test: Rows, models: list[NDArray], metric: str) -> Trials:
    matrix, positive, score = matrix_of(test), test.y > 0, METRICS[metric].score
    scores = [matrix @ w[:, 0] for w in models]
    return Trials(
        error=np.minimum(score(test, models), 1),  # a model that diverged is of no use at all
        positives=np.array(np.count_nonzero(positive)),
        predicted=np.array([np.count_nonzero(each > 0) for each in scores]),
        found=np.array([np.count_nonzero(each[positive] > 0) for each in scores]),
        auc=np.array([_auc(each[positive], each[~positive]) for each in scores]),
    )


def _auc(positives: NDArray, negatives: NDArray) -> float:
    """The share of pairs in the right order, with ties as halves. NaN if there is no pair."""
    positives, negatives = np.sort(positives), np.sort(negatives)
    below = negatives.searchsorted(positives, "left") + negatives.searchsorted(positives, "right")
    return below.sum() / np.float64(2 * len(positives) * len(negatives))
