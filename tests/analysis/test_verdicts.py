from math import inf, nan

import numpy as np
import pytest
from analysis.simulated import MARGINS
from scipy import stats

from repass.analysis.intervals import bootstrap, cross_fit
from repass.analysis.verdicts import MIN_REPEATS, claim_verdict, claims_table, judge, verdict

YES, NO, OPEN = "reproduced", "not reproduced", "inconclusive"


@pytest.mark.parametrize(
    ("low", "high", "expected"),
    [
        (0.2, 0.8, YES),
        (-1, 0, NO),
        (1, 2, NO),
        (0, 0.5, OPEN),
        (-1, 2, OPEN),
        (nan, nan, OPEN),
        (-inf, inf, OPEN),
    ],
)
def test_an_interval_against_a_rule(low, high, expected):
    assert verdict(low, high, above=0, below=1) == expected


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([YES, YES], YES),
        ([NO, NO], NO),
        ([YES, OPEN, NO], "mixed"),
        ([YES, OPEN], OPEN),
        ([NO, OPEN], OPEN),
    ],
)
def test_only_a_unanimous_claim_is_decided(rows, expected):
    assert claim_verdict(rows) == expected


def test_the_table_lists_every_claim_in_order_with_the_configured_margins():
    rows = [judge("W10", "b", "", (1, 1, 1), above=0), judge("W10", "a", "", (0, 0, 0), above=0)]
    table = claims_table(rows, MARGINS | {"W1": {"relative": 0.07}}).set_index("claim")
    order = [f"L{n}" for n in range(1, 8)] + [f"W{n}" for n in range(1, 12)]
    assert table.index.unique().tolist() == order
    assert table.loc["W10", "dataset"].tolist() == ["b", "a"]
    assert set(table.loc["W10", "claim_verdict"]) == {"mixed"}
    assert table.loc["W1", "verdict"] == table.loc["W1", "claim_verdict"] == "not tested"
    assert "under 7%" in table.loc["W1", "rule"]
    assert "Pegasos" in table.loc["W1", "note"]


def test_each_half_is_measured_with_the_other_halfs_choice():
    values = np.array([[0, 1], [5, 2], [0, 3], [7, 2], [0, 1], [5, 2], [0, 3], [7, 2]], float)
    fitted = cross_fit(lambda half: values[:, values[half].mean(axis=0).argmin()], 8)
    # Even repeats choose column 0 and odd ones measure 5, 7, 5, 7; the swap measures 1, 3, 1, 3.
    assert fitted == pytest.approx((4, 3**-0.5, 8))
    assert fitted.interval()[1:] == pytest.approx(stats.t.interval(0.95, 3, 4, 3**-0.5))


@pytest.mark.parametrize("repeats", [MIN_REPEATS, 12, 100])
def test_the_bootstrap_covers_a_mean_even_in_a_small_sample(repeats):
    samples = np.random.default_rng(0).normal(size=(400, repeats))
    intervals = [bootstrap(lambda means: means, sample, 500, 1) for sample in samples]
    assert 0.925 <= np.mean([low < 0 < high for _, low, high in intervals]) <= 0.98


def test_a_statistic_that_is_often_undefined_decides_nothing():
    values = np.random.default_rng(0).normal(size=20)
    interval = bootstrap(lambda means: np.where(means > values.mean(), 1, nan), values, 200, 0)
    row = judge("W8", "a", "", interval, above=0)
    assert row.verdict == OPEN
    assert "undefined" in row.note
