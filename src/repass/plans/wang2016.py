"""The settings of wang2016's experiments."""

from typing import Annotated

from pydantic import Field

from repass.plans.kinds import (
    Ascending,
    Budget,
    Count,
    Distinct,
    Fraction,
    Positive,
    Repeated,
    Repeats,
    Section,
    Share,
    UpTo32,
    UpToThousand,
)


class Grid(Section):
    lambdas: Ascending[Positive]
    steps: Distinct[Positive] = []


class Figure1(Section):
    budget: Count
    dimension: Count
    square_norm: Positive


class Figure5(Repeated):
    rows: Count
    lambdas: UpTo32[Positive]
    epochs: UpToThousand
    points_per_epoch: UpToThousand


class Figure6(Section):
    regularisation: Positive
    epochs: UpToThousand
    orders: Repeats = 1


class BestLambda(Section):
    splits: Repeats
    rows: Count
    lambdas: Ascending[Positive]
    work: Count


class Swept(Section):
    """What every solver's sweep has in common."""

    test_share: Share
    loss: str
    metric: str
    budgets: Ascending[Budget]
    c: Ascending[Fraction]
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
    figure2_budget: Count
    figure1: Figure1
    figure5: Figure5
    figure6: Figure6
    best_lambda: BestLambda
