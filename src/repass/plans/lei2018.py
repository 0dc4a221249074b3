"""The settings of lei2018's many passes, and of the problems that measure its theorems."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from repass.plans import kinds
from repass.plans.kinds import Ascending, Distinct, Repeated, Section, UpTo32

DELTA = 0.01  # the bounds may fail this often, so they are bounds on the 99% quantile
KernelRows = Annotated[int, Field(ge=1, le=100_000), kinds.AS_NUMBER]


class Lei2018(Repeated):
    datasets: Distinct[str] = []
    test_share: kinds.Share
    passes: kinds.UpToMillion
    step: kinds.Positive
    thetas: Annotated[Ascending[Annotated[float, Field(ge=0, le=1)]], Field(max_length=32)]
    first_checkpoint: kinds.Count
    checkpoints_per_doubling: kinds.UpToThousand


class Synthetic(Repeated):
    noise: kinds.NonNegative
    checkpoints_per_doubling: kinds.UpToThousand


class Stepped(Section):
    step_share: kinds.Positive = 1  # of the steps that the theorem gives


class Decaying(Stepped):
    thetas: UpTo32[Annotated[float, Field(ge=0, lt=1), kinds.AS_NUMBER]]
    betas: Distinct[kinds.Positive]


class Cube(Synthetic):
    optimum: Annotated[list[kinds.Number], Field(min_length=1, max_length=16)]  # it has 2^d corners
    budget: kinds.Budget
    fit_from: kinds.Count


class Theorem3(Cube, Decaying):
    flat: bool = False


class Theorem4(Cube, Decaying):
    ps: UpTo32[kinds.Norm]


class Theorem8(Cube, Stepped):
    ps: UpTo32[kinds.Norm]
    l1: kinds.NonNegative
    l2: kinds.Positive


class Theorem10(Synthetic, Decaying):
    gamma: kinds.Positive
    centres: list[kinds.Number]
    heights: list[kinds.Number]
    test_points: KernelRows
    rows: KernelRows
    passes: kinds.UpToMillion
    fit_from_passes: kinds.Count
    sizes: Ascending[KernelRows]
    fit_from_size: kinds.Count

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if len(self.heights) != len(self.centres):
            raise ValueError("give one of the heights for each of the centres")
        stops_late = max(self.sizes) > kinds.LARGEST_BUDGET ** (2 - 2 * max(self.thetas))
        if stops_late or self.rows * self.passes > kinds.LARGEST_BUDGET:
            steps = "rows × passes, and T* = size^(1 / (2 - 2 theta)),"
            raise ValueError(f"{steps} may be at most {kinds.LARGEST_BUDGET:,}")
        return self


class Geometry(Synthetic):
    features: Ascending[kinds.UpToMillion]
    optimum: Annotated[list[kinds.Number], Field(min_length=1)]
    budget: kinds.Budget
    first_checkpoint: kinds.Count
    ps: UpTo32[kinds.Norm]
    l1s: Distinct[kinds.Positive]
    largest_step: kinds.Positive
    halvings: Annotated[int, Field(ge=0, lt=32), kinds.AS_NUMBER]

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
