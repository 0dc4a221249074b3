"""The test errors of certified optima: of a sweep's samples, and of the whole training pool."""

import itertools
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from repass.data.dataset import Dataset
from repass.data.split import Split
from repass.experiments.inputs import matrix_of, number_features_as_met, rows_of
from repass.experiments.measurements import Problem, Tuning
from repass.plans.wang2016 import BestLambda
from repass.solvers import newton
from repass.solvers.facts import is_smooth
from repass.solvers.losses import CLASSIFYING, Loss
from repass.solvers.metrics import METRICS
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order
from repass.solvers.sdca import SDCA

GAP = 1e-10
LANES = 16
FEW_FEATURES = 500  # beyond these, dense rows and their Hessian take too much memory
PASSES_PER_FEATURE = 4  # about where the two methods take equally long


def measure_optima(
    data: Dataset,
    problems: Iterable[Problem],
    splits: Iterable[Split],
    work: int,
    loss: str = "smoothed_hinge",
    metric: str = "error",
) -> dict[Problem, NDArray]:
    """Each optimum's test error by split. NaN where `work` non-zeros did not certify it."""
    errors: dict[Problem, list[float]] = {problem: [] for problem in problems}
    ordered = sorted(errors, key=lambda problem: (problem.rows or np.inf, problem.strength))
    by_size = [list(group) for _, group in itertools.groupby(ordered, lambda each: each.rows)]
    groups = [own[first : first + LANES] for own in by_size for first in range(0, len(own), LANES)]
    rows, scoring = rows_of(data), METRICS[metric]
    for _, *split in splits:
        pool, test, features_in_head = number_features_as_met(*map(rows.take, split))
        weights = []
        for group in groups:
            size = group[0].rows or pool.size
            sample = pool.head(size)._replace(features=int(features_in_head[size]))
            lambdas = [problem.strength for problem in group]
            weights.append(_optima(*scoring.problem(sample, CLASSIFYING[loss]), lambdas, work))
        for problem, error in zip(ordered, scoring.score(test, weights), strict=True):
            errors[problem].append(error if np.isfinite(error) else np.nan)
    return {problem: np.array(own, float) for problem, own in errors.items()}


def measure_tuning(data: Dataset, plan: BestLambda, splits: list[Split]) -> Tuning:
    """With the paper's loss and metric, on as many of the rows as the training pool has."""
    rows = min(plan.rows, len(splits[0].train))
    problems = [Problem(rows, strength) for strength in plan.lambdas]
    errors = measure_optima(data, problems, splits, plan.work)
    return Tuning(rows, np.array(plan.lambdas), np.column_stack([*errors.values()]))


def _optima(rows: Rows, loss: Loss, lambdas: list[float], work: int) -> NDArray:
    """SDCA's passes grow with ‖x‖² / (λ·n). Newton's steps do not, but cost d² a row."""
    passes = rows.square_norms().mean() / (min(lambdas) * rows.size)
    if is_smooth(loss) and rows.features <= min(passes / PASSES_PER_FEATURE, FEW_FEATURES):
        return newton.optima(matrix_of(rows).toarray(), rows.y, loss, lambdas, GAP)
    return _by_sdca(rows, loss, lambdas, work)


def _by_sdca(rows: Rows, loss: Loss, lambdas: list[float], work: int) -> NDArray:
    """With ever more passes. Weights whose duality gap stays open are NaN."""
    sdca = SDCA(rows, loss, Order(rows.size, "permutation", 0), lambdas)
    most = max(work // max(int(rows.indptr[-1]), rows.size), 1) * rows.size
    while (still_open := sdca.primal() - sdca.dual() > GAP).any() and sdca.spent < most:
        sdca.run(min(sdca.spent + max(sdca.spent // 2, 8 * rows.size), most))
    return np.where(still_open, np.nan, sdca.weights())
