"""What the experiments measure. Comments give each array's axes."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray


class Passes(NamedTuple):
    """lei2018's Figure 1 on one dataset."""

    thetas: NDArray
    t: NDArray  # checkpoint
    passes: NDArray  # checkpoint
    hinge_risk: NDArray  # repeat, theta, checkpoint
    error_rate: NDArray  # repeat, theta, checkpoint
    twin_share: NDArray  # repeat: of the test rows, those with a twin among the training rows


class Sweep(NamedTuple):
    """wang2016's sweep of one solver on one dataset."""

    samplings: NDArray
    budgets: NDArray
    c: NDArray
    sizes: NDArray  # budget, c: the rows of the sample, or 0 where it does not fit
    lambdas: NDArray  # configuration
    steps: NDArray  # configuration; NaN for a solver that has no step size
    error: NDArray  # repeat, sampling, budget, c, configuration; NaN if empty, inf if diverged
    tail_error: NDArray = np.empty(0)  # as `error`, of the tail average, if that was measured

    def by_output(self) -> dict[str, "Sweep"]:
        """The sweep with each output's errors as its `error`."""
        tail = {"tail": self._replace(error=self.tail_error)} if self.tail_error.size else {}
        return {"last": self, **tail}


class Reused(NamedTuple):
    """One learner's passes over samples of one dataset."""

    rows: NDArray  # cell, ascending
    passes: NDArray  # cell
    lambdas: NDArray  # configuration; NaN for a learner that has none
    steps: NDArray  # configuration; likewise
    scores: NDArray  # repeat, cell, configuration, (logistic loss, error rate); inf if diverged
    settings: NDArray = np.array("")  # configuration: an estimator's point of its grid, as JSON


Reuses = dict[tuple[str, str], Reused]  # by solver and output


class Spectrum(NamedTuple):
    """The mean Hessian at a dataset's optimum."""

    eigenvalues: NDArray
    optimum: NDArray  # its coordinates along the eigenvectors


class Epochs(NamedTuple):
    """wang2016's Figure 5 on one dataset."""

    samplings: NDArray
    lambdas: NDArray
    t: NDArray  # point, from 0
    epochs: NDArray  # point
    certificate: NDArray  # lambda: the duality gap at the optimum
    primal: NDArray  # repeat, sampling, lambda, point: P - P*
    dual: NDArray  # repeat, sampling, lambda, point: P* - D


class Tuning(NamedTuple):
    """The test errors of one sample size's certified optima, on one dataset."""

    rows: int
    lambdas: NDArray
    error: NDArray  # repeat, lambda; NaN if not certified


class Example(NamedTuple):
    """wang2016's Figure 6, after each step from 0."""

    samplings: NDArray
    optimum: float
    optimal_alpha: NDArray  # row
    loss: NDArray  # sampling, step
    norm: NDArray  # sampling, step: P = loss + norm
    dual: NDArray  # sampling, step: D
    alpha: NDArray  # sampling, step, row


class Curve(NamedTuple):
    """What a theorem bounds, with one kind of steps."""

    quantity: str
    case: str
    x: NDArray  # point
    runs: NDArray  # repeat, point
    bound: NDArray  # point
    window: NDArray  # point: whether the slope is fitted to it
    covered: bool  # whether the steps meet the theorem's conditions
    reference: float = np.nan  # Theorem 3's ‖w*‖²


class MirrorMaps(NamedTuple):
    """Their excess risks on two independent samples; inf where diverged."""

    features: NDArray
    ps: NDArray
    l1s: NDArray  # the first is 0
    steps: NDArray
    t: NDArray
    tuning: NDArray  # repeat, features, p, l1, step, t
    shown: NDArray  # likewise


KINDS: list = [Passes, Sweep, Reused, Spectrum, Epochs, Tuning, Curve, MirrorMaps]  # that are saved
Measured = TypeVar("Measured", Passes, Sweep, Reused, Epochs, Tuning, Curve, MirrorMaps)
PER_REPEAT = [
    "hinge_risk", "error_rate", "twin_share", "error", "tail_error", "scores", "primal", "dual",
    "runs", "tuning", "shown",
]  # fmt: skip


def joined(blocks: Sequence[Measured], repeats: int | None = None) -> Measured:
    """Blocks of repeats as one, cut to the first `repeats`."""
    fields = [field for field in blocks[0]._fields if field in PER_REPEAT]
    parts = {name: [getattr(block, name) for block in blocks] for name in fields}
    whole: dict = {name: np.concatenate(own)[:repeats] for name, own in parts.items()}
    return blocks[0]._replace(**whole)
