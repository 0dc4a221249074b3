"""Tables on which a plain cross-validation states a wrong error, or misleads."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import cross_val_score

from repass.learning.copies import originals


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize("kind", [np.asarray, csr_array])
def test_stacked_noise_is_still_noise(advise, rng, kind):
    X, y = np.tile(rng.normal(size=(200, 100)), (2, 1)), np.tile(rng.integers(2, size=200), 2)
    advice = advise(kind(X), y)
    assert advice.error_low < 0.5 < advice.error_high
    assert str(advice).startswith("Nothing beats guessing") and "ship" not in str(advice).lower()
    assert not advice.forecast.gain.any()


def test_copies_are_found_under_new_ids(advise, rng):
    rows = np.tile(np.arange(60), 3)
    X = pd.DataFrame(rng.normal(size=(60, 40))[rows]).assign(id=np.arange(180))
    assert advise(X, rng.integers(2, size=60)[rows]).error_high > 0.5


def test_oversampled_rows_stay_with_their_originals(rng):
    X, y = rng.integers(4, size=(500, 15)), (np.arange(500) < 50).astype(int)
    rows = np.r_[np.arange(500), rng.integers(50, size=400)]
    assert np.array_equal(originals(X[rows], y[rows], True, rng), rows)


@pytest.mark.parametrize("noise", [0, 0.1])
def test_coarse_rows_repeat_by_chance(advise, rng, noise):
    X = rng.integers(2, size=(2000, 3))
    y = (X.sum(axis=1) > 1) ^ (rng.random(2000) < noise)
    assert advise(X, y).error == pytest.approx(noise, abs=0.015)


def test_so_do_rows_whose_columns_say_the_same(rng):
    town = rng.integers(60, size=600)
    X, y = np.c_[town, 1000 + 7 * town, -town], (town % 2) ^ (rng.random(600) < 0.1)
    assert len(set(originals(X, y, True, rng))) == 600


def test_an_id_in_a_table_sorted_by_class_is_named_and_stays_out(advise, rng):
    X = pd.DataFrame({"customer": np.sort(rng.choice(70000, 1000, replace=False))})
    X, y = X.assign(noise=rng.normal(size=1000)), np.arange(1000) >= 500
    with pytest.raises(ValueError, match=r"'customer'.*kinds="):
        advise(X, y)
    assert advise(X, y, kinds={"customer": "drop"}).error_high > 0.5


@pytest.mark.parametrize(
    ("kind", "named"),
    [(np.asarray, "X[7, 0] = 9999"), (csr_array, "X[7, 0] = 9999"), (pd.DataFrame, "row 8")],
)
def test_one_wild_cell_is_named_and_does_no_harm(advise, rng, kind, named):
    X = rng.normal(size=(3000, 3))
    y = 3 * X[:, 0] + rng.normal(size=3000)
    X[7, 0] = 9999
    advice = advise(kind(X[:2000]), y[:2000], estimator="linear")
    model = advice.estimator().fit(kind(X[:2000]), y[:2000])
    assert advice.error == pytest.approx(1, abs=0.15) and named in advice.warnings[0]
    assert np.mean((model.predict(kind(X[2000:])) - y[2000:]) ** 2) == pytest.approx(1, abs=0.15)


def test_so_is_one_wild_target(advise, linear):
    X, y = linear(500, classes=0)
    slipped = np.where(np.arange(500) == 7, 9999, y)
    advice = advise(X, slipped, estimator="linear")
    assert "row 8 with 9999" in advice.warnings[0] and advice.error < 2
    assert advice.estimator().fit(X, slipped).score(X, y) > 0.5


@pytest.mark.parametrize("shuffled", [False, True])
def test_only_the_latest_rows_are_shipped_if_old_ones_do_harm(advise, rng, shuffled):
    X, angle = rng.normal(size=(4300, 2)), np.arange(4300) / 4000 * np.pi
    y = X[:, 0] * np.cos(angle) + X[:, 1] * np.sin(angle) + 0.4 * rng.normal(size=4300) > 0
    time = rng.permutation(4000) if shuffled else np.arange(4000)
    advice = advise(X[time], y[time], time=time, estimator="linear")
    true = 1 - advice.estimator().fit(X[time], y[time]).score(X[4000:], y[4000:])
    assert true < 0.2 and advice.error == pytest.approx(true, abs=0.04)
    assert "fitted to the latest" in str(advice) and not advice.forecast.gain.any()


@pytest.mark.parametrize("trend", [0, 0.02])
def test_the_time_column_is_a_feature_where_it_helps(advise, rng, trend):
    X = pd.DataFrame({"day": np.arange(600), "x": rng.normal(size=600)})
    y = X["x"] + trend * X["day"] + 0.3 * rng.normal(size=600)
    advice = advise(X, y, time=X["day"], estimator="linear")
    assert advice.error < 0.12 and ("'day': left out" in str(advice)) == (not trend)


@pytest.mark.parametrize("classes", [0, 4])
def test_a_copy_of_the_target_is_named_before_the_answer(advise, linear, classes):
    X, y = linear(300, classes=classes)
    copy = np.array([*"wxyz"])[y] if classes else 1.2 * y
    first = str(advise(pd.DataFrame(X).assign(copy=copy), y, estimator="linear")).split("\n")[0]
    assert first.startswith("Warning:") and "the column 'copy' alone" in first
    assert not advise(X, y, estimator="linear").warnings


def test_a_class_of_one_row_is_too_rare_to_learn(advise, linear):
    X, y = linear(200)
    advice = advise(X, np.r_[7, y[1:]])
    assert "too rare to learn: 7." in advice.warnings[0] and advice.error < 0.35


def test_a_model_that_flags_no_row_does_not_beat_guessing(advise, linear, rng):
    X, _ = linear(1000)
    y = rng.random(1000) < 0.04 * np.exp(0.6 * X[:, 0])
    assert str(advise(X, y)).startswith("Nothing beats guessing")


def test_labels_are_tidied_for_the_model_as_for_the_measurement(advise, linear, rng):
    X, y = linear(300)
    labels = np.where(y, rng.choice(["Yes", "Yes", "yes", "yes."], 300), "No").astype(object)
    labels[:5] = ""
    model = advise(X, pd.Series(labels), estimator="linear").estimator().fit(X, labels)
    assert list(model.classes_) == ["No", "Yes"] and np.mean((model.predict(X) == "Yes") == y) > 0.7


def test_copies_under_new_ids_are_found_for_a_users_model_too(advise, rng):
    rows = np.tile(np.arange(100), 3)
    X = pd.DataFrame(rng.normal(size=(100, 4))[rows], columns=[*"abcd"]).assign(id=np.arange(300))
    forest = RandomForestClassifier(10)
    assert advise(X, rng.integers(2, size=100)[rows], estimator=forest).error_high > 0.5


def test_a_wild_cell_is_clipped_in_an_unscaled_array(advise, linear):
    X, y = linear(300, classes=0)
    X[7] = 9999
    assert advise(X, y, scale=False, estimator="linear").error < 2


def test_a_class_that_has_died_out_is_guessed_away_and_the_model_can_be_fitted(advise, linear):
    X, y = linear(400)
    y[:200], y[250:] = 1, 0
    advice = advise(X, y, time=np.arange(400), estimator="linear")
    assert "Always guessing the same gives 0%" in str(advice)
    assert advice.estimator().fit(X, y).predict(X).mean() < 0.05


def test_a_small_test_set_does_not_overrule_the_folds(advise, linear):
    X, y = linear(500, classes=0)
    assert "Ship" in str(advise(X[8:], y[8:], test=(X[:8], y[:8]), estimator="linear"))


def test_the_shipped_selection_survives_cloning_pickling_and_cross_validation(advise, rng):
    X = pd.DataFrame({"x": rng.normal(size=400), "day": rng.permutation(400)})
    y = (X["x"] > 0) == (X["day"] > 200)
    shipped = advise(X, y, time=X["day"], estimator="linear").estimator()
    fitted = pickle.loads(pickle.dumps(clone(shipped).fit(X, y)))
    assert shipped.latest <= 200 and fitted[-1].coef_[0, 0] > 0
    assert cross_val_score(shipped, X, y, cv=2, error_score="raise").min() > 0.4
    assert not hasattr(shipped, "set_output")  # it would hand back the model without its selection


def test_a_test_set_may_come_with_times_and_unlabelled_rows(advise, rng):
    X, day = rng.normal(size=(400, 1)), rng.permutation(400)
    y = np.where(day < 5, np.nan, (X[:, 0] > 0) == (day > 200))
    assert advise(X, y, time=day, test=(X, 1.0 * (X[:, 0] > 0)), estimator="linear").error < 0.2
