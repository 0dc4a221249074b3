import numpy as np
import pytest
from analysis.simulated import MARGINS, verdicts

from repass.analysis.passes import passes_claims, summarise_passes
from repass.experiments.measurements import Passes

YES, NO, OPEN = {"reproduced"}, {"not reproduced"}, {"inconclusive"}
PASSES = 2.0 ** np.arange(11)
FAST, SLOW, FLAT = 0.3 + 0.5 / PASSES**2, 0.3 + 0.5 / PASSES, np.full(11, 0.3)


def measured(curves, thetas=(0.51, 0.75), repeats=12, noise=0.001, seed=0):
    risk = curves + np.random.default_rng(seed).normal(0, noise, (repeats, len(thetas), 11))
    return Passes(np.array(thetas), 100 * PASSES.astype(int), PASSES, risk, risk / 2)


def claims(*curves, dataset="a9a", **options):
    return passes_claims(dataset, measured(np.array(curves), **options), 0.65, MARGINS, 0)


def test_the_summary_has_each_thetas_means():
    passes = measured(np.array([FAST, SLOW]), repeats=2, noise=0)
    passes.hinge_risk[1] += 0.2
    frame = summarise_passes("a", passes).query("theta == 0.75")
    np.testing.assert_allclose(frame["hinge_risk"], SLOW + 0.1)
    np.testing.assert_allclose(frame["hinge_stderr"], 0.1)
    np.testing.assert_allclose(frame["error_rate"], SLOW / 2)
    np.testing.assert_allclose(frame["passes"], PASSES)


def test_each_claim_can_go_either_way():
    rows = claims(FAST, SLOW)
    assert [verdicts(rows, claim) for claim in ("L1", "L2", "L3")] == [YES] * 3
    assert "65%" in rows[0].note
    assert verdicts(claims(FAST + PASSES / 5e4, SLOW + PASSES / 5e4), "L1") == NO
    assert verdicts(claims(FAST + 0.1, SLOW), "L2") == NO
    assert verdicts(claims(FAST, SLOW + 0.1), "L2") == NO
    assert verdicts(claims(SLOW, FAST), "L3") == NO


def test_a_risk_that_is_never_reached_fails_l3_and_says_so():
    row = claims(FAST + 0.1, SLOW)[-1]
    assert (row.claim, row.verdict) == ("L3", "not reproduced")
    assert "lower bound" in row.note


@pytest.mark.parametrize(("level", "expected"), [(0.01, NO), (1, YES)])
def test_the_margin_of_l1_is_the_larger_of_the_two(level, expected):
    curve = level + 0.01 * (PASSES == 1024)
    assert verdicts(claims(curve, curve), "L1") == expected


def test_noise_is_not_mistaken_for_overfitting():
    rows = [claims(FLAT, thetas=[0.51], noise=0.05, seed=seed)[0] for seed in range(300)]
    assert np.mean([row.verdict == "not reproduced" for row in rows]) <= 0.05
    assert np.mean([row.estimate for row in rows]) == pytest.approx(0, abs=0.004)  # naively 0.022


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("repeats", [1, 2, 4, 7])
def test_too_few_repeats_decide_nothing(repeats):
    assert {row.verdict for row in claims(FAST, SLOW, repeats=repeats, noise=0)} == OPEN


@pytest.mark.filterwarnings("error")
def test_a_risk_of_zero_is_handled():
    rows = claims(0 * FLAT, 0 * FLAT, noise=0)
    assert [verdicts(rows, claim) for claim in ("L1", "L2", "L3")] == [YES, YES, OPEN]


def test_only_the_named_datasets_and_thetas_are_judged():
    assert {row.claim for row in claims(FAST, SLOW, dataset="mine")} == {"L1"}
    assert [row.case for row in claims(FAST, SLOW, thetas=[0.25, 0.75])] == ["θ = 0.75"]
