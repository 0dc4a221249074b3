"""The worth of passes, where the answer is known."""

import numpy as np
import pandas as pd
import pytest

import repass
from repass.analysis.reuse import worths
from repass.analysis.typical_worth import typical_worths
from repass.data.split import splits_of
from repass.experiments.measurements import Reused
from repass.experiments.reuse import measure_reuse

SIZES = np.rint(250 * 2 ** np.arange(0, 6.5, 0.5)).astype(int)  # up to 16,000
CELLS = sorted({(n, 1) for n in SIZES} | {(n, k) for n in (250, 1000) for k in (2, 4, 8, 32)})
ROWS, PASSES = np.array(CELLS).T


def runs(error, noise=0.0, configurations=1, repeats=20):
    """`error` is by cell, and is the same for every configuration."""
    shape = repeats, len(ROWS), configurations
    errors = error[:, None] + np.random.default_rng(0).normal(0, noise, shape)
    grid = np.geomspace(1e-4, 1, configurations)
    return Reused(ROWS, PASSES, grid, grid * np.nan, errors)


def as_if(fresh_rows):
    return 0.5 - 0.03 * np.log(fresh_rows)


def cells_of(*arguments, **options):
    return worths("d", {"a": runs(*arguments, **options)}, 0).cells.query("solver == 'a'")


def test_a_known_curve_gives_its_worth_and_its_r():
    truth = 1 + 3 * (1 - np.exp(-(PASSES - 1) / 3))
    cells = cells_of(as_if(ROWS * truth))
    assert cells["worth"].tolist() == pytest.approx(truth[np.isin(ROWS, [250, 1000])])
    typical = typical_worths(cells)
    assert typical["r"].tolist() == pytest.approx([3] * 5, rel=0.01)
    assert typical["growth"].tolist() == pytest.approx([1] * 5)
    assert not typical["censored"].any()


def test_a_worth_that_grows_with_the_rows_is_seen_to():
    cells = cells_of(as_if(ROWS * np.where(PASSES > 1, (ROWS / 100) ** 0.5, 1)))
    assert typical_worths(cells)["growth"].tolist() == pytest.approx([1, *[2**0.5] * 4])


def test_where_the_single_pass_ends_first_the_worth_is_a_bound_that_stays_in_the_median():
    cells = cells_of(as_if(ROWS * PASSES))
    most = cells.query("passes == 32")
    assert most["worth"].tolist() == pytest.approx([32, 16])
    assert most["censored"].tolist() == [False, True] and most["high"].iloc[1] == np.inf
    row = typical_worths(cells).iloc[-1]
    assert (row.worth, row.censored, row.cells) == (pytest.approx(24), True, 2)


def test_on_a_flat_curve_one_pass_is_worth_one_and_more_are_not_determined():
    cells = cells_of(0.2 + 0 * ROWS, noise=0.01)
    assert cells.query("passes == 1")["worth"].tolist() == [1, 1]
    assert cells.query("passes > 1")[["worth", "low", "high"]].isna().all(axis=None)


def test_choosing_among_equal_configurations_does_not_lower_the_error():
    cells = cells_of(as_if(ROWS), noise=0.01, configurations=200)
    assert abs((cells["error"] - as_if(cells["rows"])).mean()) < 0.002  # the least mean is −0.006


def test_the_best_learner_may_differ_between_the_sides():
    recycler = runs(as_if(ROWS * PASSES / 2))
    averager = runs(as_if(ROWS))._replace(tail_error=runs(as_if(ROWS) + 1).error)
    cells = worths("d", {"a": recycler, "b": averager}, 0).cells.query(
        "rows == 250 and passes == 8"
    )
    found = dict(zip(cells["solver"] + " " + cells["output"], cells["worth"], strict=True))
    assert found == pytest.approx({"a last": 8, "b last": 1, "b tail": 1, "best best": 4})


@pytest.fixture(scope="module")
def measured():
    """SDCA on synthetic rows: as the study runs it, and with the training pool reversed."""
    settings = repass.load_settings("demo", {"reuse": {"rows": [50, 100], "passes": [1, 2, 4]}})
    data = repass.load_dataset("synthetic-dense", settings.datasets["synthetic-dense"])
    splits = list(splits_of(data, "wang2016", 0.3, 0, range(60)))
    reversed_splits = [each._replace(train=each.train[::-1]) for each in splits]
    plan = settings.reusing("sdca").model_copy(update={"passes": [1, 2, 4, 16]})
    return settings, data, *(measure_reuse(data, plan, 0, own) for own in (splits, reversed_splits))


def test_passes_that_draw_fresh_rows_are_worth_their_number(measured):
    *_, own, other = measured
    single = [list(zip(own.rows, own.passes, strict=True)).index((n, 1)) for n in own.rows]
    for at in np.flatnonzero(np.isin(own.passes, [2, 4])):
        single[at] = np.flatnonzero(
            (own.rows == own.rows[at] * own.passes[at]) & (own.passes == 1)
        )[0]
    fresh = np.where((own.passes > 1)[:, None], other.tail_error[:, single], own.tail_error)
    cells = worths("d", {"a": own._replace(error=fresh, tail_error=np.empty(0))}, 0).cells
    cells = cells.query("solver == 'a' and passes in [2, 4]")
    assert len(cells) == 4 and cells.eval("low < passes < high < 2 * passes").all()


def test_a_cell_that_the_sweep_has_too_gets_the_sweeps_error(measured):
    settings, data, own, _ = measured
    cell = {"budgets": [400], "c": [0.25], "samplings": ["permutation"]}
    plan = settings.averaging("sdca").model_copy(
        update=cell | {"grid": settings.reuse.grids["sdca"]}
    )
    sweep = repass.measure_sweep(data, plan, 0, range(2))
    at = pd.Index(zip(own.rows, own.passes, strict=True)).get_loc((100, 4))
    np.testing.assert_allclose(own.error[:2, at], sweep.error[:, 0, 0, 0])
    np.testing.assert_allclose(own.tail_error[:2, at], sweep.tail_error[:, 0, 0, 0])
