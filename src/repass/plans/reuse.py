"""The settings of our own study of what a pass is worth."""

from typing import Annotated

from pydantic import AfterValidator, Field

from repass.plans import kinds
from repass.plans.kinds import Ascending, Distinct, Section
from repass.plans.wang2016 import Grid, SolverPlan

# With a space in each of these names, no user's solver can have the same.
SGD, SECOND_ORDER, OPTIMUM = "constant-step SGD", "second order", "exact optimum"
WHITENED_SGD, WHITENED_OPTIMUM = "whitened SGD", "whitened optimum"
COLOURS = ("#882255", "#999933", "#332288", "#44AA99", "#8C510A")  # which no solver has


def _colour(text: str) -> str:
    from matplotlib.colors import to_hex  # slow, and seldom needed

    return to_hex(text)


class LearnerPlan(Section):
    """All that its runs depend on, besides its code."""

    estimator: kinds.Reference  # a class, or a function that makes a pipeline
    params: dict[str, kinds.Untyped] = {}
    grid: dict[str, list[kinds.Untyped]] = {}
    passes_param: str | None = None


class OwnLearner(LearnerPlan):
    label: str | None = None
    colour: Annotated[str, AfterValidator(_colour)] | None = None

    @property
    def plan(self) -> LearnerPlan:
        return LearnerPlan(**self.model_dump(exclude={"label", "colour"}))


class Ladder(Section):
    sgd: Grid
    priors: Ascending[kinds.Positive]
    lambdas: Ascending[kinds.Positive]


class Sampled(Section):
    rows: Annotated[Distinct[kinds.Count], Field(max_length=32)]
    passes: Ascending[kinds.UpToThousand]
    most_test_rows: kinds.Count


class Reuse(Sampled):
    more_datasets: Distinct[str]
    without: Distinct[str]
    scale: Distinct[str]
    repeats: kinds.Repeats
    other_repeats: kinds.Repeats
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

    test_share: kinds.Share
    scale: bool
    ladder: Ladder | None = None
    solvers: dict[str, Reusing] = {}
    estimators: dict[str, LearnerPlan] = {}
