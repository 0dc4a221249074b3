"""The settings of our own study of how far the verdicts hold."""

from typing import Any, Literal

from repass.plans.kinds import Count, Distinct, Fraction, Section

BASELINE = "baseline"  # the variant that changes nothing


class Evidence(Section):
    """What a claim reads of one experiment on one dataset."""

    experiment: str
    dataset: str
    folders: dict[str, tuple[str, int]]  # by solver: where its blocks are, and how many to read
    repeats: int
    reading: dict[str, Any]  # what the experiment's reader must be told


class Robustness(Section):
    variants: Distinct[str]
    datasets: Distinct[str]
    repeats: Count
    c: Distinct[Fraction]
    output: Literal["last", "tail"]
    test_error: Literal["hinge_risk", "error_rate"]
    simultaneous: bool
    controls: dict[str, Any]  # an overlay
