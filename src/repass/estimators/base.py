"""What every estimator does around its solver: validate, train one-vs-rest, check, predict."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self, cast

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags, check_array, check_random_state
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.extmath import row_norms
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from repass.errors import InputError
from repass.estimators.arguments import check_choice, check_number, warn
from repass.estimators.inputs import Matrix, Task, rows_from_matrix, usable_norms, well_formed
from repass.estimators.standardising import ColumnSums, Scaling, is_normalised
from repass.solvers import losses
from repass.solvers.losses import Loss
from repass.solvers.rows import Rows
from repass.solvers.sampling import SAMPLINGS, Order
from repass.solvers.weighting import Weighted, balanced, weighted


@dataclass(kw_only=True, eq=False, repr=False)
class Estimator(BaseEstimator, ABC):
    """A subclass's fields are its arguments."""

    loss: str
    passes: float = 100
    sampling: str = "permutation"
    fit_intercept: bool = True
    standardize: bool | str = "auto"
    random_state: int | np.random.RandomState | None = None

    _losses: ClassVar[dict[str, Loss]]
    _remedy: ClassVar[str]  # the advice after a fit that went wrong
    _constant = 1.0  # the feature behind the intercept
    _origin = 0.0  # what was taken off the targets
    _standardised = False
    _scaling = cast(Scaling | None, None)

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Train from w = 0 on round(passes·n) gradient evaluations.

        The mean loss is weighted by `sample_weight`. Rows of weight 0 are left out of the n.
        """
        self._check_arguments()
        X, y, weights = self._begin(X, y, sample_weight)
        with np.errstate(all="ignore"):  # `_check_result` reports overflow
            self._train(self._task(X, y, weights, self._seed()))
        return self

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A model that was stored before `standardize` existed took the columns as given."""
        super().__setstate__({"standardize": False} | state)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "intercept_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _check_arguments(self) -> None:
        check_choice("loss", self.loss, self._losses)
        check_number("passes", self.passes, 0, 10**12, "right")
        check_choice("sampling", self.sampling, SAMPLINGS)
        check_choice("fit_intercept", self.fit_intercept, (True, False))
        check_choice("standardize", self.standardize, ("auto", True, False))

    @abstractmethod
    def _has_units(self) -> bool:
        """Whether an argument is set whose meaning depends on the columns' units."""

    def _loss(self) -> Loss:
        return self._losses[self.loss]

    def _seed(self) -> int:
        return int(check_random_state(self.random_state).randint(2**63, dtype=np.int64))

    def _begin(self, X: Any, y: Any, sample_weight: Any, classes: Any = None) -> tuple:
        """Forget any earlier fit, and return X, y and the rows' weights, validated."""
        self.__dict__.pop("intercept_", None)  # a failed fit must not pass for the one before it
        self._seen, self._scaling = (0, 0.0), None  # `_seen` is the rows and their mean weight
        X, y = self._validated(X, y, reset=True)
        if self.standardize == "auto":
            self._standardised = not (self._has_units() or is_normalised(X))
        else:
            self._standardised = bool(self.standardize)
        self._learn_classes(y if classes is None else np.asarray(classes))
        return X, y, self._weights(y, sample_weight)

    def _validated(self, X: Any, *y: Any, reset: bool) -> Any:
        """X, or X and y."""
        X = well_formed(X)
        return validate_data(self, X, *y, reset=reset, accept_sparse="csr", dtype=float)

    def _learn_classes(self, y: NDArray) -> None:
        """A regressor has none."""

    def _weights(self, y: NDArray, sample_weight: Any) -> NDArray | None:
        if sample_weight is None:
            return None
        weights = np.full(len(y), sample_weight) if np.isscalar(sample_weight) else sample_weight
        weights = check_array(weights, ensure_2d=False, dtype=float, input_name="sample_weight")
        if weights.shape != y.shape:
            raise InputError(f"sample_weight has shape {weights.shape}, but y has {len(y)} rows.")
        check_non_negative(weights, "sample_weight")
        return weights

    def _sample(self, X: Matrix, y: NDArray, weights: NDArray | None, seed: int) -> tuple:
        """X, y and weights, of the rows to train on."""
        if weights is None or weights.all():
            return X, y, weights
        if not len(kept := np.flatnonzero(weights)):
            raise InputError("Every row's weight is zero. Check sample_weight and class_weight.")
        return X[kept], y[kept], weights[kept]

    def _row_weights(self, y: NDArray, weights: NDArray | None) -> NDArray | None:
        """Relative to their mean over all batches so far, or None if that leaves them all 1."""
        count, mean = self._seen
        own = 1.0 if weights is None else weights.max() * (weights / weights.max()).mean()
        mean += (own - mean) * (len(y) / (count + len(y)))
        self._seen = count + len(y), mean
        relative = np.divide(1.0 if weights is None else weights, mean)
        return None if (relative == 1).all() else np.broadcast_to(relative, len(y))

    def _task(self, X: Matrix, y: NDArray, weights: Any, seed: int, is_batch: bool = False) -> Task:
        X, y, weights = self._sample(X, y, weights, seed)
        budget = len(y) if is_batch else round(float(self.passes) * len(y))
        if budget == 0:
            raise InputError(f"passes={self.passes} is not one step on {len(y)} rows. Raise it.")
        weights = self._row_weights(y, weights)
        order = Order(len(y), self.sampling, seed, shuffle=True)  # the rows may be sorted by class
        targets, loss = weighted(self._targets(y, weights), self._loss(), weights)
        return Task(X, targets, loss, order, budget, is_batch)

    @abstractmethod
    def _targets(self, y: NDArray, weights: NDArray | None) -> NDArray:
        """The float64 targets, as (models × rows)."""

    def _train(self, task: Task) -> None:
        """Train, check and keep a model for each row of the targets."""
        raise NotImplementedError

    def _rows(self, task: Task) -> Rows:
        """X as the solver sees it. A later batch also refines the scaling."""
        rows, intercept = rows_from_matrix(task.X), self._constant * self.fit_intercept
        if not self._standardised:
            as_given = Scaling(np.zeros(rows.features), np.ones(rows.features))
            return as_given.apply(rows, intercept) if intercept else rows
        if self._scaling is None:
            self._column_sums = ColumnSums(rows, task.weights, bool(self.fit_intercept))
        else:
            self._column_sums.add(rows, task.weights)
        self._scaling = self._column_sums.scaling()
        return self._scaling.apply(rows, intercept)

    def _intercept_feature(self, task: Task, default_penalty: bool) -> float:
        """Unequal weights act mostly on the intercept, which a feature far below X's would pin."""
        if self._standardised or not (default_penalty and isinstance(task.loss, Weighted)):
            return 1.0
        typical = math.sqrt(usable_norms(row_norms(task.X, squared=True)).mean() / task.X.shape[1])
        return 10.0 ** math.floor(math.log10(max(typical, 1.0)))

    def _check_result(self, w: NDArray, objective: float, task: Task, y: NDArray) -> None:
        name = type(self).__name__
        if not (np.isfinite(objective) and np.isfinite(w).all()):
            raise InputError(f"{name} diverged. {self._remedy}")
        start = task.loss.value(0.0, y).mean()
        if not task.is_batch and objective > start * (1 + 1e-9):
            message = f"{name} ended at an objective of {objective:.4g}, worse than {start:.4g}"
            warn(f"{message} for w = 0. {self._remedy}")

    def _keep(self, weights: Any) -> None:
        """Keep linear models in the user's units. Each comes as a solver's (features × 1) array."""
        table = np.hstack(weights).T
        self.coef_ = np.ascontiguousarray(table[:, : self.n_features_in_])
        self.intercept_ = table[:, self.n_features_in_ :].sum(axis=1) * self._constant
        if self._scaling is not None:
            self.coef_ = self.coef_ * self._scaling.factor
            self.intercept_ -= self.coef_ @ self._scaling.centre

    def _checked(self, X: Any) -> Matrix:
        check_is_fitted(self)
        return self._validated(X, reset=False)

    def _scores(self, X: Matrix) -> NDArray:
        return X @ self.coef_.T + self.intercept_


@dataclass(kw_only=True, eq=False, repr=False)
class Classifier(ClassifierMixin, Estimator):
    class_weight: Mapping | str | None = None

    _losses: ClassVar = losses.CLASSIFYING

    def decision_function(self, X: Any) -> NDArray:
        """A score for each row and class. With two classes, only that of `classes_[1]`."""
        scores = self._scores(self._checked(X))
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> NDArray:
        """The class with the highest score. With two classes, a score of 0 gives the first."""
        return self._labels(self._scores(self._checked(X)))

    def _labels(self, scores: NDArray) -> NDArray:
        """From scores whose last axis has one for each model."""
        binary = len(self.classes_) == 2
        return self.classes_[(scores[..., 0] > 0).astype(int) if binary else scores.argmax(-1)]

    def _has_probabilities(self) -> bool:
        if self.loss != "logistic":
            raise AttributeError("predict_proba needs loss='logistic'")
        return True

    @available_if(_has_probabilities)
    def predict_proba(self, X: Any) -> NDArray:
        """The sigmoid of each class's score, scaled to sum to 1. Needs loss="logistic"."""
        scores = self.decision_function(X)
        if scores.ndim == 1:
            scores = np.column_stack([-scores, scores])
        return softmax(log_expit(scores), axis=1)

    def _check_arguments(self) -> None:
        super()._check_arguments()
        if isinstance(self.class_weight, Mapping):
            for label, weight in self.class_weight.items():
                check_number(f"class_weight[{label!r}]", weight)
        else:
            check_choice("class_weight, unless a dict,", self.class_weight, (None, "balanced"))

    def _learn_classes(self, y: NDArray) -> None:
        if y.dtype.kind not in "biuf" or not ((y == 0) | (abs(y) == 1)).all():  # the usual labels
            check_classification_targets(y)
        self.classes_ = np.unique(y)
        if len(self.classes_) == 1:
            raise InputError(f"y has only one class, {y[0]}, and a classifier needs two or more.")

    def _weights(self, y: NDArray, sample_weight: Any) -> NDArray | None:
        weights = super()._weights(y, sample_weight)
        if not isinstance(self.class_weight, Mapping):
            return weights
        factors = compute_class_weight(dict(self.class_weight), classes=self.classes_, y=y)
        return factors[np.searchsorted(self.classes_, y)] * (1 if weights is None else weights)

    def _row_weights(self, y: NDArray, weights: NDArray | None) -> NDArray | None:
        if self.class_weight == "balanced":  # among the rows that are trained on
            weights = balanced(y, weights) * (1 if weights is None else weights)
        return super()._row_weights(y, weights)

    def _targets(self, y: NDArray, weights: NDArray | None) -> NDArray:
        positives = self.classes_[1:] if len(self.classes_) == 2 else self.classes_
        return 2.0 * (y == positives[:, None]) - 1.0


class Regressor(RegressorMixin, Estimator):
    _losses: ClassVar = losses.REGRESSING

    def predict(self, X: Any) -> NDArray:
        """w·x + intercept for each row."""
        return self._scores(self._checked(X))

    def _targets(self, y: NDArray, weights: NDArray | None) -> NDArray:
        y = np.array(y, np.float64)
        if not (largest := abs(y).max()) < 1e100 or 0 < largest < 1e-100:  # or None, or "inf"
            raise InputError("y must be finite, and between 1e-100 and 1e100 in size. Scale it.")
        if not self.__sklearn_is_fitted__():
            self._origin = self._origin_of(y, weights) if self.fit_intercept and len(y) > 1 else 0.0
        return y[None] - self._origin

    def _origin_of(self, y: NDArray, weights: NDArray | None) -> float:
        """The steps follow the size of y, so with a large offset they would be far too long."""
        if self._standardised:
            return float(np.average(y, weights=weights))
        return float(np.median(y)) if abs(y.mean()) > 10 * y.std() else 0.0

    def _keep(self, weights: Any) -> None:
        super()._keep(weights)
        self.coef_, self.intercept_ = self.coef_[0], self.intercept_[0] + self._origin
