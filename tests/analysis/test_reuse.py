"""The study's worths and their medians, where the answer is known."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr

from repass.analysis.across_datasets import by_dataset, over_datasets, prediction_scores
from repass.analysis.reuse import Study
from repass.experiments.measurements import Reused
from repass.plans.reuse import OPTIMUM

SIZES = np.rint(125 * 2 ** np.arange(0, 7.5, 0.5)).astype(int)  # up to 16,000
CELLS = sorted({(n, 1) for n in SIZES} | {(n, k) for n in (250, 1000) for k in (2, 4, 8, 32)})
ROWS, PASSES = np.array(CELLS).T


def run(loss, noise=0.0, configurations=1, repeats=20, rows=ROWS, passes=PASSES):
    """`loss` is by cell, and is the same for every configuration. The error rate is half of it."""
    shape = repeats, len(rows), configurations
    losses = loss[:, None] + np.random.default_rng(0).normal(0, noise, shape)
    grid = np.geomspace(1e-4, 1, configurations)
    return Reused(rows, passes, grid, grid * np.nan, np.stack([losses, losses / 2], axis=-1))


def as_if(fresh_rows):
    return 0.5 - 0.03 * np.log(fresh_rows)


def cells_of(*arguments, dataset="d", **options):
    study = Study(dataset, {("a", "last"): run(*arguments, **options)}, [], 0)
    return pd.DataFrame(study.own_passes())


def datasets_worth(*worths):
    return pd.concat(cells_of(as_if(ROWS * w ** (PASSES > 1)), dataset=str(w)) for w in worths)


def typical(cells):
    return over_datasets(by_dataset(cells, ["passes"]), ["passes"], 0).set_index("passes")


def test_a_known_curve_gives_its_worth():
    cells = cells_of(as_if(ROWS * np.sqrt(PASSES)))
    assert cells["worth"].tolist() == pytest.approx(np.sqrt(cells["passes"]))
    assert cells["error_rate"].tolist() == pytest.approx(cells["error"] / 2)
    assert not typical(cells)["censored"].any()


def test_where_the_single_pass_ends_first_the_worth_is_a_bound_that_stays_in_the_median():
    cells = cells_of(as_if(ROWS * PASSES))
    most = cells.query("passes == 32")
    assert most["worth"].tolist() == pytest.approx([32, 16])
    assert most["censored"].tolist() == [False, True] and most["high"].iloc[1] == np.inf
    row = typical(cells).loc[32]
    assert (row.worth, row.censored, row.high) == (pytest.approx(24), True, np.inf)


def test_a_bound_above_the_median_leaves_it_exact_but_not_the_range():
    row = typical(datasets_worth(2, 3, 1000)).loc[4]
    assert [row.worth, row.least, row.greatest] == pytest.approx([3, 2, (64 + 16) / 2])
    assert (row.censored, row.greatest_censored) == (False, True)
    assert np.isnan(row.low)  # three datasets are too few to resample


def test_an_interval_over_datasets_covers_their_spread_though_each_is_exact():
    row = typical(datasets_worth(*range(2, 11))).loc[4]
    assert row.worth == pytest.approx(6) and 1.9 < row.low < 4.1 and 7.9 < row.high < 10.1
    assert (row.resampled, typical(datasets_worth(2)).loc[4].resampled) == ("datasets", "repeats")


def test_on_a_flat_curve_one_pass_is_worth_one_and_more_are_not_determined():
    cells = cells_of(0.2 + 0 * ROWS, noise=0.01)
    assert cells.query("passes == 1")["worth"].tolist() == [1, 1]
    assert typical(cells).index.tolist() == [1]


def test_choosing_among_equal_configurations_does_not_lower_the_error():
    cells = cells_of(as_if(ROWS), noise=0.01, configurations=200)
    assert abs((cells["error"] - as_if(cells["rows"])).mean()) < 0.002  # the least mean is −0.006


def test_the_best_solver_may_differ_between_the_sides():
    runs = {
        ("recycler", "last"): run(as_if(ROWS * PASSES / 2)),
        ("averager", "tail"): run(as_if(ROWS)),
        ("no solver", "own"): run(as_if(ROWS) - 0.1),
    }
    cells = pd.DataFrame(Study("d", runs, ["recycler", "averager"], 0).own_passes())
    found = cells.query("rows == 250 and passes == 8").set_index("solver")["worth"].to_dict()
    assert found == pytest.approx({"recycler": 8, "averager": 1, "no solver": 1, "best": 4})


def test_each_rung_needs_the_rows_that_it_wastes_whatever_its_repeats():
    sizes = np.array([250, 1000])
    runs = {
        (OPTIMUM, "last"): run(as_if(sizes), rows=sizes, passes=np.ones(2, int)),
        ("wasteful", "last"): run(as_if(ROWS / 5), repeats=8),
        ("better", "last"): run(as_if(ROWS / 0.8)),
    }
    ladder = pd.DataFrame(Study("d", runs, [], 0).ladder({}))
    assert ladder["worth"].tolist() == pytest.approx([5, 5, 0.8, 0.8])


def test_the_predictions_scores_are_those_worked_out_by_hand():
    worth = np.array([1.5, 2, 3, 4, 5, 6, 7, 8, 9, 10])
    predicted = worth * [2, 0.5, 2, 0.5, 2, 0.5, 2, 0.5, 2, 100]
    medians = pd.DataFrame({"worth": worth, "predicted": predicted, "condition": -worth})
    scores = prediction_scores(medians.assign(target="t", censored=worth == 10), 0)
    assert scores.set_index("statistic")["estimate"].to_dict() == pytest.approx(
        {
            "rank": spearmanr(worth, predicted).statistic,
            "rank_of_condition": -1,
            "miss": 2,
            "miss_of_constant": np.exp(abs(np.log(worth[:9] / 5)).mean()),
        }
    )
