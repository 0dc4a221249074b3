"""The settings of our own studies of recycling against averaging, and of how far verdicts hold."""

from typing import Annotated, Any, Literal

from pydantic import Field

from repass.plans.kinds import Count, Distinct, Fraction, Positive, Repeats, Section

BASELINE = "baseline"  # the variant that changes nothing
Output = Literal["last", "tail"]


class Decomposition(Section):
    solvers: Distinct[str]
    budget: Count
    repeats: Repeats
    work: Count


class Beyond(Section):
    retired = ("named_streams",)

    repeats: Repeats
    trials: Repeats
    values_of_c: Count
    more_solvers: Distinct[str]
    growing: Distinct[str]
    nanoseconds: dict[str, dict[Output, Positive]]  # by solver
    decomposition: Decomposition


class Robustness(Section):
    variants: Annotated[Distinct[str], Field(max_length=100)]
    datasets: Distinct[str]
    repeats: Repeats
    c: Distinct[Fraction]
    output: Output
    test_error: Literal["hinge_risk", "error_rate"]
    simultaneous: bool
    controls: dict[str, Any]  # an overlay
