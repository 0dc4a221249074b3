"""lei2018's stochastic composite mirror descent, for classes and for numbers."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from repass.errors import InputError
from repass.estimators.arguments import check_number
from repass.estimators.base import Classifier, Regressor
from repass.estimators.descent import Capped, DescentEstimator
from repass.estimators.inputs import Task
from repass.estimators.streaming import Streaming
from repass.solvers.mirror_descent import MirrorDescent
from repass.solvers.rows import Rows
from repass.solvers.schedules import Schedule, StronglyConvex
from repass.solvers.scoring import mean_loss


@dataclass(kw_only=True, eq=False, repr=False)
class MirrorDescentEstimator(DescentEstimator, Streaming):
    p: float = 2.0
    l1: float = 0.0
    l2: float = 0.0
    sigma_f: float = 0.0
    t0: float | None = None

    _schedules: ClassVar = (*DescentEstimator._schedules, "strongly_convex")

    def _check_arguments(self) -> None:
        super()._check_arguments()
        check_number("p", self.p, 1, 2, "right")
        for name in ("l1", "l2", "sigma_f"):
            check_number(name, getattr(self, name))
        if self.t0 is not None:
            check_number("t0", self.t0)
        if self.schedule != "strongly_convex":
            if self.t0 or self.sigma_f:
                raise InputError("t0 and sigma_f go with schedule='strongly_convex' only.")
        elif self.l2 + self.sigma_f == 0:
            raise InputError("schedule='strongly_convex' divides by l2 + sigma_f. Set l2 above 0.")
        elif self.t0 is not None and self.step is not None:
            raise InputError("t0 and step both set the first step. Leave one of them as None.")

    def _has_units(self) -> bool:
        return any((self.step, self.l1, self.l2, self.sigma_f))

    def _schedule_from(self, step: float) -> Schedule:
        if self.schedule != "strongly_convex":
            return super()._schedule_from(step)
        l2, sigma_f = float(self.l2), float(self.sigma_f)
        starting_at_step = max(2 * (1 / step - sigma_f) / (l2 + sigma_f) - 1, 0.0)
        return StronglyConvex(l2, sigma_f, starting_at_step if self.t0 is None else float(self.t0))

    def _train(self, task: Task) -> None:
        rows, loss, order, p = self._rows(task), task.loss, task.order, float(self.p)
        if not self.__sklearn_is_fitted__():
            self._steps: Any = (
                self._schedule_from(float(self.step))
                if self.step
                else self._default_schedule(_square_dual_norms(rows, p), task, p - 1)
            )
            self.step_ = self._steps(np.ones(1)).item()
            self._states: list[dict] = []
        elif isinstance(self._steps, Capped):  # this batch may hold a longer row than any before
            own = self._default_schedule(_square_dual_norms(rows, p), task, p - 1)
            self._steps = replace(self._steps, limit=min(self._steps.limit, own(np.ones(1)).item()))
        weights, states = [], []
        for model, y in enumerate(task.targets):
            rows = rows._replace(y=y)
            solver = MirrorDescent(
                rows, loss, order, [self._steps], p=p, l1=self.l1, l2=self.l2, average=self.average
            )
            if self._states:
                solver.resume(self._states[model])
            solver.run(solver.spent + task.budget)
            states.append(solver.state())
            w = solver.weights()
            penalty = self.l1 * abs(w).sum() + self.l2 / 2 * np.linalg.norm(w[:, 0], p) ** 2
            self._check_result(w, mean_loss(rows, loss, w).item() + penalty, task, y)
            weights.append(w)
        self.n_iter_, self.t_, self._states = task.passes, solver.spent, states
        self._keep(weights)


@dataclass(kw_only=True, eq=False, repr=False)
class MirrorDescentClassifier(Classifier, MirrorDescentEstimator):
    """Minimises mean loss + l1·‖w‖₁ + (l2/2)‖w‖_p² by mirror descent with the map ½‖w‖_p².

    loss: "hinge", "squared_hinge", "smoothed_hinge" or "logistic".
    exponent: raises the hinge to this power, from 1 to 2.
    p: in (1, 2]. 2 is SGD, and values near 1 suit many irrelevant features.
    step: the first step η₁. None works it out from the data.
    schedule: "power" is η₁·t^(−decay), "logarithmic" is η₁/√(t·log^beta(e·t)), and
        "strongly_convex" is 2/((l2 + sigma_f)(t + t0) + 2·sigma_f).
    sigma_f: the strong convexity of the mean loss, if known.
    t0: None means the least for which the first step is at most `step`.
    average: None for the last iterate, or "step", "linear" or "suffix".
    passes, sampling, fit_intercept, standardize, class_weight, random_state: see PegasosClassifier.
    """

    loss: str = "hinge"


@dataclass(kw_only=True, eq=False, repr=False)
class MirrorDescentRegressor(Regressor, MirrorDescentEstimator):
    """MirrorDescentClassifier for numbers. It takes the same arguments but class_weight, and:

    loss: "squared_error" is (a − y)², "absolute_error" is |a − y|, and "huber" is (a − y)² up to
        |a − y| = 1 and 2|a − y| − 1 beyond.
    exponent: raises the absolute error to this power, from 1 to 2.
    """

    loss: str = "squared_error"

    def partial_fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Take one more pass, over these rows. The first rows settle the default step."""
        return super().partial_fit(X, y, sample_weight=sample_weight)


def _square_dual_norms(rows: Rows, p: float) -> NDArray:
    """Each row's ‖x‖_q², or a little more where q is so large that its power would underflow."""
    if p == 2:
        return rows.square_norms()
    q, sizes = min(p / (p - 1), 32), abs(rows.values)
    largest = sizes.max(initial=1e-300)
    powers = rows._replace(values=(sizes / largest) ** (q / 2))
    return largest**2 * powers.square_norms() ** (2 / q)
