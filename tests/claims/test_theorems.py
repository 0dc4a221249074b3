from functools import cache

import numpy as np
import pytest
from analysis.simulated import CONFIG
from claims.judging import OPEN, YES, judged

from repass.experiments import theorems
from repass.plans.lei2018 import Theorems

SHORT = {"thetas": [0.25, 0.6], "betas": [], "ps": [2], "budget": 2**15, "fit_from": 1024}
SHORT |= {"rows": 16, "passes": 1024, "fit_from_passes": 32, "sizes": [64, 128, 256]}
SHORT |= {"fit_from_size": 128}
CLAIMS = {"theorem3": "L4", "theorem4": "L5", "theorem8": "L6", "theorem10": "L7"}


@cache
def curves(name):
    plan = getattr(Theorems.model_validate(CONFIG["theorems"]), name).model_copy(update=SHORT)
    return list(getattr(theorems, name)(plan, 0, [0]))


def claims(name, excess, count=400, noise=0.0, **margins):
    """Runs that follow the paper's bound times x^excess, after a steep transient."""
    scatter = np.random.default_rng(0)

    def planted(curve):
        runs = curve.bound * curve.x**excess * np.where(curve.window, 1, curve.x / curve.x[-1])
        return curve._replace(runs=runs * scatter.uniform(1 - noise, 1, (count, len(runs))))

    measured = [planted(curve) for curve in curves(name)]
    return judged(name, {"synthetic": measured}, **{"resamples": 50} | margins)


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
    assert judged("geometry", {"synthetic": None}) == []
