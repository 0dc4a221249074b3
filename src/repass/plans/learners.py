"""A learner with scikit-learn's interface, as a config file names it."""

from typing import Annotated

from pydantic import AfterValidator

from repass.plans.kinds import Reference, Section, Untyped

COLOURS = ("#882255", "#999933", "#332288", "#44AA99", "#8C510A")  # which no solver has


def _colour(text: str) -> str:
    from matplotlib.colors import to_hex  # slow, and seldom needed

    return to_hex(text)


class LearnerPlan(Section):
    """All that its runs depend on, besides its code."""

    estimator: Reference  # a class, or a function that makes a pipeline
    params: dict[str, Untyped] = {}
    grid: dict[str, list[Untyped]] = {}
    passes_param: str | None = None


class OwnLearner(LearnerPlan):
    label: str | None = None
    colour: Annotated[str, AfterValidator(_colour)] | None = None

    @property
    def plan(self) -> LearnerPlan:
        return LearnerPlan(**self.model_dump(exclude={"label", "colour"}))
