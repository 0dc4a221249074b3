"""The arguments that lei2018's estimators share: the loss's exponent, the steps, the average."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from repass.errors import InputError
from repass.estimators.arguments import check_choice, check_number
from repass.estimators.base import Estimator
from repass.estimators.inputs import OUTLYING, Task, usable_norms
from repass.solvers.averaging import AVERAGES
from repass.solvers.losses import Loss, PowerDistance, PowerHinge
from repass.solvers.schedules import Logarithmic, Power, Schedule
from repass.solvers.weighting import target_and_weight

POWERS = {"hinge": PowerHinge, "absolute_error": PowerDistance}
BOLD = 16.0  # the steps soon decay, so the first may be this many times too long for a typical row


@dataclass(frozen=True)
class Capped:
    """A schedule's steps, but none above `limit`."""

    schedule: Schedule
    limit: float

    @property
    def t0(self) -> float:
        return self.schedule.t0

    def __call__(self, t: NDArray) -> NDArray:
        return np.minimum(self.schedule(t), self.limit)


@dataclass(kw_only=True, eq=False, repr=False)
class DescentEstimator(Estimator):
    exponent: float = 1.0
    step: float | None = None
    schedule: str = "power"
    decay: float = 0.51
    beta: float = 2.0
    average: str | None = "suffix"

    _schedules: ClassVar[tuple[str, ...]] = ("power", "logarithmic")
    _remedy: ClassVar = "Lower step, or leave it as None, or raise passes."

    def _check_arguments(self) -> None:
        super()._check_arguments()
        check_number("exponent", self.exponent, 1, 2)
        if self.exponent != 1 and self.loss not in POWERS:
            (plain,) = POWERS.keys() & self._losses.keys()
            raise InputError(f"exponent goes with loss={plain!r}, not with {self.loss!r}.")
        if self.step is not None:
            check_number("step", self.step, ends="right")
        check_choice("schedule", self.schedule, self._schedules)
        check_number("decay", self.decay, 0, 1)
        check_number("beta", self.beta)
        check_choice("average", self.average, AVERAGES)

    def _loss(self) -> Loss:
        return super()._loss() if self.exponent == 1 else POWERS[self.loss](float(self.exponent))

    def _schedule_from(self, step: float) -> Schedule:
        if self.schedule == "power":
            return Power(step, float(self.decay))
        return Logarithmic(step, float(self.beta))

    def _default_schedule(self, square_norms: NDArray, task: Task, convexity: float = 1.0) -> Any:
        """The default steps for rows with these ‖x‖², under a mirror map this strongly convex."""
        y, weights = target_and_weight(task.loss, task.targets[0])
        square_norms = usable_norms(square_norms) * weights
        target = np.sqrt((np.square(y) * weights).mean()) or 1.0
        # From w = 0, a step of reach/‖x‖² takes a row's score to a typical target.
        reach = target / abs(self._loss().slope(0.0, target))
        bold = self._schedule_from(float(BOLD * reach * math.sqrt(convexity) / square_norms.mean()))
        if self.exponent == 1 and not self.loss.startswith("squared"):
            return bold  # a bounded slope cannot diverge
        # The slope grows with the error, so no step may overshoot by more than it corrects.
        limit = float(2 * reach * convexity / square_norms.max())
        if self._standardised or square_norms.max() > OUTLYING * square_norms.mean():
            return Capped(bold, limit)  # decaying from so low a limit, typical rows would stall
        return self._schedule_from(limit)
