"""The one interface behind which any learner is measured, and its form for scikit-learn's."""

import functools
import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import Pipeline
from sklearn.utils import get_tags

from repass.errors import InputError
from repass.learning.criteria import CRITERIA
from repass.learning.examples import Examples
from repass.learning.folds import Fold

# What a trainer makes for a fold. It trains on the first `rows` for so many `passes`, and gives
# scores[test row, output, setting] for `row_losses`. A setting that diverged has NaN.
Scorer = Callable[[int, int], NDArray]

DIVERGED = re.compile("overflow|non-finite|diverge")  # scikit-learn has no exception for it
NEVER = np.log(1e-15)  # the score of a class that the model rules out


@dataclass(frozen=True)
class Trainer:
    """Fits a fresh clone for each score. Without a `passes_param`, the passes change nothing."""

    estimator: Any
    settings: Sequence[dict[str, Any]] = ({},)
    passes_param: str | None = None
    graded: bool = True  # False spares a count of mistakes all but `predict`

    def scorer(self, examples: Examples, fold: Fold, seed: int) -> Scorer:
        test, (preparation, learner, prefix) = examples.take(fold.test), self._parts()

        @functools.lru_cache(1)
        def prepared(rows: int) -> tuple[Examples, Examples]:
            train = examples.take(fold.train[:rows])
            if preparation is None or _has_one_class(train):
                return train, test
            fitted = configured(preparation, {}, seed)
            train = train._replace(X=fitted.fit_transform(train.X, train.labels))
            return train, test._replace(X=fitted.transform(test.X.copy()))

        def scores(rows: int, passes: int) -> NDArray:
            horizon, each = {self.passes_param: passes} if self.passes_param else {}, []
            for setting in self.settings:
                own = {key.removeprefix(prefix): at for key, at in (setting | horizon).items()}
                model = configured(learner, own, seed)
                each.append(_fit_and_score(model, *prepared(rows), self.graded))
            return np.stack(each, axis=-1)

        return scores

    def _parts(self) -> tuple[Any, Any, str]:
        """A pipeline's earlier steps, its last, and that one's prefix, if only the last varies."""
        if type(self.estimator) is Pipeline and len(self.estimator) > 1 and self.passes_param:
            name, last = self.estimator.steps[-1]
            varied = {self.passes_param}.union(*self.settings)
            if all(key.startswith(f"{name}__") for key in varied):
                return self.estimator[:-1], last, f"{name}__"
        return None, self.estimator, ""


def check_model(estimator: Any, metric: str | None) -> None:
    if isinstance(estimator, type) or not hasattr(estimator, "fit"):
        raise InputError(f"estimator: should be an instance that has `fit` (got {estimator!r}).")
    if metric == "log_loss" and not hasattr(estimator, "predict_proba"):
        raise InputError(f"the log loss needs `predict_proba`, which {estimator!r} lacks.")


def task_of(estimator: Any) -> str | None:
    """None for an estimator that does not say, so that the labels decide."""
    if isinstance(estimator, type) or not hasattr(estimator, "__sklearn_tags__"):
        return None
    tasks = {"classifier": "classification", "regressor": "regression"}
    return tasks.get(get_tags(estimator).estimator_type)


def parameters_of(estimator: Any) -> dict[str, Any]:
    """A plain class's are its attributes."""
    return estimator.get_params() if hasattr(estimator, "get_params") else dict(vars(estimator))


def configured(estimator: Any, parameters: dict[str, Any], seed: int) -> Any:
    """An unfitted copy with these parameters, and with the seed wherever it has none."""
    model = clone(estimator, safe=False)
    unset = (name for name, value in parameters_of(model).items() if value is None)
    seeds = {name: seed % 2**32 for name in unset if name.split("__")[-1] == "random_state"}
    if hasattr(model, "set_params"):
        return model.set_params(**seeds | clone(parameters, safe=False))
    vars(model).update(seeds | parameters)
    return model


def scores_of(model: Any, examples: Examples, graded: bool = True) -> NDArray:
    """A fitted model's scores[row, output]: its predictions, or log-odds for each class."""
    X, classes = examples.X, pd.Index(examples.classes)
    if classes.empty:
        return np.asarray(model.predict(X), float).reshape(-1, 1)
    if not (graded and (hasattr(model, "predict_proba") or hasattr(model, "decision_function"))):
        return np.where(_predicted(model, examples), 0, NEVER)
    scores = np.full((len(examples.y), len(classes)), NEVER, order="F")
    known = classes.get_indexer(list(getattr(model, "classes_", sorted(classes))))
    if hasattr(model, "predict_proba"):
        scores[:, known] = np.log(np.maximum(model.predict_proba(X), np.exp(NEVER)))
    else:
        margins = np.asarray(model.decision_function(X), float)
        margins = np.c_[np.zeros(len(margins)), margins] if margins.ndim == 1 else margins
        scores[:, known] = margins - margins.max(axis=1, keepdims=True)
    if CRITERIA[examples.metric].counts_mistakes and hasattr(model, "predict"):
        # A model with a threshold of its own may predict another class than its likeliest.
        return np.where(_predicted(model, examples), scores.max(axis=1)[:, None] + 1e-9, scores)
    return scores


def _predicted(model: Any, examples: Examples) -> NDArray:
    """A mask[row, class]. A plain class may well say True for the label 1."""
    labels = np.ravel(model.predict(examples.X))
    mask = (np.array(examples.classes)[:, None] == labels).T
    if strange := labels[~mask.any(axis=1)][:1].tolist():
        fault = FloatingPointError if pd.isna(strange[0]) else InputError  # NaN is divergence
        raise fault(f"{type(model).__name__} predicts {strange[0]!r}, which is no label of y.")
    return mask


def _has_one_class(examples: Examples) -> bool:
    return bool(examples.classes) and np.ptp(examples.y) == 0


def _fit_and_score(model: Any, train: Examples, held_out: Examples, graded: bool) -> NDArray:
    shape = len(held_out.y), len(train.classes) or 1
    if _has_one_class(train):  # which most classifiers refuse
        return np.broadcast_to(np.where(np.arange(shape[1]) == train.y[0], 0, NEVER), shape)
    quiet = warnings.catch_warnings(action="ignore", category=ConvergenceWarning)
    try:
        with quiet, np.errstate(all="ignore"):
            model.fit(train.X.copy(), train.labels.copy())  # a model may change what it is given
            scores = scores_of(model, held_out._replace(X=held_out.X.copy()), graded)
    except (ValueError, ArithmeticError) as error:
        if isinstance(error, ValueError) and not DIVERGED.search(str(error)):
            raise
        return np.full(shape, np.nan)
    return scores if np.isfinite(scores).all() else np.full(shape, np.nan)
