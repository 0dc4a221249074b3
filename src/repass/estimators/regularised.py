"""wang2016's four solvers and SAGA. Each minimises P(w) = mean ℓ(w·x, y) + (alpha/2)‖w‖²."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from repass.errors import InputError
from repass.estimators.arguments import check_choice, check_number, warn
from repass.estimators.base import Classifier
from repass.estimators.inputs import OUTLYING, Matrix, Task, usable_norms
from repass.estimators.streaming import Streaming
from repass.solvers.pegasos import Pegasos
from repass.solvers.rows import Rows, specialised
from repass.solvers.sag import SAG
from repass.solvers.saga import SAGA
from repass.solvers.sdca import SDCA
from repass.solvers.solver import Solver
from repass.solvers.svrg import SVRG


@dataclass(kw_only=True, eq=False, repr=False)
class Regularised(Classifier):
    loss: str = "smoothed_hinge"
    alpha: float | None = None
    average: str | None = None
    max_samples: int | None = None

    _solver: ClassVar[type[Solver]]
    _remedy: ClassVar = "Raise alpha or passes, or set standardize=True."

    def _check_arguments(self) -> None:
        super()._check_arguments()
        if self.alpha is not None:  # Pegasos and SDCA divide by it
            check_number("alpha", self.alpha, ends="both" if hasattr(self, "step") else "right")
        check_choice("average", self.average, (None, "tail"))
        if self.max_samples is not None:
            check_number("max_samples", self.max_samples, 1, kind=Integral)
        if not (facts := self._solver.facts).takes(self._loss()):
            raise InputError(
                f"{type(self).__name__} needs a {facts.losses} loss, which {self.loss!r} is not. "
                "Use loss='smoothed_hinge', or SDCAClassifier for the hinge itself."
            )

    def _has_units(self) -> bool:
        return self.alpha is not None

    def _sample(self, X: Matrix, y: NDArray, weights: NDArray | None, seed: int) -> tuple:
        X, y, weights = super()._sample(X, y, weights, seed)
        if self.max_samples is None or self.max_samples >= len(y):
            return X, y, weights
        drawn = np.random.default_rng(seed).choice(len(y), self.max_samples, replace=False)
        return X[drawn], y[drawn], None if weights is None else weights[drawn]

    def _rows(self, task: Task) -> Rows:
        return specialised(super()._rows(task))

    def _prepare(self, task: Task) -> Rows:
        """The rows. Also settles `alpha_`."""
        self._constant = self._intercept_feature(task, default_penalty=self.alpha is None)
        rows = self._rows(task)
        if self.alpha is None:  # relative to the data, so that the default passes are enough
            square_norms = usable_norms(rows.square_norms()) * task.weights
            self.alpha_ = float(square_norms.mean() / (10 * rows.size))
        else:
            self.alpha_ = float(self.alpha)
        return rows

    def _train(self, task: Task) -> None:
        rows, weights = self._prepare(task), []
        step = getattr(self, "step_", math.nan)
        for y in task.targets:
            solver = self._solver(rows._replace(y=y), task.loss, task.order, self.alpha_, step)
            w = self._run(solver, task.budget)
            self._check_result(w, solver.primal(w).item(), task, y)
            weights.append(w)
        self.n_iter_ = task.passes
        self._keep(weights)

    def _run(self, solver: Solver, budget: int) -> NDArray:
        if self.average == "tail":
            return solver.run_with_tail(budget)
        solver.run(budget)
        return solver.weights()


class PegasosClassifier(Regularised, Streaming):
    """Stochastic gradient descent with steps 1/(alpha·t), without projection.

    Minimises mean loss + (alpha/2)‖w‖².

    loss: "hinge", "squared_hinge", "smoothed_hinge" or "logistic".
    alpha: λ > 0. None means mean ‖x‖²/(10n).
    passes: the budget is round(passes·n) gradient evaluations.
    sampling: "iid", "permutation", "cyclic" or "growing". "growing" alternates a new row, in a
        random order, with a draw from the rows met so far. After 2 passes it is "iid".
    average: None for the last iterate, or "tail" for the mean iterate of the budget's second half.
    fit_intercept: append a feature of 1, penalised like the rest.
    standardize: train on standardised columns, to which alpha then applies. "auto" does so unless
        an argument in the columns' units, such as alpha, is set, or X is mostly zeros and its rows
        have unit length. `coef_` is always in X's units.
    class_weight: None, "balanced", or a dict from class to weight. It multiplies `sample_weight`.
    max_samples: train on a random sample of at most this many rows, which are then the n.
    random_state: seeds the sample and the order of the rows.
    """

    _solver = Pegasos
    _remedy: ClassVar = "Raise alpha or passes, or use SDCAClassifier, which takes no long steps."

    def _check_arguments(self) -> None:
        super()._check_arguments()
        if self.loss == "squared_hinge" and self.alpha is None:
            raise InputError(
                "PegasosClassifier's long first steps blow up on the squared hinge, unless alpha "
                "is near mean ‖x‖². Set alpha, or use loss='smoothed_hinge' or SDCAClassifier."
            )

    def _streams(self) -> bool:
        if self.average is not None or self.max_samples is not None:
            raise AttributeError("partial_fit needs average=None and max_samples=None")
        return True

    def _train(self, task: Task) -> None:
        if not self.__sklearn_is_fitted__():
            self.t_ = task.budget
            return super()._train(task)
        coef, intercept = self.coef_, self.intercept_
        if self._scaling is not None:  # back from the user's units
            centre, factor = self._scaling
            coef, intercept = coef / np.where(factor, factor, 1.0), intercept + coef @ centre
        before = np.column_stack([coef, intercept / self._constant])
        rows, weights = self._rows(task), []
        for y, w in zip(task.targets, before[:, : rows.features], strict=True):
            solver = Pegasos(rows._replace(y=y), task.loss, task.order, self.alpha_)
            solver.run_from(w[:, None], self.t_, task.budget)
            weights.append(solver.weights())
            self._check_result(weights[-1], solver.primal().item(), task, y)
        self.n_iter_, self.t_ = task.passes, solver.spent
        self._keep(weights)


@dataclass(kw_only=True, eq=False, repr=False)
class SDCAClassifier(Regularised):
    """Stochastic dual coordinate ascent. Takes PegasosClassifier's arguments, and:

    tol: stop early once the duality gap, checked after each pass, is at most this. With
        average="tail" it is checked at …, ¼, ½ and all of the budget, from one pass on, and the
        result is the tail average of the passes taken.

    After a fit, `duality_gap_` bounds how far the objective of the returned weights, averaged or
    not, is above its minimum, and `passes_` is the passes taken. With several classes, each is
    the largest over the one-vs-rest models.
    """

    passes: float = 100.1  # the primal is at its worst just as an epoch ends
    tol: float | None = None

    _solver = SDCA

    def _check_arguments(self) -> None:
        super()._check_arguments()
        if self.tol is not None:
            check_number("tol", self.tol)

    def _train(self, task: Task) -> None:
        rows, weights, gaps, spent = self._prepare(task), [], [], 0
        n, checks = rows.size, self._checks(rows.size, task.budget)
        for y in task.targets:
            solver = SDCA(rows._replace(y=y), task.loss, task.order, self.alpha_)
            for stop in itertools.chain(checks, [task.budget]):
                w = self._run(solver, stop)
                primal = solver.primal(w).item()
                gap = max(primal - solver.dual().item(), 0.0)  # rounding can take it below
                if self.tol is not None and gap <= self.tol:
                    break
            weights.append(w)
            self._check_result(w, primal, task, y)
            gaps.append(gap)
            spent = max(spent, solver.spent)
        self.duality_gap_, self.passes_, self.n_iter_ = max(gaps), spent / n, math.ceil(spent / n)
        if self.tol is not None and self.duality_gap_ > self.tol:
            message = f"The duality gap is {self.duality_gap_:.3g}, above tol={self.tol}."
            warn(f"{message} {self._remedy}")
        self._keep(weights)

    def _checks(self, n: int, budget: int) -> Sequence[int]:
        """The budgets at which the fit may stop early."""
        if self.tol is None:
            return ()
        if self.average is None:
            return range(n + budget % n, budget, n)
        halved = (budget >> times for times in range(budget.bit_length(), 0, -1))
        return [stop for stop in halved if stop >= n]  # each one's tail starts at the one before


@dataclass(kw_only=True, eq=False, repr=False)
class ConstantStep(Regularised):
    step: float | None = None

    _default_step: ClassVar[float]  # times 1/L, where L bounds every row's curvature
    _remedy: ClassVar = "Lower step, or leave it as None, or raise passes."

    def _check_arguments(self) -> None:
        super()._check_arguments()
        if self.step is not None:
            check_number("step", self.step, ends="right")

    def _has_units(self) -> bool:
        return super()._has_units() or self.step is not None

    def _prepare(self, task: Task) -> Rows:
        rows = super()._prepare(task)
        if self.step is None:
            square_norms = usable_norms(rows.square_norms())
            if self._standardised and self.loss != "squared_hinge":  # whose slope has no bound
                square_norms = square_norms.clip(max=OUTLYING * square_norms.mean())
            curvature = self._loss().curvature * (square_norms * task.weights).max() + self.alpha_
            self.step_ = float(self._default_step / curvature)
        else:
            self.step_ = float(self.step)
        return rows


@dataclass(kw_only=True, eq=False, repr=False)
class SAGClassifier(ConstantStep):
    """Stochastic average gradient. Takes PegasosClassifier's arguments, and:

    step: the constant η. None means 1/L, where L = (the loss's curvature)·max ‖x‖² + alpha.
        On standardised columns, ‖x‖² counts as at most 10 times its mean, unless the loss is
        the squared hinge.

    The loss must be smooth, and alpha may be 0. With any sampling but "iid" it may not converge.
    """

    sampling: str = "iid"

    _solver = SAG
    _default_step = 1.0
    _remedy: ClassVar = f"{ConstantStep._remedy} SAG is only reliable with sampling='iid'."


@dataclass(kw_only=True, eq=False, repr=False)
class SAGAClassifier(ConstantStep):
    """SAGA, which is SAG with unbiased steps. Takes PegasosClassifier's arguments, and:

    step: the constant η. None means 1/(3L), with SAGClassifier's L.

    The loss must be smooth, and alpha may be 0.
    """

    sampling: str = "iid"

    _solver = SAGA
    _default_step = 1 / 3


class SVRGClassifier(ConstantStep):
    """Stochastic variance-reduced gradient. Takes PegasosClassifier's arguments, and:

    step: the constant η. None means 1/(2L), with SAGClassifier's L.

    The loss must be smooth, and alpha may be 0. A snapshot counts as one of the passes.
    """

    _solver = SVRG
    _default_step = 0.5
