"""A config file's learner on one of the study's splits, measured as `repass.worth` would."""

import json

import numpy as np
from scipy.sparse import vstack
from sklearn.utils import get_tags

from repass.errors import InputError
from repass.experiments.inputs import matrix_of
from repass.experiments.measurements import Reused, Reuses
from repass.experiments.reuse import Repeat
from repass.learning.examples import Examples
from repass.learning.folds import Fold
from repass.learning.passes import held_out_losses, trainer_of
from repass.learning.trainer import Trainer
from repass.plans.reuse import LearnerPlan
from repass.solvers.finding import home_of

METRICS = ("log_loss", "error")


def load_learner(plan: LearnerPlan) -> Trainer:
    home = home_of(plan.estimator)
    try:
        estimator = getattr(home, plan.estimator.rpartition(":")[2])(**plan.params)
    except Exception as error:  # the user's code may raise anything
        raise InputError(f"{plan.estimator} cannot be made: {error}") from error
    return trainer_of(estimator, plan.grid, plan.passes_param, METRICS[0])


def measure_learner(repeat: Repeat, name: str, plan: LearnerPlan) -> Reuses:
    """The learner gets the labels 0 and 1, and an array unless its tags say that it takes CSR."""
    trainer, pool, test = load_learner(plan), repeat.pool, repeat.test
    X, y = vstack([matrix_of(pool), matrix_of(test)], "csr"), np.r_[pool.y, test.y] > 0
    estimator = trainer.estimator
    if not (hasattr(estimator, "__sklearn_tags__") and get_tags(estimator).input_tags.sparse):
        X = X.toarray()
    examples = Examples(X, y.astype(int), [0, 1], METRICS[0], np.ones(len(y), bool))
    fold = Fold(np.arange(pool.size), np.arange(pool.size, len(y)))
    cells = np.column_stack([repeat.rows, repeat.passes])
    scores = held_out_losses(trainer, examples, METRICS, cells, fold, repeat.seed)
    points = ({key: setting[key] for key in plan.grid} for setting in trainer.settings)
    settings = np.array([json.dumps(point) for point in points])
    unknown = np.full(len(settings), np.nan)
    own = Reused(repeat.rows, repeat.passes, unknown, unknown, scores[None], settings)
    return {(name, "own"): own}
