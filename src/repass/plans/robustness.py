"""The settings of our own study of how far the verdicts hold."""

from typing import Annotated, Any, Literal

from pydantic import Field

from repass.plans.kinds import Distinct, Fraction, Repeats, Section

BASELINE = "baseline"  # the variant that changes nothing


class Evidence(Section):
    """What a summary or a claim reads of one experiment on one dataset."""

    experiment: str
    dataset: str
    files: dict[str, list[str]]  # its blocks in order, by solver, or under "" if it has none
    repeats: int
    reading: dict[str, Any]  # what the experiment's reader must be told


class Robustness(Section):
    variants: Annotated[Distinct[str], Field(max_length=100)]
    datasets: Distinct[str]
    repeats: Repeats
    c: Distinct[Fraction]
    output: Literal["last", "tail"]
    test_error: Literal["hinge_risk", "error_rate"]
    simultaneous: bool
    controls: dict[str, Any]  # an overlay
