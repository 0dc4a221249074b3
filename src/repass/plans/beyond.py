"""The settings of our own study of recycling against averaging."""

from repass.plans.kinds import (
    Count,
    Distinct,
    Positive,
    Repeats,
    Section,
)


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
    nanoseconds: dict[str, dict[str, Positive]]  # by solver and output
    decomposition: Decomposition
