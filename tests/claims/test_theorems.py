import numpy as np
import pytest
from analysis.simulated import CONFIG
from claims.judging import OPEN, YES, judged

from repass.plans.theorems import Theorems

T, SIZES = 2 ** np.arange(5, 16), np.array([64, 256, 1024])
SUMS = np.cumsum(np.arange(1.0, T[-1] + 1) ** -0.75)[T - 1]
SHORT = {"thetas": [0.25, 0.75], "betas": [], "ps": [2], "fit_from": 1024, "rows": 4096}
SHORT |= {"fit_from_passes": 1, "sizes": SIZES.tolist(), "fit_from_size": 64}
CLAIMS = {"theorem3": "L4", "theorem4": "L5", "theorem8": "L6", "theorem10": "L7"}


def claims(name, excess, count=400, noise=0.0, **margins):
    """Runs that follow the paper's bound times x^excess, after a steep transient."""
    scatter = np.random.default_rng(0)

    def runs(bound, x=T, start=1024):
        curve = bound * x**excess * np.minimum(x / start, 1)
        return curve * scatter.uniform(1 - noise, 1, (count, 2, len(x)))

    measured = {
        "theorem3": {"peak": runs(np.log(100 * T))},
        "theorem4": {"excess": runs(np.log(200 * T) ** 1.5 / SUMS)[:, None], "step": [[1, 1]]},
        "theorem8": {"distance": runs(1 / (T + 2)), "excess": runs(1 / T), "t0": [[0]]},
        "theorem10": {
            "by_passes": runs(np.log(800 * T) ** 1.5 / np.minimum(SUMS, 64), start=4096),
            "by_size": runs(np.log(100 * SIZES) ** 1.5 / SIZES**0.5, SIZES, 1),
        },
    }[name]
    measured = {key: np.array(value) for key, value in ({"t": [T], "step": [1]} | measured).items()}
    own = getattr(Theorems.model_validate(CONFIG["theorems"]), name).model_copy(update=SHORT)
    return judged(name, {"synthetic": (measured, own)}, **{"resamples": 50} | margins)


@pytest.mark.parametrize("name", CLAIMS)
@pytest.mark.parametrize(("excess", "expected"), [(-0.5, YES), (0.099, YES), (0.101, OPEN)])
def test_the_slope_may_exceed_the_bounds_by_the_margin(name, excess, expected):
    rows = claims(name, excess)
    assert {(row.claim, row.verdict) for row in rows} == {(CLAIMS[name], expected)}
    np.testing.assert_allclose([row.estimate for row in rows], excess)
    assert not any("θ = 0.25" in row.case for row in rows)  # its steps are not square-summable


def test_the_configured_margin_decides():
    assert claims("theorem3", 0.2, L4_to_L7={"slope": 0.21})[0].verdict == YES


def test_the_whole_interval_must_be_within_the_margin():
    (row,) = claims("theorem3", 0.099, noise=0.9)
    assert row.low < row.estimate < 0.1 < row.high
    assert row.verdict == OPEN


@pytest.mark.parametrize(("count", "expected"), [(367, OPEN), (368, YES)])
def test_a_99_per_cent_quantile_needs_enough_runs(count, expected):
    assert 0.99**368 < 0.025 < 0.99**367
    (row,) = claims("theorem3", 0, count)
    assert (row.verdict, "at least 368 runs" in row.note) == (expected, expected == OPEN)


def test_the_geometry_experiment_has_no_claim():
    assert judged("geometry", {"synthetic": ({}, None)}) == []
