"""The settings of lei2018's experiment with many passes."""

from typing import Annotated

from pydantic import Field

from repass.plans.kinds import (
    Ascending,
    Count,
    Distinct,
    Positive,
    Repeated,
    Share,
    UpToMillion,
    UpToThousand,
)


class Lei2018(Repeated):
    datasets: Distinct[str] = []
    test_share: Share
    passes: UpToMillion
    step: Positive
    thetas: Annotated[Ascending[Annotated[float, Field(ge=0, le=1)]], Field(max_length=32)]
    first_checkpoint: Count
    checkpoints_per_doubling: UpToThousand
