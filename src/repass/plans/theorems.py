"""The settings of the synthetic problems on which lei2018's theorems are measured."""

from typing import Annotated, Any

from pydantic import Field

from repass.plans.kinds import (
    AS_NUMBER,
    Ascending,
    Count,
    Distinct,
    Few,
    NonNegative,
    Norm,
    Number,
    Positive,
    Repeated,
    Section,
)


class Synthetic(Repeated):
    noise: NonNegative
    checkpoints_per_doubling: Count


class Stepped(Section):
    step_share: Positive = 1  # of the steps that the theorem gives


class Decaying(Stepped):
    thetas: Few[Annotated[float, Field(ge=0, lt=1), AS_NUMBER]]
    betas: Distinct[Positive]


class Cube(Synthetic):
    optimum: Annotated[list[Number], Field(min_length=1, max_length=16)]  # it has 2^d corners
    budget: Count
    fit_from: Count


class Theorem3(Cube, Decaying):
    flat: bool = False


class Theorem4(Cube, Decaying):
    ps: Few[Norm]


class Theorem8(Cube, Stepped):
    ps: Few[Norm]
    l1: NonNegative
    l2: Positive


class Theorem10(Synthetic, Decaying):
    gamma: Positive
    centres: list[Number]
    heights: list[Number]
    test_points: Count
    rows: Count
    passes: Count
    fit_from_passes: Count
    sizes: Ascending[Count]
    fit_from_size: Count


class Geometry(Synthetic):
    features: Ascending[Count]
    optimum: Annotated[list[Number], Field(min_length=1)]
    budget: Count
    first_checkpoint: Count
    ps: Few[Norm]
    l1s: Distinct[Positive]
    largest_step: Positive
    halvings: Annotated[int, Field(ge=0, lt=32), AS_NUMBER]


class Theorems(Section):
    theorem3: Theorem3
    theorem4: Theorem4
    theorem8: Theorem8
    theorem10: Theorem10
    geometry: Geometry


def plan_of(name: str, values: dict) -> Any:
    """One of the sections above, from its key and its plain values."""
    return Theorems.__annotations__[name](**values)
