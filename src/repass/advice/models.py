"""The estimators in advised pipelines. Users' pickles name this module."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import issparse
from scipy.special import expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, TransformerMixin, clone
from sklearn.utils import Tags, get_tags
from sklearn.utils.validation import check_is_fitted, validate_data

from repass.errors import InputError
from repass.learning.damped_saga import DampedSaga, LinearLoss
from repass.learning.examples import Examples, examples_of
from repass.learning.preconditioner import Preconditioner, as_matrix

# What SelectedRows takes from its estimator. No other way to train may pass the selection by.
PREDICTING = ("predict", "decision_function", "score", "classes_", "n_features_in_", "steps")


@dataclass(eq=False, repr=False)
class _DampedSAGA(BaseEstimator):
    """penalty: λ times the rows, over their mean ‖x‖². 1 is strong, and 0.001 is weak.
    step: in units of the step that would just fit a row of average length.
    passes: a power of two. The model is the mean of the iterates in their second half.
    max_samples: train on a random sample of this many rows, or on all of them if None.
    balanced: give each class the same weight in all.
    """

    penalty: float = 0.03
    step: float = 1.0
    passes: int = 32
    max_samples: int | None = None
    balanced: bool = False
    fit_intercept: bool = True
    random_state: int | None = 0

    def _fit(self, X: Any, y: NDArray, classes: int) -> Self:
        if not (self.penalty >= 0 and self.step > 0 and self.passes in 2 ** np.arange(31)):
            raise InputError(f"{self!r} needs penalty ≥ 0, step > 0 and passes a power of two.")
        if self.max_samples is not None and self.max_samples < 1:
            raise InputError(f"{self!r} needs max_samples of at least 1, or None.")
        rng = np.random.default_rng(self.random_state)
        rows = rng.permutation(len(y))[: self.max_samples]
        model = LinearLoss(classes, self.balanced and classes > 0, self.fit_intercept)
        X, setting = as_matrix(X), np.array([[self.penalty, self.step]])
        basis = Preconditioner(X, self.fit_intercept)
        run = DampedSaga(basis.features(X[rows]), y[rows], basis.penalties, model, setting, rng)
        weights = np.zeros((model.outputs, len(basis.penalties)))
        while run.passes < self.passes:
            weights[:, run.used] = run.double()[:, :, 0].T
        self.coef_, intercepts = basis.in_original_units(run.spread * weights)
        self.intercept_ = run.centre + intercepts
        return self

    def _scores(self, X: Any) -> NDArray:
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", dtype=float, reset=False)
        scores = X @ self.coef_.T + self.intercept_
        return scores if len(self.coef_) > 1 else scores[:, 0]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags


class LogisticSAGA(ClassifierMixin, _DampedSAGA):
    """Logistic regression, which is a softmax for more than two classes."""

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=float)
        self.classes_, numbers = np.unique(y, return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError("y has only one class.")
        return self._fit(X, numbers, len(self.classes_))

    def decision_function(self, X: Any) -> NDArray:
        return self._scores(X)

    def predict_proba(self, X: Any) -> NDArray:
        scores = self._scores(X)
        return softmax(scores, 1) if scores.ndim > 1 else expit(np.outer(scores, [-1, 1]))

    def predict(self, X: Any) -> NDArray:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return self.classes_[likeliest]


class RidgeSAGA(RegressorMixin, _DampedSAGA):
    """Ridge regression."""

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=float, y_numeric=True)
        return self._fit(X, y.astype(float), 0)

    def predict(self, X: Any) -> NDArray:
        return self._scores(X)


@dataclass(eq=False, repr=False)
class Clipper(TransformerMixin, BaseEstimator):
    """Keep some columns of an array or a sparse matrix within their limits."""

    limits: dict[int, tuple[float, float]]  # for a column's place, its least and its most

    def fit(self, X: Any, y: Any = None) -> Self:
        validate_data(self, X, accept_sparse="csr", ensure_all_finite="allow-nan")
        return self

    def transform(self, X: Any) -> Any:
        X = as_matrix(X).copy()
        low, high = np.tile([[-np.inf], [np.inf]], X.shape[1])
        low[[*self.limits]], high[[*self.limits]] = np.transpose([*self.limits.values()])
        if not issparse(X):
            return X.clip(low, high)
        X.data = X.data.clip(low[X.indices], high[X.indices])
        return X


@dataclass(eq=False, repr=False)
class SelectedRows(BaseEstimator):
    """Fit `estimator` to the rows and labels as `advise` takes them, and predict as it does."""

    estimator: Any
    task: str
    latest: int | None = None  # train on only so many rows
    time: Any = None  # a column's name, a value for each row, or None if the rows are in order

    def fit(self, X: Any, y: Any) -> Self:
        examples = examples_of(X, y, self.task)
        if self.latest:
            examples = examples.take(self._latest_rows(X, examples, self.latest))
        self.estimator_ = clone(self.estimator, safe=False)
        self.estimator_.fit(examples.X, examples.labels)
        return self

    def _latest_rows(self, X: Any, examples: Examples, count: int) -> NDArray:
        order = np.arange(len(examples.y))
        if self.time is not None:
            times = self.time if np.ndim(self.time) else X[self.time]
            ties = np.random.default_rng(0).permutation(order)  # one day's rows may be sorted
            order = np.lexsort([ties, examples.ranks(times, "time")])
        last_change = np.flatnonzero(np.diff(examples.y[order]))[-1]  # one class cannot be fitted
        return order[-max(count, len(order) - last_change) :]

    def __getattr__(self, name: str) -> Any:
        if not name.startswith(PREDICTING):
            raise AttributeError(f"SelectedRows has no {name!r}. Its fitted model is .estimator_.")
        return getattr(getattr(self, "estimator_", self.estimator), name)

    def __getitem__(self, step: Any) -> Any:
        return getattr(self, "estimator_", self.estimator)[step]

    def __sklearn_tags__(self) -> Tags:
        return get_tags(self.estimator)
