from functools import partial

import numpy as np
import pandas as pd
import pytest

from repass.learning.folds import make_folds


@pytest.fixture
def advise(advise):
    return partial(advise, estimator="linear")


def test_each_row_is_tested_once_a_round_and_the_classes_are_spread():
    y = (np.arange(103) < 10).astype(int)
    splits, _ = make_folds(y, None, None, 2, np.random.default_rng(0))
    assert list(np.bincount(np.concatenate([test for _, test in splits]))) == [2] * 103
    assert all(sorted([*train, *test]) == list(range(103)) for train, test in splits)
    assert all(1 <= y[test].sum() <= 3 for _, test in splits)


def test_groups_and_time_together_keep_both_apart():
    rng = np.random.default_rng(0)
    time = rng.permutation(600) // 3
    groups = time // 7
    splits, _ = make_folds(np.arange(600) % 2, groups, time, 1, rng)
    assert len(splits) == 5
    for train, test in splits:
        assert time[train].max() < time[test].min() and not set(groups[train]) & set(groups[test])


def test_repeated_patients_get_the_error_of_new_ones(advise):
    def patients(count, rng):
        own = rng.normal(size=(count, 30))
        ill = own[:, 0] + rng.normal(size=count) > 0
        return own.repeat(25, axis=0) + 0.3 * rng.normal(size=(25 * count, 30)), ill.repeat(25)

    rng = np.random.default_rng(0)
    rows, new = patients(40, rng), patients(1000, rng)
    advice = advise(*rows, groups=[f"patient {row // 25}" for row in range(1000)])
    true = 1 - advice.estimator().fit(*rows).score(*new)
    assert advise(*rows).error_high < advice.error_low < true < advice.error_high


@pytest.mark.parametrize("spelling", [lambda days: days, lambda days: days.strftime("%d.%m.%Y")])
def test_a_rule_that_changes_is_learnt_as_it_is_now(advise, spelling):
    rng = np.random.default_rng(0)
    X, day = rng.normal(size=(600, 2)), rng.permutation(600)
    y = np.where(day < 400, X[:, 0], X[:, 1]) > 0
    days = pd.Timestamp("2020-01-01") + pd.to_timedelta(day, "D")
    model = advise(X, y, time=spelling(days)).estimator().fit(X, y)
    assert (
        model.score(X, X[:, 1] > 0) > 0.9 > advise(X, y).estimator().fit(X, y).score(X, X[:, 1] > 0)
    )


def test_one_future_year_still_gives_an_interval(advise, linear):
    X, y = linear(1000, classes=0)
    advice = advise(X, y, time=2020 + (np.arange(1000) > 600))
    noise = np.pi**2 / 6  # the variance of Gumbel's distribution
    assert 0.6 * noise < advice.error_low < noise < advice.error_high < 1.6 * noise
