"""What an estimator hands to its solver, and how it warns of the outcome."""

import inspect
import math
import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning

from repass.estimators.inputs import Matrix
from repass.solvers.losses import Loss
from repass.solvers.sampling import Order
from repass.solvers.weighting import target_and_weight


def warn(message: str) -> None:
    """A ConvergenceWarning that points at the caller's line."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, ConvergenceWarning, stacklevel=level)


class Task(NamedTuple):
    """What one fit trains on."""

    X: Matrix
    targets: NDArray  # models × rows, as `loss` takes them
    loss: Loss
    order: Order
    budget: int
    is_batch: bool  # of `partial_fit`

    @property
    def weights(self) -> NDArray:
        return np.full(self.order.size, target_and_weight(self.loss, self.targets[0])[1])

    @property
    def passes(self) -> int:
        return math.ceil(self.budget / self.order.size)
