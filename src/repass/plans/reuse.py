"""The settings of our own study of what a pass is worth."""

from typing import Annotated

from pydantic import Field

from repass.plans.kinds import (
    Ascending,
    Count,
    Distinct,
    Positive,
    Repeats,
    Section,
    Share,
    UpToThousand,
)
from repass.plans.learners import LearnerPlan
from repass.plans.wang2016 import Grid, SolverPlan

# With a space in each of these names, no user's solver can have the same.
SGD, SECOND_ORDER, OPTIMUM = "constant-step SGD", "second order", "exact optimum"
WHITENED_SGD, WHITENED_OPTIMUM = "whitened SGD", "whitened optimum"


class Ladder(Section):
    sgd: Grid
    priors: Ascending[Positive]
    lambdas: Ascending[Positive]


class Sampled(Section):
    rows: Annotated[Distinct[Count], Field(max_length=32)]
    passes: Ascending[UpToThousand]
    most_test_rows: Count


class Reuse(Sampled):
    more_datasets: Distinct[str]
    without: Distinct[str]
    scale: Distinct[str]
    repeats: Repeats
    other_repeats: Repeats
    ladder: Ladder
    iid_later: Distinct[str]
    grids: dict[str, Grid]


class Reusing(SolverPlan):
    loss: str = "logistic"
    metric: str = "error"  # beside the loss
    tail: bool = True
    iid_later: bool = False  # the first pass meets every row, and the others draw with replacement


class ReusePlan(Sampled):
    """How one job samples a dataset, and what it measures on the samples."""

    test_share: Share
    scale: bool
    ladder: Ladder | None = None
    solvers: dict[str, Reusing] = {}
    estimators: dict[str, LearnerPlan] = {}
