"""Any estimator's held-out losses by rows and passes, for the worth of those passes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import ParameterGrid
from sklearn.pipeline import Pipeline

from repass.errors import InputError
from repass.learning.criteria import CRITERIA, mean_loss
from repass.learning.examples import Examples
from repass.learning.folds import Fold
from repass.learning.trainer import Trainer, check_model, parameters_of

PASSES_PARAMS = ("passes", "max_iter", "max_epochs", "epochs")
ENDLESS_PATIENCE = 10**9  # passes without progress


def trainer_of(
    estimator: Any, grid: Mapping[str, Sequence], passes_param: str | None, metric: str
) -> Trainer:
    """It tries each point of the grid, and makes all of its passes."""
    check_model(estimator, metric)
    if not isinstance(grid, Mapping):
        raise InputError(f"grid: should be a dict from parameters to their values (got {grid!r}).")
    name, known = type(estimator).__name__, parameters_of(estimator)
    passes_param = passes_param or _passes_param(estimator)
    for argument, key in [("passes_param", passes_param), *(("grid", key) for key in grid)]:
        if key not in known:
            near = [each for each in known if each.endswith(f"__{key}")] or known
            raise InputError(f"{argument}: {name} has no {key!r}. It has {', '.join(near)}.")
    if passes_param in grid:
        raise InputError(f"grid: {passes_param!r} counts the passes, so it cannot be tuned.")
    try:
        settings = ParameterGrid(dict(grid))
    except (TypeError, ValueError) as error:
        raise InputError(f"grid: {error}") from None
    patient = [_patience(known | each, passes_param) | each for each in settings]
    graded = not (CRITERIA[metric].counts_mistakes and hasattr(estimator, "predict"))
    return Trainer(estimator, patient, passes_param, graded)


def _passes_param(estimator: Any) -> str:
    """A pipeline's is its last step's, since an imputer's `max_iter` is no pass of the learner."""
    if isinstance(estimator, Pipeline):
        name, last = estimator.steps[-1]
        return f"{name}__{_passes_param(last)}"
    for key in PASSES_PARAMS:
        if key in parameters_of(estimator):
            return key
    raise InputError(
        f"{type(estimator).__name__} has no parameter for its passes, such as"
        f" {', '.join(PASSES_PARAMS)}. Name one with passes_param."
    )


def _patience(parameters: dict[str, Any], passes_param: str) -> dict[str, int]:
    """By default scikit-learn stops on a plateau. An adaptive schedule lowers its step there."""
    owner, joint, _ = passes_param.rpartition("__")
    key, schedule = (owner + joint + name for name in ("n_iter_no_change", "learning_rate"))
    stops = key in parameters and parameters.get(schedule) != "adaptive"
    return {key: ENDLESS_PATIENCE} if stops else {}


def held_out_losses(
    trainer: Trainer, examples: Examples, metrics: Sequence, cells: NDArray, fold: Fold, seed: int
) -> NDArray:
    """By cell, setting and metric; inf where a fit diverged. A cell is its rows and its passes."""
    scorer, y = trainer.scorer(examples, fold, seed), examples.y[fold.test]
    every = (scorer(rows, passes) for rows, passes in cells.tolist())
    losses = np.array([[mean_loss(metric, scores, y) for metric in metrics] for scores in every])
    return np.where(np.isfinite(losses), losses, np.inf).swapaxes(1, 2)
