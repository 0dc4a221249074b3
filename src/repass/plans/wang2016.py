"""The settings of wang2016's experiments."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from repass.plans import kinds
from repass.plans.kinds import Ascending, Distinct, Repeated, Section, UpTo32


class Grid(Section):
    lambdas: Ascending[kinds.Positive]
    steps: Distinct[kinds.Positive] = []

    def absolute(self, square_norm: float) -> tuple[NDArray, NDArray]:
        """Every (λ, η) from multiples of R and 1/R, to 6 digits. With no steps, η is NaN."""
        steps = [step / square_norm for step in sorted(self.steps)] or [np.nan]
        pairs = [(strength * square_norm, step) for strength in self.lambdas for step in steps]
        rounded = np.array([[float(f"{value:.6g}") for value in pair] for pair in pairs])
        return rounded[:, 0], rounded[:, 1]


class Figure1(Section):
    budget: kinds.Count
    dimension: kinds.Count
    square_norm: kinds.Positive


class Figure5(Repeated):
    rows: kinds.Count
    lambdas: UpTo32[kinds.Positive]
    epochs: kinds.UpToThousand
    points_per_epoch: kinds.UpToThousand


class Figure6(Section):
    regularisation: kinds.Positive
    epochs: kinds.UpToThousand
    orders: kinds.Repeats = 1


class BestLambda(Section):
    splits: kinds.Repeats
    rows: kinds.Count
    lambdas: Ascending[kinds.Positive]
    work: kinds.Count


class Swept(Section):
    """What every solver's sweep has in common."""

    test_share: kinds.Share
    loss: str
    metric: str
    budgets: Ascending[kinds.Budget]
    c: Ascending[kinds.Fraction]
    samplings: Annotated[Distinct[str], Field(min_length=1)]


class SolverPlan(Section):
    """A solver, with what it minimises, is tuned over and is scored by."""

    solver: str  # as "file.py:Class" or "package.module:Class"
    loss: str
    metric: str
    grid: Grid
    options: dict[str, bool | float | str] = {}
    tail: bool = False  # also score the tail average, if the solver offers one


class SweepPlan(Swept, SolverPlan):
    """All that one solver's sweep depends on, besides the data and the seed."""


class Wang2016(Swept, Repeated):
    datasets: Distinct[str]
    solvers: Annotated[Distinct[str], Field(min_length=1)]
    grids: dict[str, Grid]
    options: dict[str, dict[str, bool | float | str]]
    figure2_budget: kinds.Count
    figure1: Figure1
    figure5: Figure5
    figure6: Figure6
    best_lambda: BestLambda
