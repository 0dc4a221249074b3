"""A config file's learner on one of the study's splits, measured as `repass.worth` would."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import vstack
from sklearn.utils import get_tags

from repass.errors import InputError
from repass.learning.examples import Examples
from repass.learning.folds import Fold
from repass.learning.passes import held_out_losses, trainer_of
from repass.learning.trainer import EstimatorTrainer
from repass.plans.learners import LearnerPlan
from repass.solvers.finding import home_of

METRICS = ("log_loss", "error")


def load_learner(plan: LearnerPlan) -> EstimatorTrainer:
    home = home_of(plan.estimator)
    try:
        estimator = getattr(home, plan.estimator.rpartition(":")[2])(**plan.params)
    except Exception as error:  # the user's code may raise anything
        raise InputError(f"{plan.estimator} cannot be made: {error}") from error
    return trainer_of(estimator, plan.grid, plan.passes_param, METRICS[0])


def measure_learner(
    plan: LearnerPlan,
    pool: tuple[Any, NDArray],
    test: tuple[Any, NDArray],
    cells: NDArray,
    seed: int,
) -> NDArray:
    """By cell, configuration and metric. `pool` and `test` are each a CSR matrix and its labels.

    The learner gets the labels 0 and 1, and an array unless its tags say that it takes CSR.
    """
    trainer, most = load_learner(plan), cells[:, 0].max(initial=0)
    X, y = vstack([pool[0][:most], test[0]], "csr"), np.r_[pool[1][:most], test[1]] > 0
    estimator = trainer.estimator
    if not (hasattr(estimator, "__sklearn_tags__") and get_tags(estimator).input_tags.sparse):
        X = X.toarray()
    examples = Examples(X, y.astype(int), [0, 1], METRICS[0], np.ones(len(y), bool))
    fold = Fold(np.arange(most), np.arange(most, len(y)))
    return held_out_losses(trainer, examples, METRICS, cells, fold, seed)
