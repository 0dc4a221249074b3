"""SDCA with alpha chosen by cross-validation. A fold's alphas train together, one to a lane."""

import copy
import math
from dataclasses import dataclass
from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import check_scoring
from sklearn.model_selection import StratifiedGroupKFold, check_cv
from sklearn.utils.parallel import Parallel, delayed

from repass.errors import InputError
from repass.estimators.arguments import check_number, warn
from repass.estimators.base import Classifier, Estimator
from repass.estimators.inputs import Matrix, Task, usable_norms
from repass.solvers.rows import Rows, specialised
from repass.solvers.sdca import SDCA

LANES = 16
MOST_ALPHAS = 1000


@dataclass(kw_only=True, eq=False, repr=False)
class SDCAClassifierCV(Classifier):
    """SDCAClassifier at the alpha with the best mean score over the folds, refitted on all rows.

    alphas: the values to try, or how many. That many run from 100 down to 0.1 times
        mean ‖x‖²/n, evenly on a log scale. A tie goes to the largest.
    cv: a number of stratified folds, a splitter, or (train, test) pairs of row numbers. A number
        of folds keeps apart any `groups` that `fit` is given.
    scoring: a scikit-learn scorer or its name. None is the accuracy, with the rows weighted as in
        training, so that class_weight="balanced" selects by balanced accuracy.
    tol: each fold stops once every alpha's duality gap is at most this. The refit goes ten times
        closer, if `passes` allows.
    passes: the most for each fold, and for the refit.
    n_jobs: threads that share the folds, as in scikit-learn. It changes no result.

    The other arguments are SDCAClassifier's. `alphas_` holds the values tried, largest first, and
    `scores_` their scores, as (folds × alphas). `duality_gap_` and `n_iter_` are the refit's.
    """

    loss: str = "smoothed_hinge"
    passes: float = 1000.1
    alphas: Any = 16
    cv: Any = 5
    scoring: Any = None
    tol: float = 1e-3
    n_jobs: int | None = None

    _remedy: ClassVar = "Raise the smallest of alphas, or passes, or set standardize=True."

    def _check_arguments(self) -> None:
        super()._check_arguments()
        check_number("tol", self.tol)
        count = len(self.alphas) if self._has_units() else self.alphas
        check_number("the number of alphas", count, 1, MOST_ALPHAS, kind=Integral)
        for alpha in self.alphas if self._has_units() else ():
            check_number("each of alphas", alpha, ends="right")

    def _has_units(self) -> bool:
        return np.ndim(self.alphas) == 1

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> Self:
        """The splitter gets `groups`. A scorer gets `sample_weight`, but not `class_weight`."""
        self._check_arguments()
        X, y, weights = self._begin(X, y, sample_weight)
        for_scorer = Estimator._weights(self, y, sample_weight)
        untrained, task = copy.copy(self), self._task(X, y, weights, self._seed())
        self._constant = self._intercept_feature(task, default_penalty=not self._has_units())
        rows = specialised(self._rows(task))
        if self._has_units():
            self.alphas_ = np.sort(np.array(self.alphas, np.float64))[::-1]
        else:
            unit = (usable_norms(rows.square_norms()) * task.weights).mean() / rows.size
            self.alphas_ = unit * np.geomspace(100, 0.1, self.alphas)

        # The folds keep the rows' weights, which `class_weight` is already a part of.
        untrained.class_weight, untrained._constant = None, self._constant
        untrained.__dict__.pop("feature_names_in_", None)
        row_weights = np.zeros(len(y))
        row_weights[slice(None) if weights is None else weights > 0] = task.weights

        def try_fold(train: NDArray, test: NDArray) -> tuple[NDArray, float]:
            if not row_weights[train].any():
                raise InputError("A fold of cv has no training row, or only rows of zero weight.")
            model = copy.copy(untrained)
            fold = model._task(X[train], y[train], row_weights[train], task.order.seed)
            w, gap, _ = self._solve(specialised(model._rows(fold)), fold, self.alphas_, self.tol)
            if self.scoring is None:
                return model._accuracies(w, X[test], y[test], row_weights[test]), gap
            given = {} if for_scorer is None else {"sample_weight": for_scorer[test]}
            return model._scorer_values(w, X[test], y[test], given), gap

        grouped = groups is not None and isinstance(self.cv, Integral)
        cv = StratifiedGroupKFold(self.cv) if grouped else check_cv(self.cv, y, classifier=True)
        jobs = (delayed(try_fold)(*split) for split in cv.split(X, y, groups))
        folds = Parallel(self.n_jobs, require="sharedmem")(jobs)
        self.scores_ = np.array([scores for scores, _ in folds])
        if not folds or np.isnan(means := self.scores_.mean(axis=0)).all():
            raise InputError("No alpha has a score in every fold. Check cv, scoring and weights.")
        self.alpha_ = float(self.alphas_[np.nanargmax(means)])

        w, self.duality_gap_, spent = self._solve(rows, task, [self.alpha_], self.tol / 10)
        if (gap := max(self.duality_gap_, *(gap for _, gap in folds))) > self.tol:
            warn(f"A duality gap is {gap:.3g}, above tol={self.tol}. {self._remedy}")
        self.n_iter_ = math.ceil(spent / rows.size)
        self._keep(w)
        return self

    @np.errstate(all="ignore")
    def _solve(self, rows: Rows, task: Task, alphas: Any, tol: float) -> tuple:
        """The weights as (models × features × alphas), the largest gap, and the most steps."""
        w, gaps, spent = np.empty((len(task.targets), rows.features, len(alphas))), np.zeros(1), 0
        for model, y in enumerate(task.targets):
            for first in range(0, len(alphas), LANES):
                lanes = slice(first, first + LANES)
                solver = SDCA(rows._replace(y=y), task.loss, task.order, alphas[lanes])
                gaps = np.append(gaps, _close_gaps(solver, tol, task.budget))
                w[model, :, lanes], spent = solver.weights(), max(spent, solver.spent)
        if not np.isfinite(gaps).all():
            raise InputError(f"{type(self).__name__} diverged. {self._remedy}")
        return w, float(gaps.max()), spent

    def _accuracies(self, w: NDArray, X: Matrix, y: NDArray, weights: NDArray) -> NDArray:
        self._keep(w)  # every alpha's models at once
        scores = self._scores(X).reshape(len(y), len(w), -1).swapaxes(1, 2)
        return weights @ (self._labels(scores) == y[:, None]) / weights.sum()

    def _scorer_values(self, w: NDArray, X: Matrix, y: NDArray, given: dict) -> NDArray:
        values = np.empty(w.shape[2])
        for lane in range(len(values)):
            self._keep(w[..., [lane]])
            values[lane] = check_scoring(self, self.scoring)(self, X, y, **given)
        return values


def _close_gaps(solver: SDCA, tol: float, budget: int) -> float:
    """Run until the largest duality gap is at most `tol`, or else to `budget`, and give it."""
    size, passes, before = solver.rows.size, 4, (0, 0.0)
    while True:
        solver.run(min(passes * size + budget % size, budget))
        if not (gap := (solver.primal() - solver.dual()).max()) > tol or solver.spent == budget:
            return gap
        more = passes
        if gap < before[1] and tol > 0:  # it falls about geometrically, so check when it is due
            rate = math.log(before[1] / gap) / (passes - before[0])
            more = min(more, math.ceil(1.1 * math.log(gap / tol) / rate))
        passes, before = passes + max(more, passes // 8), (passes, gap)
