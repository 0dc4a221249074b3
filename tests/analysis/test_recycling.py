from math import inf

import numpy as np
import pandas as pd
import pytest
from analysis.simulated import CONFIG, advise, best_at, noisy_sweep, sweep_of

from repass.analysis.decomposition import decomposition
from repass.analysis.reaching import work_ratio, work_to_reach
from repass.analysis.recycling import curves, optima, targets


def test_the_best_mean_wins_and_a_diverged_configuration_never_does():
    error = [
        [[0.25, 0.25, 0.5], [0.0, 0.5, 0.375], [inf, 0.5, inf]],
        [[0.75, 0.5, 0.5], [inf, 0.5, 0.125], [0.5, inf, inf]],
    ]
    sweeps = {"new": sweep_of(error, [0.25, 0.5, 0.75])}
    frame = curves("a", sweeps)
    np.testing.assert_allclose(frame["error"], [0.375, 0.25, np.nan])
    np.testing.assert_allclose(frame["stderr"], [0.125, 0.125, np.nan])
    np.testing.assert_allclose(frame["lambda"], [2, 3, np.nan])
    assert frame["lambda_edge"].tolist() == ["", "high", ""]
    assert frame["step_edge"].tolist() == ["", "", ""]
    assert frame["diverged"].tolist() == [0, 1, 3]
    assert frame["rows"].tolist() == [250, 500, 750]
    best = optima("a", sweeps, 16000).iloc[0]
    assert (best.c, best.error, best["lambda"], best.in_figure2) == (0.5, 0.25, 3, True)
    assert np.isnan(best.fresh_error)


def test_means_are_summed_in_double_precision():
    frame = curves("a", {"sag": sweep_of(np.full((100_000, 4), 0.1), [0.5, 1])})
    assert frame["error"].tolist() == pytest.approx([float(np.float32(0.1))] * 2, rel=1e-12)


def test_cells_that_do_not_fit_are_left_out_and_marked():
    sweeps = {"sdca": noisy_sweep(best_at(0.4), samplings=["iid"], pool=2500)}
    assert curves("a", sweeps)["rows"].max() <= 2500
    frame = optima("a", sweeps, 16000)
    assert frame["c"].tolist() == [0.4, 0.4, 0.4, 0.25]
    assert frame["complete"].tolist() == [True, True, False, False]
    assert frame["fresh_error"].notna().tolist() == [True, True, False, False]
    assert frame["in_figure2"].tolist() == [False, True, False, False]
    assert optima("a", sweeps, 10)["in_figure2"].tolist() == [True, False, False, False]


def test_a_tie_is_not_credited_to_recycling():
    sweeps = {"sdca": sweep_of(np.zeros((10, 3)), [0.25, 1, 0.5])}
    assert optima("a", sweeps, 1).loc[0, ["c", "c_low", "c_high"]].tolist() == [1, 0.25, 1]
    assert advise("a", sweeps).loc[0, ["c", "gain", "helps"]].tolist() == [1, 0, False]


def test_the_range_of_c_holds_the_true_best_and_narrows_with_evidence():
    def ranges(noise):
        frames = [
            optima("a", {"sag": noisy_sweep(best_at(0.4), noise=noise, seed=seed)}, 1)
            for seed in range(25)
        ]
        return pd.concat(frames)

    loose, tight = ranges(0.03), ranges(0.0005)
    assert (loose.c == 0.4).mean() < 0.5
    assert ((loose.c_low <= 0.4) & (loose.c_high >= 0.4)).mean() >= 0.95
    assert set(tight.c_low) == set(tight.c_high) == {0.4}


@pytest.mark.parametrize(
    ("errors", "expected"),
    [
        ([0.4, 0.2, 0.1], 200),  # halfway in log work
        ([0.4, 0.3, 0.1], 400),
        ([0.1, 0.5, 0.1], 100),
        ([inf, 0.2, 0.1], 400),
        ([0.5, 0.4, inf], np.nan),
    ],
)
def test_work_is_interpolated_in_log(errors, expected):
    found = work_to_reach(0.3, np.array([100, 400, 1600]), np.array(errors))
    np.testing.assert_allclose(found, expected)


def test_a_curve_that_falls_short_is_charged_only_the_work_that_it_had():
    work, short, baseline = np.array([[1, 2, 4, 8], [9, 8, 7, inf], [9, 5, 4, inf]])
    assert work_ratio(5, work, short, baseline) == 2


def test_targets_by_hand():
    by_budget = [[0.9, 0.5, 0.75], [0.9, 0.25, 0.5], [0.9, 0.125, 0.375], [0.9, 0.0625, 0.25]]
    sweep = sweep_of([by_budget] * 10, [0.1, 0.5, 1], [100, 400, 1600, 6400])
    frame = targets("a", {"sdca": sweep}, 0)
    assert frame["target"].unique().tolist() == [0.5, 0.375, 0.25]
    expected = [np.nan, 100, 400, np.nan, 200, 1600, np.nan, 400, 6400]
    np.testing.assert_allclose(frame["budget"], expected)
    assert frame["best"].tolist() == [False, True, False] * 3


def test_a_targets_standard_error_matches_the_spread_between_runs():
    frames = [
        targets("a", {"sag": noisy_sweep(best_at(0.5), c=[0.75, 1], seed=seed)}, 0).iloc[2]
        for seed in range(60)
    ]
    frame = pd.DataFrame(frames)
    assert 0.7 < frame["budget_stderr"].mean() / frame["budget"].std() < 1.8


def test_advice_names_the_best_solver_and_the_best_fresh_one():
    sweeps = {
        "pegasos": noisy_sweep(lambda c, budget, permuted: 0.25 - 0.05 * c - 0.01 * permuted),
        "sag": noisy_sweep(lambda c, budget, permuted: 0.15 + 0.2 * abs(c - 0.4) + 0.1 * permuted),
    }
    row = advise("a", sweeps).iloc[-1]
    assert row[["solver", "sampling", "c", "rows"]].tolist() == ["sag", "iid", 0.4, 3200]
    assert (row.fresh_solver, row.helps) == ("pegasos", True)
    assert row.sweep_gain_low < 0.04 < row.sweep_gain_high


@pytest.mark.slow
def test_advice_is_not_fooled_by_the_least_of_many_noisy_means():
    frames = [
        advise("a", {name: noisy_sweep(seed=2 * seed + (name == "x"), noise=0.05) for name in "xy"})
        for seed in range(50)
    ]
    frame = pd.concat(frames)
    assert frame["helps"].mean() <= 0.05
    assert frame["gain"].mean() == pytest.approx(0, abs=0.005)


def test_the_decomposition_shows_the_papers_point_at_the_best_lambda():
    c, settings = CONFIG["wang2016"]["c"], CONFIG["wang2016"]["figure1"]
    frame = decomposition(c, **settings)
    sgd, sdca = frame[frame["best"]].itertuples()
    assert sgd.c == 1
    assert min(c) < sdca.c < 1
    budget, norm = settings["budget"], settings["square_norm"]
    assert sgd.optimisation + sgd.approximation == pytest.approx((2 * norm / budget) ** 0.5)
    grid = np.logspace(-14, 0, 100_000)
    for row in frame[frame["solver"] == "sdca"].itertuples():
        least = (np.exp(-budget / (1 / grid + row.c * budget)) + grid * norm / 2).min()
        assert row.optimisation + row.approximation == pytest.approx(least, rel=1e-6)
