"""Advice and strategies, on measurements with a known truth."""

import numpy as np
import pytest
from analysis.simulated import advise, noisy_sweep

import repass
from repass.analysis.recycling import curves
from repass.analysis.strategies import against_fresh, contests_of, like_for_like


def both(last, tail, **options):
    sweep = noisy_sweep(last, noise=0, **options)
    return sweep._replace(tail_error=noisy_sweep(tail, noise=0, **options).error)


def flat(error):
    return lambda c, budget, permuted: error + 0 * c


def test_the_gain_is_over_one_pass_with_its_better_output():
    sweeps = {"a": both(lambda c, _, permuted: 0.22 + 0.08 * (c == 1), lambda c, *_: 0.3 - 0.1 * c)}
    row = advise("d", sweeps).iloc[0]
    assert (row.output, row.c, row.fresh_output, row.helps) == ("tail", 1, "tail", False)
    gains = against_fresh("d", contests_of(sweeps, {})).query("budget == 1000")
    expected = {
        "one pass": -0.1,
        "averaged pass": 0,
        "recycling": -0.02,
        "averaged recycling": -0.0075,
    }
    assert dict(zip(gains["strategy"], gains["gain"], strict=True)) == pytest.approx(
        expected, abs=1e-6
    )
    assert set(curves("d", sweeps)["output"]) == {"last", "tail"}


def test_a_solver_that_one_side_may_use_is_open_to_the_other():
    def sweep(recycled, single, averaged):
        return both(lambda c, *_: np.where(c == 1, single, recycled), flat(averaged))

    sweeps = {"old": sweep(0.25, 0.3, 0.27), "new": sweep(0.22, 0.24, 0.2)}
    frame = like_for_like("d", contests_of(sweeps, {}), ["old", "new"], ["old"])
    gains = frame.query("budget == 1000").groupby("solvers")["gain"].agg(list)
    assert gains["old"] == pytest.approx([0.05, 0.02, 0], abs=1e-6)
    assert gains["old new"] == gains["new"] == pytest.approx([0.02, -0.02, 0], abs=1e-6)


def test_a_solver_with_no_average_competes_too():
    sweeps = {
        "a": both(flat(0.3), flat(0.2)),
        "b": noisy_sweep(lambda c, *_: 0.1 + 0.2 * c, noise=0),
    }
    row = advise("d", sweeps).iloc[0]
    assert (row.solver, row.output, row.fresh_solver, row.helps) == ("b", "last", "a", True)
    assert row.sweep_gain == pytest.approx(0.08, abs=1e-6)


@pytest.mark.parametrize(("excess", "rows"), [(0.009, 250), (0.011, 500)])
def test_the_rows_needed_come_within_one_percent(excess, rows):
    def truth(c, *_):
        return 2 * np.select([c >= 0.5, c >= 0.25], [1, 1 + excess], 1.5)

    row = advise("d", {"a": both(flat(9), truth)}).iloc[0]
    assert row.rows_needed == rows


def test_each_error_is_that_of_its_own_setting_on_new_splits():
    sweep = both(flat(0.5), lambda c, *_: 0.2 - 0.05 * (c == 0.5))
    row = advise("d", {"a": sweep}, lambda run: run.rows / 4000).iloc[0]
    assert (row.rows, row.rows_needed, row.repeats) == (500, 100, 10)
    assert (row.error, row.fresh_error, row.gain) == pytest.approx((0.125, 0.25, 0.125))
    assert (row.precision, row.recall) == pytest.approx((0.6, 0.75))


def test_recycling_that_wins_by_luck_is_not_advised():
    sweep = both(flat(0.5), lambda c, *_: 0.2 + 0.01 * (c < 1))
    sweep.tail_error[::2, :, :, 0] -= 0.1  # the smallest sample is lucky on the even repeats
    row = advise("d", {"a": sweep}).iloc[0]
    assert (row.helps, row.c, row.sampling, row.error) == (False, 1, "permutation", row.fresh_error)


def test_a_growing_sample_is_not_advised_rows_that_it_never_meets():
    samplings = ("permutation", "growing")
    sweep = both(flat(0.5), lambda c, _, permuted: 0.3 - 0.1 * c * ~permuted, samplings=samplings)
    assert advise("d", {"a": sweep}).loc[0, ["sampling", "c"]].tolist() == ["growing", 0.5]


def test_at_equal_time_a_dearer_output_has_a_smaller_budget():
    def falling(c, budget, permuted):
        return 0.5 - 0.02 * np.log2(budget) + 0 * c

    sweeps = {"a": both(falling, lambda *cell: falling(*cell) - 0.005)}
    frame = against_fresh("d", contests_of(sweeps, {"a": {"last": 10, "tail": 10 * 2**0.5}}))
    gains = frame.query("strategy == 'averaged recycling'").set_index(["equal", "budget"])["gain"]
    assert gains["evaluations"].tolist() == pytest.approx([0] * 4, abs=1e-6)
    # Half a doubling costs 0.01, so the last iterate becomes the better single pass.
    assert gains["time"].to_dict() == pytest.approx(dict.fromkeys([2000, 4000, 8000], -0.005), 1e-3)


def test_the_sweep_has_the_specified_cells():
    settings = repass.load_settings()
    assert settings.averaged_repeats == 100
    for solver in ("pegasos", "sdca", "sag", "svrg", "saga"):
        plan = settings.averaging(solver)
        assert plan.c == [k / 20 for k in range(1, 21)]
        assert plan.samplings == ["iid", "permutation"] + ["growing"] * (solver == "saga")
    assert settings.averaging("saga").grid == settings.averaging("sag").grid
