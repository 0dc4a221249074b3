"""The test errors of certified optima: of a sweep's samples, and of the whole training pool."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from repass.data.dataset import Dataset
from repass.data.split import Split
from repass.experiments.inputs import matrix_of, number_features_as_met, rows_of
from repass.experiments.measurements import Tuning
from repass.plans.wang2016 import BestLambda
from repass.solvers import newton
from repass.solvers.facts import is_smooth
from repass.solvers.losses import CLASSIFYING, Loss
from repass.solvers.metrics import METRICS
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order
from repass.solvers.sdca import SDCA

GAP = 1e-10
LOSS, METRIC = "smoothed_hinge", "error"  # the paper's
LANES = 16
FEW_FEATURES = 500  # beyond these, dense rows and their Hessian take too much memory
PASSES_PER_FEATURE = 4  # about where the two methods take equally long


def measure_optima(
    data: Dataset, lambdas: dict[int, list], splits: Iterable, work: int, loss: str, metric: str
) -> dict[tuple[int, float], NDArray]:
    """Each optimum's test errors, by its rows (0 for the whole pool) and λ. NaN if uncertified."""
    groups = [
        (size, own[first : first + LANES])
        for size, own in sorted(lambdas.items(), key=lambda each: each[0] or np.inf)
        for first in range(0, len(own), LANES)
    ]
    rows, scoring, errors = rows_of(data), METRICS[metric], []
    for _, *split in splits:
        pool, test, features_in_head = number_features_as_met(*map(rows.take, split))
        weights = []
        for size, own in groups:
            sample = pool.head(size or pool.size)
            sample = sample._replace(features=int(features_in_head[sample.size]))
            weights.append(_optima(*scoring.problem(sample, CLASSIFYING[loss]), own, work))
        errors.append(scoring.score(test, weights))
    problems = [(size, strength) for size, own in groups for strength in own]
    return dict(zip(problems, np.where(np.isfinite(errors), errors, np.nan).T, strict=True))


def measure_tuning(data: Dataset, plan: BestLambda, splits: Iterable[Split]) -> Tuning:
    """On as many of the rows as the training pool has."""
    splits = list(splits)
    rows = min(plan.rows, len(splits[0].train))
    errors = measure_optima(data, {rows: plan.lambdas}, splits, plan.work, LOSS, METRIC)
    return Tuning(rows, np.array(plan.lambdas), np.column_stack([*errors.values()]))


def _optima(rows: Rows, loss: Loss, lambdas: list[float], work: int) -> NDArray:
    """SDCA's passes grow with ‖x‖² / (λ·n). Newton's steps do not, but cost d² a row."""
    passes = rows.square_norms().mean() / (min(lambdas) * rows.size)
    if is_smooth(loss) and rows.features <= min(passes / PASSES_PER_FEATURE, FEW_FEATURES):
        return newton.optima(matrix_of(rows).toarray(), rows.y, loss, lambdas, GAP)
    sdca = SDCA(rows, loss, Order(rows.size, "permutation", 0), lambdas)
    most = max(work // max(int(rows.indptr[-1]), rows.size), 1) * rows.size
    while (still_open := sdca.primal() - sdca.dual() > GAP).any() and sdca.spent < most:
        sdca.run(min(sdca.spent + max(sdca.spent // 2, 8 * rows.size), most))
    return np.where(still_open, np.nan, sdca.weights())
