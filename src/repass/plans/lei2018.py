"""The settings of lei2018's many passes, and of the problems that measure its theorems."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from repass.plans.kinds import (
    AS_NUMBER,
    LARGEST_BUDGET,
    Ascending,
    Budget,
    Count,
    Distinct,
    NonNegative,
    Norm,
    Number,
    Positive,
    Repeated,
    Section,
    Share,
    UpTo32,
    UpToMillion,
    UpToThousand,
)

DELTA = 0.01  # the bounds may fail this often, so they are bounds on the 99% quantile
KernelRows = Annotated[int, Field(ge=1, le=100_000), AS_NUMBER]


class Lei2018(Repeated):
    datasets: Distinct[str] = []
    test_share: Share
    passes: UpToMillion
    step: Positive
    thetas: Annotated[Ascending[Annotated[float, Field(ge=0, le=1)]], Field(max_length=32)]
    first_checkpoint: Count
    checkpoints_per_doubling: UpToThousand


class Synthetic(Repeated):
    noise: NonNegative
    checkpoints_per_doubling: UpToThousand


class Stepped(Section):
    step_share: Positive = 1  # of the steps that the theorem gives


class Decaying(Stepped):
    thetas: UpTo32[Annotated[float, Field(ge=0, lt=1), AS_NUMBER]]
    betas: Distinct[Positive]


class Cube(Synthetic):
    optimum: Annotated[list[Number], Field(min_length=1, max_length=16)]  # it has 2^d corners
    budget: Budget
    fit_from: Count


class Theorem3(Cube, Decaying):
    flat: bool = False


class Theorem4(Cube, Decaying):
    ps: UpTo32[Norm]


class Theorem8(Cube, Stepped):
    ps: UpTo32[Norm]
    l1: NonNegative
    l2: Positive


class Theorem10(Synthetic, Decaying):
    gamma: Positive
    centres: list[Number]
    heights: list[Number]
    test_points: KernelRows
    rows: KernelRows
    passes: UpToMillion
    fit_from_passes: Count
    sizes: Ascending[KernelRows]
    fit_from_size: Count

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if len(self.heights) != len(self.centres):
            raise ValueError("give one of the heights for each of the centres")
        stops_late = max(self.sizes) > LARGEST_BUDGET ** (2 - 2 * max(self.thetas))
        if stops_late or self.rows * self.passes > LARGEST_BUDGET:
            steps = "rows × passes, and T* = size^(1 / (2 - 2 theta)),"
            raise ValueError(f"{steps} may be at most {LARGEST_BUDGET:,}")
        return self


class Geometry(Synthetic):
    features: Ascending[UpToMillion]
    optimum: Annotated[list[Number], Field(min_length=1)]
    budget: Budget
    first_checkpoint: Count
    ps: UpTo32[Norm]
    l1s: Distinct[Positive]
    largest_step: Positive
    halvings: Annotated[int, Field(ge=0, lt=32), AS_NUMBER]

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if min(self.features) < len(self.optimum):
            raise ValueError("none of the features may be less than the length of the optimum")
        return self


class Theorems(Section):
    theorem3: Theorem3
    theorem4: Theorem4
    theorem8: Theorem8
    theorem10: Theorem10
    geometry: Geometry


def plan_of(name: str, values: dict) -> Any:
    """One of the sections above, from its key and its plain values."""
    return Theorems.__annotations__[name](**values)
