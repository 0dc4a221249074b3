"""What a sweep may measure on its test rows. Each is a share, and less is better."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from numpy.typing import NDArray

from repass.solvers.losses import Loss
from repass.solvers.mistakes import balanced_error_rates, error_rates
from repass.solvers.rows import Rows
from repass.solvers.weighting import balanced, weighted


class Metric(NamedTuple):
    label: str
    score: Callable[[Rows, Iterable[NDArray]], NDArray]  # takes its models as `error_rates` does
    weigh: Callable[[NDArray], NDArray] | None = None  # from a sample's labels to its rows' weights
    by_sign: bool = True  # so that a model's scale does not matter

    def problem(self, sample: Rows, loss: Loss) -> tuple[Rows, Loss]:
        """What to train on, to do well by this metric."""
        if self.weigh is None:
            return sample, loss
        y, loss = weighted(sample.y, loss, self.weigh(sample.y))
        return sample._replace(y=y), loss


METRICS = {
    "error": Metric("misclassification rate", error_rates),
    "balanced_error": Metric("balanced error rate", balanced_error_rates, balanced),
}
