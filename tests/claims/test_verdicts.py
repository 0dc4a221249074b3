from math import inf, nan

import numpy as np
import pytest
from claims.judging import NO, OPEN, YES

from repass.analysis.intervals import bootstrap
from repass.claims.verdicts import combined_verdict, judge


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (0.2, 0.8, YES),
        (-1, 0, NO),
        (1, 2, NO),
        (0, 0.5, OPEN),
        (0.5, 1, OPEN),
        (-1, 2, OPEN),
        (nan, nan, OPEN),
        (-inf, inf, OPEN),
    ],
)
def test_an_interval_against_a_rule(low, high, expected):
    assert judge("", (0.5, low, high), above=0, below=1).verdict == expected


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([YES, YES], YES),
        ([NO, NO], NO),
        ([YES, OPEN, NO], "mixed"),
        ([YES, OPEN], OPEN),
        ([NO, OPEN], NO),
    ],
)
def test_a_claim_takes_its_verdict_from_all_its_rows(rows, expected):
    assert combined_verdict(rows) == expected


def test_a_statistic_that_is_often_undefined_decides_nothing():
    values = np.random.default_rng(0).normal(size=20)
    interval = bootstrap(lambda means: np.where(means > values.mean(), 1, nan), values, 200, 0)
    row = judge("", interval, above=0)
    assert row.verdict == OPEN
    assert "undefined" in row.note
